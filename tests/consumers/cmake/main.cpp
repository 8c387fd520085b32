// Verifies the attestation on standard input from C++.

#include <kryverify.h>

#include <iostream>
#include <iterator>
#include <vector>

int main() {
    const std::vector<uint8_t> json(std::istreambuf_iterator<char>(std::cin), {});
    std::vector<uint8_t> work(kry_attestation_workspace_size(json.size()));
    kry_report report;
    const kry_result result =
        kry_verify_attestation(work.data(), work.size(), &report, nullptr, json.data(), json.size(), nullptr);
    std::cout << kry_verdict_name(report.verdict) << '\n';
    return result == KRY_VALID && kry_version() == KRY_VERSION_NUMBER ? 0 : 1;
}
