/* Prepared keys and batches give the verdicts of the plain calls, and turn bad arguments away. */

#include "../calls.h"
#include "../signed.h"

#include <stdlib.h>
#include <string.h>

/* Enough records for a batch to share its inversions. */
#define COUNT 20

/* The smallest tables of either curve fit. */
static uint64_t tables[(192 << 10) / 8];

/* One record `COUNT` times over, with a report for each. */
typedef struct {
    uint8_t records[COUNT * 2048];
    size_t len;
    uint32_t lengths[COUNT];
    kry_report reports[COUNT];
} batch;

static void repeat(batch *many, const uint8_t *record, size_t len) {
    CHECK(COUNT * len <= sizeof many->records);
    for (size_t i = 0; i < COUNT; i++) {
        memcpy(many->records + i * len, record, len);
        many->lengths[i] = (uint32_t)len;
    }
    many->len = COUNT * len;
}

static void check_reports(bytes fields, kry_result result, const batch *many) {
    for (size_t i = 0; i < COUNT; i++) check_report(fields, result, &many->reports[i]);
}

static void prepared_pdr(bytes fields, memory work) {
    bytes input = field(fields, "input");
    kry_pdr_options options = pdr_options(fields);
    kry_pdr pdr, pdrs[COUNT];
    kry_pdr_bytes raw;
    kry_report report;
    kry_result result;
    batch many;
    (void)work;

    if (field(fields, "other_key").at) return;
    if (!kry_pdr_decode(&report, &raw, input.at, input.len) ||
        !kry_ed25519_prepare(tables, sizeof tables, &report, field(fields, "key").at)) {
        check_report(fields, 0, &report);
        return;
    }
    result = kry_verify_pdr_prepared(tables, sizeof tables, &report, &pdr, raw.bytes, raw.len, &options);
    check_report(fields, result, &report);
    repeat(&many, raw.bytes, raw.len);
    result = kry_verify_pdr_batch(tables, sizeof tables, many.reports, pdrs, many.records, many.len, many.lengths,
                                  COUNT, &options);
    check_reports(fields, result, &many);
    CHECK(pdr.timestamp == (result == KRY_VALID ? as_number(field(fields, "timestamp"), 10) : 0));
    CHECK(pdrs[COUNT - 1].timestamp == pdr.timestamp);
    check_unchecked(fields, pdrs[COUNT - 1].unchecked);
}

static void prepared_nep413(bytes fields, memory work) {
    bytes input = field(fields, "input"), key_text = field(fields, "key"), to = field(fields, "recipient");
    const uint8_t *nonce = field(fields, "nonce").at;
    kry_nep413 outs[COUNT];
    kry_report report;
    kry_result result;
    uint8_t key[32];
    batch many;

    if (field(fields, "asked_message").at) return;
    CHECK(kry_ed25519_decode_key(&report, key, key_text.at, key_text.len));
    CHECK(kry_ed25519_prepare(tables, sizeof tables, &report, key));
    result = kry_verify_nep413_prepared(tables, sizeof tables, &report, NULL, input.at, input.len, to.at, to.len, nonce);
    check_report(fields, result, &report);
    repeat(&many, input.at, input.len);
    result = kry_verify_nep413_batch(tables, sizeof tables, many.reports, outs, many.records, many.len, many.lengths,
                                     COUNT, to.at, to.len, nonce);
    check_reports(fields, result, &many);
    CHECK(result != KRY_VALID ||
          is_string(field(fields, "message"), (bytes){many.records, many.len}, outs[COUNT - 1].message, work));
}

/* The key of the valid cases is prepared already. */
static void prepared_receipt(bytes fields, memory work) {
    bytes input, jwks = field(fields, "jwks"), signed_claims = field(fields, "claims");
    receipt_checks checks;
    kry_span claims[COUNT];
    kry_report report;
    kry_result result;
    batch many;

    if (!read_receipt_checks(&checks, fields, &work)) return;
    input = checks.token;
    result = kry_verify_receipt_prepared(tables, sizeof tables, work.at, work.len, &report, claims, input.at,
                                         input.len, jwks.at, jwks.len, &checks.options);
    check_report(fields, result, &report);
    repeat(&many, input.at, input.len);
    result = kry_verify_receipt_batch(tables, sizeof tables, work.at, kry_receipt_workspace_size(many.len),
                                      many.reports, claims, many.records, many.len, many.lengths, COUNT, jwks.at,
                                      jwks.len, &checks.options);
    check_reports(fields, result, &many);
    for (size_t i = 0; i < COUNT; i++) {
        CHECK(is_same(signed_claims, (uint8_t *)work.at + claims[i].offset, (size_t)claims[i].len));
    }
}

static void prepared_webhook(bytes fields, memory work) {
    uint32_t lengths[2 * MAX_HEADERS];
    kry_delivery delivery;
    bytes jwks = field(fields, "jwks");
    uint64_t now = as_number(field(fields, "now"), 10);
    kry_report report;
    kry_result result;

    if (!read_delivery(&delivery, fields, work, lengths)) return;
    result = kry_verify_webhook_prepared(tables, sizeof tables, &report, NULL, &delivery, jwks.at, jwks.len, now);
    check_report(fields, result, &report);
}

static void run_file(const char *path, case_check *check, memory work) {
    bytes file = read_file(path);
    CHECK(run_cases(file, check, work) > 0);
    free((void *)file.at);
}

static void every_case(memory work) {
    bytes jwks = read_file("examples/records/jwks.json"), receipt = read_file("examples/records/receipt.txt");
    const uint8_t kid[5] = {'k', 'e', 'y', '-', '6'};
    kry_report report;

    run_file("vectors/cases/pdr.txt", prepared_pdr, work);
    run_file("vectors/cases/nep413.txt", prepared_nep413, work);
    CHECK(kry_receipt_prepare(tables, sizeof tables, work.at, work.len, &report, receipt.at, receipt.len, jwks.at,
                              jwks.len));
    run_file("vectors/cases/receipt.txt", prepared_receipt, work);
    CHECK(!kry_es256_prepare(tables, sizeof tables, &report, jwks.at, jwks.len, kid, 5, KRY_KEY_USE_RECEIPTS));
    CHECK(report.reason == KRY_REASON_UNSUITABLE_KEY);
    CHECK(kry_es256_prepare(tables, sizeof tables, &report, jwks.at, jwks.len, kid, 5, KRY_KEY_USE_WEBHOOKS));
    run_file("vectors/cases/webhook.txt", prepared_webhook, work);
    CHECK_NOT_CHECKED(kry_verify_pdr_prepared(tables, sizeof tables, &report, NULL, kid, 5, NULL), report,
                      KRY_REASON_NOT_PREPARED);
    free((void *)jwks.at);
    free((void *)receipt.at);
}

static void prepared_memory(const kry_pdr_bytes *raw, const uint8_t key[32], memory work) {
    const size_t size = kry_ed25519_prepared_size(4);
    const uint8_t weak_key[32] = {1};
    kry_report report;

    CHECK(size == kry_ed25519_prepared_size(0) && kry_ed25519_prepared_size(12) == kry_ed25519_prepared_size(99));
    CHECK_NOT_CHECKED(kry_ed25519_prepare(tables, size - 1, &report, key), report, KRY_REASON_WORKSPACE_TOO_SMALL);
    CHECK(report.workspace_needed == size && kry_ed25519_prepare(tables, size, &report, key));
    CHECK_NOT_CHECKED(kry_verify_pdr_prepared(tables, size - 1, &report, NULL, raw->bytes, raw->len, NULL), report,
                      KRY_REASON_NOT_PREPARED);
    CHECK_NOT_CHECKED(kry_verify_pdr_prepared(NULL, size, &report, NULL, raw->bytes, raw->len, NULL), report,
                      KRY_REASON_NULL_POINTER);

    /* A copy works, and a failed call leaves no earlier key behind. */
    memcpy(work.at, tables, size);
    CHECK_NOT_CHECKED(kry_ed25519_prepare(tables, size, &report, weak_key), report, KRY_REASON_WEAK_KEY);
    CHECK(kry_verify_pdr_prepared(work.at, size, &report, NULL, raw->bytes, raw->len, NULL) == KRY_VALID);
    CHECK_NOT_CHECKED(kry_verify_pdr_prepared(tables, size, &report, NULL, raw->bytes, raw->len, NULL), report,
                      KRY_REASON_NOT_PREPARED);

    /* A copy into zeroed memory that stops early is no key. */
    memcpy(tables, work.at, size - 1024);
    CHECK_NOT_CHECKED(kry_verify_pdr_prepared(tables, size, &report, NULL, raw->bytes, raw->len, NULL), report,
                      KRY_REASON_NOT_PREPARED);
}

static kry_result verify_pdrs(batch *many, size_t count) {
    return kry_verify_pdr_batch(tables, sizeof tables, many->reports, NULL, many->records, many->len, many->lengths,
                                count, NULL);
}

static void one_bad_record_in_a_batch(const kry_pdr_bytes *raw, const uint8_t key[32]) {
    kry_report report;
    batch many;

    CHECK(kry_ed25519_prepare(tables, sizeof tables, &report, key));
    repeat(&many, raw->bytes, raw->len);
    many.records[7 * raw->len + 50] ^= 1;
    CHECK(verify_pdrs(&many, COUNT) == 0);
    for (size_t i = 0; i < COUNT; i++) CHECK(many.reports[i].verdict == (i == 7 ? KRY_INVALID : KRY_VALID));
    many.lengths[COUNT - 1] = UINT32_MAX;
    CHECK_NOT_CHECKED(verify_pdrs(&many, COUNT), many.reports[0], KRY_REASON_BAD_ARGUMENT);
    many.len = 0;
    CHECK(verify_pdrs(&many, 0) == 0);
}

static void unverified_fields(const kry_pdr_bytes *raw) {
    kry_pdr_unverified pdr;
    kry_report report;
    CHECK(kry_pdr_parse_unverified(&report, &pdr, raw->bytes, raw->len) && report.verdict == KRY_NOT_CHECKED);
    CHECK(is_text((bytes){pdr.claimed.issuer_id, pdr.claimed.issuer_len}, "notary.example.near"));
    CHECK(strcmp(kry_pdr_payment_name(pdr.claimed.payment_type), "X402_BASE") == 0);
    CHECK(strcmp(kry_pdr_payment_name(0x77), "") == 0);
}

/* Unescapes `json` from one place in a buffer to another. `expected` is NULL if that must fail. */
static void unescape_within(size_t from, size_t to, const char *json, const char *expected) {
    const size_t len = strlen(json);
    uint8_t buffer[160];
    kry_report report;
    size_t written;
    bool succeeded;

    memset(buffer, 0xEE, sizeof buffer);
    memcpy(buffer + from, json, len);
    succeeded = kry_json_unescape(buffer + to, len, &report, &written, buffer + from, len);
    if (expected) {
        CHECK(succeeded && written == strlen(expected) && memcmp(buffer + to, expected, written) == 0);
        return;
    }
    CHECK(!succeeded && written == 0);
    for (size_t i = 0; i < len; i++) CHECK(buffer[to + i] == 0);
}

static void unescaping_in_place_and_apart(void) {
    const size_t places[] = {8, 7, 0, 11, 80};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        unescape_within(8, places[i], " \"a\\n\\u00e9\\uD83D\\ude00\\\\u0041\"", "a\n\xC3\xA9\xF0\x9F\x98\x80\\u0041");
        unescape_within(8, places[i], "\"secret\\ud83d\\u0041\"", NULL);
        unescape_within(8, places[i], "\"secret\\ud83d\"", NULL);
        unescape_within(8, places[i], "[\"secret\"]", NULL);
    }
}

void check_signed_calls(memory work) {
    bytes key_text = read_file("examples/records/notary.key"), text = read_file("examples/records/pdr.txt");
    kry_pdr_bytes raw;
    kry_report report;
    uint8_t key[32];

    CHECK(kry_ed25519_decode_key(&report, key, key_text.at, 64) && kry_pdr_decode(&report, &raw, text.at, text.len));
    CHECK_NOT_CHECKED(kry_verify_pdr(&report, NULL, raw.bytes, raw.len, NULL, NULL), report, KRY_REASON_NULL_POINTER);
    CHECK_NOT_CHECKED(kry_verify_pdr_any(&report, NULL, raw.bytes, raw.len, key, 0, NULL), report,
                      KRY_REASON_BAD_ARGUMENT);
    unescaping_in_place_and_apart();
    unverified_fields(&raw);
    prepared_memory(&raw, key, work);
    one_bad_record_in_a_batch(&raw, key);
    every_case(work);
    free((void *)key_text.at);
    free((void *)text.at);
}
