#include "../suites.h"

static void check_consistency(bytes fields, bytes input, const uint8_t *root, uint64_t size) {
    const uint8_t *old_root = field(fields, "old_root").at;
    uint64_t old_size = as_number(field(fields, "old_size"), 10);
    bytes path = field(fields, "path");
    kry_report report;
    kry_result result = kry_verify_merkle_consistency_json(&report, input.at, input.len, old_root, old_size, root, size);
    check_report(fields, result, &report);
    if (result != KRY_VALID) return;

    CHECK(kry_verify_merkle_consistency(&report, path.at, path.len / 32, old_root, old_size, root, size) == KRY_VALID);
    CHECK(kry_verify_merkle_consistency(&report, path.at, path.len / 32, old_root, old_size, input.at, size) == 0);
}

void check_merkle(bytes fields, memory work) {
    bytes input = field(fields, "input"), root = field(fields, "root"), path = field(fields, "path");
    bytes asked = field(fields, "asked_leaf");
    uint64_t size = as_number(field(fields, "size"), 10);
    kry_merkle_leaf leaf;
    kry_report report;
    kry_result result;
    (void)work;

    if (field(fields, "old_root").at) {
        check_consistency(fields, input, root.at, size);
        return;
    }
    result = asked.at ? kry_verify_merkle_leaf_json(&report, &leaf, input.at, input.len, asked.at, root.at, size)
                      : kry_verify_merkle_json(&report, &leaf, input.at, input.len, root.at, size);
    check_report(fields, result, &report);
    if (report.verdict != KRY_VALID) return;

    CHECK(leaf.index == as_number(field(fields, "index"), 10));
    CHECK(is_same(field(fields, "leaf"), leaf.hash, sizeof leaf.hash));
    CHECK(kry_verify_merkle(&report, leaf.hash, leaf.index, path.at, path.len / 32, root.at, size) == KRY_VALID);
    CHECK(kry_verify_merkle(&report, leaf.hash, leaf.index ^ 1, path.at, path.len / 32, root.at, size) == 0);
}
