#include "../suites.h"

void check_canon(bytes fields, memory work) {
    bytes input = field(fields, "input");
    kry_json_scanner scanner;
    kry_report report;
    uint8_t digest[32];
    size_t len;

    check_report(fields, kry_canonicalize(work.at, work.len, &report, &len, input.at, input.len), &report);
    CHECK(is_same(field(fields, "canonical"), work.at, len));

    check_report(fields, kry_commit(work.at, work.len, &report, digest, input.at, input.len), &report);
    CHECK(report.verdict != KRY_VALID || is_hex_of(field(fields, "commit"), digest, sizeof digest));

    /* The scanner converts no number. */
    if (report.reason == KRY_REASON_NUMBER_OVERFLOW || report.reason == KRY_REASON_TOO_MANY_DIGITS) return;
    kry_json_init(&scanner);
    for (size_t i = 0; i < input.len; i++) kry_json_update(&scanner, input.at + i, 1);
    check_report(fields, kry_json_final(&scanner, &report), &report);
}
