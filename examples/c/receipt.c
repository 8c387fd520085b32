/* Verifies the ckrets receipt on standard input, and says whether it records a reveal.
 *
 *     cc receipt.c $(pkg-config --cflags --libs kryverify) -o receipt
 *     ./receipt jwks.json https://ckrets.ai < receipt.txt
 */

#include <kryverify.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_INPUT 65536

static size_t read_all(uint8_t buffer[MAX_INPUT], FILE *file, const char *name) {
    size_t len = file ? fread(buffer, 1, MAX_INPUT, file) : 0;
    if (!file || !feof(file)) {
        fprintf(stderr, "%s is unreadable, or too large for this example\n", name);
        exit(2);
    }
    fclose(file);
    return len;
}

/* Whether the claim `name` is the string `text`, however the issuer escaped it. */
static bool claim_is(const uint8_t *claims, size_t claims_len, const char *name, const char *text) {
    uint8_t found[64];
    kry_report report;
    kry_span span;
    size_t len;
    return kry_json_member(&report, &span, claims, claims_len, (const uint8_t *)name, strlen(name)) &&
           kry_json_unescape(found, sizeof found, &report, &len, claims + span.offset, (size_t)span.len) &&
           len == strlen(text) && memcmp(found, text, len) == 0;
}

int main(int argc, char **argv) {
    static uint8_t jwks[MAX_INPUT], receipt[MAX_INPUT];
    static uint64_t work[2 * MAX_INPUT / 8]; /* kry_receipt_workspace_size(MAX_INPUT) bytes */
    kry_receipt_options options = {0};
    size_t jwks_len, len;
    kry_report report;
    kry_span claims;
    bool is_reveal;

    if (argc != 3) {
        fputs("usage: receipt JWKS ISSUER < FILE\n", stderr);
        return 2;
    }
    jwks_len = read_all(jwks, fopen(argv[1], "rb"), argv[1]);
    len = read_all(receipt, stdin, "the receipt");
    options.issuer = (const uint8_t *)argv[2];
    options.issuer_len = strlen(argv[2]);

    if (kry_verify_receipt(work, sizeof work, &report, &claims, receipt, len, jwks, jwks_len, &options) !=
        KRY_VALID) {
        printf("%s: %s\n", kry_verdict_name(report.verdict), kry_reason_sentence(report.reason));
        return 1;
    }
    is_reveal = claim_is((const uint8_t *)work + claims.offset, (size_t)claims.len, "typ", "reveal");
    printf("VALID: %s\n", is_reveal ? "the secret was revealed" : "another event than a reveal");
    return 0;
}
