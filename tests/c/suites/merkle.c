#include "../suites.h"

void check_merkle(bytes fields, memory work) {
    bytes input = field(fields, "input"), root = field(fields, "root"), path = field(fields, "path");
    uint64_t size = as_number(field(fields, "size"), 10);
    kry_merkle_leaf leaf;
    kry_report report;
    (void)work;

    check_report(fields, kry_verify_merkle_json(&report, &leaf, input.at, input.len, root.at, size), &report);
    if (report.verdict != KRY_VALID) return;

    CHECK(leaf.index == as_number(field(fields, "index"), 10));
    CHECK(is_same(field(fields, "leaf"), leaf.hash, sizeof leaf.hash));
    CHECK(kry_verify_merkle(&report, leaf.hash, leaf.index, path.at, path.len / 32, root.at, size) == KRY_VALID);
    CHECK(kry_verify_merkle(&report, leaf.hash, leaf.index ^ 1, path.at, path.len / 32, root.at, size) == 0);
}
