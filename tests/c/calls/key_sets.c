/* Keys that earn tables in a cache give the verdicts of the plain calls, and unusable memory is turned away. */

#include "../calls.h"
#include "../signed.h"

#include <stdlib.h>
#include <string.h>

/* One cache serves all the cases of a file, so their key earns tables on the way. */
static memory cache;
static uint64_t keys[1024];

static void cached_pdr(bytes fields, memory work) {
    bytes input = field(fields, "input"), other = field(fields, "other_key");
    kry_pdr_options options = pdr_options(fields);
    uint8_t raw_keys[64];
    kry_pdr_bytes raw;
    kry_report report;
    kry_result result = 0;
    kry_pdr pdr;
    (void)work;

    memcpy(raw_keys, other.at ? other.at : field(fields, "key").at, 32);
    memcpy(raw_keys + 32, field(fields, "key").at, 32);
    if (kry_pdr_decode(&report, &raw, input.at, input.len) &&
        kry_notary_keys_init(keys, kry_notary_keys_size(2), &report, raw_keys, 2)) {
        result = kry_verify_pdr_cached(cache.at, &report, &pdr, raw.bytes, raw.len, keys, sizeof keys, &options);
        CHECK(result != KRY_VALID || is_same(field(fields, "key"), pdr.key, sizeof pdr.key));
    }
    check_report(fields, result, &report);
}

static bool read_jwks(bytes fields, kry_report *report) {
    bytes jwks = field(fields, "jwks");
    CHECK(kry_issuer_keys_size(jwks.len) <= sizeof keys);
    return kry_issuer_keys_init(keys, kry_issuer_keys_size(jwks.len), report, jwks.at, jwks.len);
}

static void cached_receipt(bytes fields, memory work) {
    receipt_checks checks;
    kry_report report;
    kry_result result = 0;
    kry_span claims;

    if (!read_receipt_checks(&checks, fields, &work)) return;
    if (read_jwks(fields, &report)) {
        result = kry_verify_receipt_cached(cache.at, work.at, work.len, &report, &claims, checks.token.at,
                                           checks.token.len, keys, sizeof keys, &checks.options);
        CHECK(is_same(field(fields, "claims"), (uint8_t *)work.at + claims.offset, (size_t)claims.len));
    }
    check_report(fields, result, &report);
}

static void cached_webhook(bytes fields, memory work) {
    uint32_t lengths[2 * MAX_HEADERS];
    kry_delivery delivery;
    kry_report report;
    kry_result result = 0;

    if (!read_delivery(&delivery, fields, work, lengths)) return;
    if (read_jwks(fields, &report)) {
        uint64_t now = as_number(field(fields, "now"), 10);
        result = kry_verify_webhook_cached(cache.at, &report, NULL, &delivery, keys, sizeof keys, now);
    }
    check_report(fields, result, &report);
}

static void run(const char *path, case_check *check, memory work) {
    bytes file = read_file(path);
    run_cases(file, check, work);
    free((void *)file.at);
}

static void check_unusable_memory(void) {
    const uint8_t key[32] = {3}, record[239] = {3, 1};
    memory moved = allocate(KRY_KEY_CACHE_MIN_SIZE);
    size_t len = kry_notary_keys_size(1);
    kry_report report;

    CHECK_NOT_CHECKED(kry_notary_cache_init(cache.at, KRY_KEY_CACHE_MIN_SIZE - 1, &report), report,
                      KRY_REASON_WORKSPACE_TOO_SMALL);
    CHECK_NOT_CHECKED(kry_notary_keys_init(keys, len - 1, &report, key, 1), report, KRY_REASON_WORKSPACE_TOO_SMALL);
    CHECK(kry_notary_keys_init(keys, len, &report, key, 1));
#define REFUSES(cache, len, cause) \
    CHECK_NOT_CHECKED(kry_verify_pdr_cached(cache, &report, NULL, record, sizeof record, keys, len, NULL), report, cause)
    CHECK(kry_issuer_cache_init(cache.at, cache.len, &report));
    REFUSES(cache.at, len, KRY_REASON_NOT_PREPARED);
    CHECK(kry_notary_cache_init(cache.at, cache.len, &report));
    REFUSES(cache.at, len - 1, KRY_REASON_NOT_PREPARED);
    REFUSES(memcpy(moved.at, cache.at, moved.len), len, KRY_REASON_NOT_PREPARED);
    REFUSES(NULL, len, KRY_REASON_NULL_POINTER);
    free(moved.at);
}

void check_key_set_calls(memory work) {
    /* With no room for a table, with room for the generator's alone or for a few, and with all that it can use. */
    const size_t sizes[] = {KRY_KEY_CACHE_MIN_SIZE, 70000, 400000, KRY_KEY_CACHE_SIZE};
    kry_report report;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        cache = allocate(sizes[i]);
        CHECK(kry_notary_cache_init(cache.at, cache.len, &report));
        run("vectors/cases/pdr.txt", cached_pdr, work);
        CHECK(kry_issuer_cache_init(cache.at, cache.len, &report));
        run("vectors/cases/receipt.txt", cached_receipt, work);
        run("vectors/cases/webhook.txt", cached_webhook, work);
        check_unusable_memory();
        free(cache.at);
    }
}
