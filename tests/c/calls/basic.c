#include "../calls.h"

#include <math.h>
#include <string.h>

static void names_and_version(void) {
    const kry_report zeroed = {0};
    kry_report report;
    CHECK(kry_self_test(&report) == KRY_VALID && report.verdict == KRY_VALID && kry_self_test(NULL) == 0);
    CHECK(kry_version() == KRY_VERSION_NUMBER);
    CHECK(kry_version() == KRY_VERSION_MAJOR * 65536 + KRY_VERSION_MINOR * 256 + KRY_VERSION_PATCH);
    CHECK(strcmp(kry_verdict_name(zeroed.verdict), "NOT_CHECKED") == 0);
    CHECK(strcmp(kry_verdict_name(-1), "NOT_CHECKED") == 0);
    CHECK(strcmp(kry_reason_name(zeroed.reason), "not_verified") == 0);
    CHECK(strcmp(kry_reason_name(-1), "unknown") == 0);
    CHECK(strcmp(kry_reason_name(65536 + KRY_REASON_VERIFIED), "unknown") == 0);
    CHECK(strcmp(kry_reason_sentence(KRY_REASON_EMPTY_INPUT), "The input is empty") == 0);
}

static void numbers(void) {
    char text[17];
    CHECK(kry_canon_f64(text, 1.0) && strcmp(text, "3ff0000000000000") == 0);
    CHECK(!kry_canon_f64(text, INFINITY) && text[0] == '\0');
    CHECK(!kry_canon_f64(NULL, 1.0));
    CHECK(kry_round(2.675, 2) == 2.67 && kry_round(2.5, 0) == 2.0);
    CHECK(isnan(kry_round(1.0, 23)));
}

static void json_arguments(memory work) {
    const uint8_t json[] = "{\"b\":1,\"a\":2}";
    const size_t json_len = sizeof json - 1;
    kry_json_scanner scanner = {{0}};
    kry_report report;
    size_t len;
    CHECK(kry_canonicalize(work.at, work.len, NULL, &len, json, json_len) == 0);
    CHECK_NOT_CHECKED(kry_canonicalize(work.at, work.len, &report, &len, NULL, 1), report, KRY_REASON_NULL_POINTER);
    CHECK_NOT_CHECKED(kry_canonicalize(work.at, 8, &report, &len, json, json_len), report,
                      KRY_REASON_WORKSPACE_TOO_SMALL);
    CHECK(kry_canonicalize(work.at, (size_t)report.workspace_needed, &report, &len, json, json_len) == KRY_VALID);
    CHECK(kry_canonicalize(work.at, work.len, &report, &len, NULL, 0) == 0);
    CHECK(report.reason == KRY_REASON_EMPTY_INPUT && len == 0);

    CHECK_NOT_CHECKED(kry_json_final(&scanner, &report), report, KRY_REASON_BAD_STATE);
    kry_json_init(&scanner);
    CHECK(kry_json_update(&scanner, json, json_len) && kry_json_final(&scanner, &report) == KRY_VALID);
    CHECK_NOT_CHECKED(kry_json_final(&scanner, &report), report, KRY_REASON_BAD_STATE);
}

void check_basic_calls(memory work) {
    names_and_version();
    numbers();
    json_arguments(work);
}
