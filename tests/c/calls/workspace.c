/* A call touches only as much of a large workspace as its input needs, and all of it if it needs that. */

#include "../calls.h"

#include <stdlib.h>
#include <string.h>

/* Far more than any of the small records here needs. */
#define MOST_USED (512u << 10)
#define UNTOUCHED 0xEE

static void check_rest_is_untouched(memory work) {
    const uint8_t *rest = (const uint8_t *)work.at + MOST_USED;
    CHECK(rest[0] == UNTOUCHED && memcmp(rest, rest + 1, work.len - MOST_USED - 1) == 0);
}

static void small_inputs_use_little(memory work, bytes json) {
    bytes token = read_file("examples/records/receipt.txt"), jwks = read_file("examples/records/jwks.json");
    const kry_receipt_options options = {.issuer = (const uint8_t *)"https://ckrets.ai", .issuer_len = 17};
    kry_attestation_stream stream;
    kry_report report;
    memset((uint8_t *)work.at + MOST_USED, UNTOUCHED, work.len - MOST_USED);

    CHECK(kry_commit(work.at, work.len, &report, NULL, json.at, json.len) == KRY_VALID);
    CHECK(kry_verify_attestation(work.at, work.len, &report, NULL, json.at, json.len, NULL) == KRY_VALID);
    CHECK(kry_verify_receipt(work.at, work.len, &report, NULL, token.at, token.len, jwks.at, jwks.len, &options) ==
          KRY_VALID);
    kry_attestation_init(&stream, work.at, work.len, NULL);
    CHECK(kry_attestation_update(&stream, work.at, work.len, json.at, json.len));
    CHECK(kry_attestation_final(&stream, work.at, work.len, &report, NULL) == KRY_VALID);

    check_rest_is_untouched(work);
    free((void *)token.at);
    free((void *)jwks.at);
}

/* The attestation with one more member, a string of `count` characters that each grow threefold when canonical. */
static bytes with_long_member(bytes json, size_t count) {
    static const char start[] = "{\"a\":\"", letter[] = "\xC3\xA9", end[] = "\",";
    uint8_t *text = allocate(json.len + 2 * count + sizeof start + sizeof end).at, *at = text;
    at = (uint8_t *)memcpy(at, start, sizeof start - 1) + sizeof start - 1;
    while (count-- > 0) at = (uint8_t *)memcpy(at, letter, 2) + 2;
    at = (uint8_t *)memcpy(at, end, sizeof end - 1) + sizeof end - 1;
    memcpy(at, json.at + 1, json.len - 1);
    return (bytes){text, (size_t)(at - text) + json.len - 1};
}

static void unusual_inputs_get_what_they_need(memory work, bytes json) {
    const size_t count = 300000;
    bytes unusual = with_long_member(json, count);
    kry_attestation_stream stream;
    kry_report whole, streamed;
    size_t len;
    CHECK(kry_canonicalize(work.at, work.len, &whole, &len, unusual.at, unusual.len) == KRY_VALID && len > 6 * count);

    /* The new member breaks the seal, which only a call that had room for it can know. */
    CHECK(kry_verify_attestation(work.at, work.len, &whole, NULL, unusual.at, unusual.len, NULL) == 0);
    CHECK(whole.verdict == KRY_INVALID);
    kry_attestation_init(&stream, work.at, work.len, NULL);
    kry_attestation_update(&stream, work.at, work.len, unusual.at, unusual.len);
    CHECK(kry_attestation_final(&stream, work.at, work.len, &streamed, NULL) == 0 && streamed.reason == whole.reason);
    free((void *)unusual.at);
}

void check_workspace_calls(memory work) {
    bytes json = read_file("examples/records/savings.json");
    small_inputs_use_little(work, json);
    unusual_inputs_get_what_they_need(work, json);
    free((void *)json.at);
}
