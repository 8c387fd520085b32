/* Verifies the ckrets receipts on standard input, one a line, as a server would: its keys prepare themselves.
 *
 *     cc receipt_server.c $(pkg-config --cflags --libs kryverify) -o receipt_server
 *     ./receipt_server "$(cat jwks.json)" https://ckrets.ai < receipts.txt
 */

#include <kryverify.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LINE 8192

/* Any number of threads could run this on the same cache and keys, each with its own workspace. */
static int serve(void *cache, const void *keys, size_t keys_len, const char *issuer) {
    kry_receipt_options options = {.issuer = (const uint8_t *)issuer, .issuer_len = strlen(issuer)};
    uint64_t work[2 * MAX_LINE / 8]; /* kry_receipt_workspace_size(MAX_LINE) bytes */
    char line[MAX_LINE];
    int refused = 0;
    while (fgets(line, sizeof line, stdin)) {
        kry_report report;
        refused |= kry_verify_receipt_cached(cache, work, sizeof work, &report, NULL, (const uint8_t *)line, strlen(line),
                                             keys, keys_len, &options) != KRY_VALID;
        printf("%s: %s\n", kry_verdict_name(report.verdict), kry_reason_sentence(report.reason));
    }
    return refused;
}

int main(int argc, char **argv) {
    size_t jwks_len, keys_len;
    void *cache, *keys;
    kry_report report;
    int status = 2;

    if (argc != 3) {
        fputs("usage: receipt_server JWKS-TEXT ISSUER < FILE\n", stderr);
        return status;
    }
    jwks_len = strlen(argv[1]);
    keys_len = kry_issuer_keys_size(jwks_len);
    keys = malloc(keys_len);
    cache = malloc(KRY_KEY_CACHE_SIZE);
    if (kry_issuer_cache_init(cache, KRY_KEY_CACHE_SIZE, &report) &&
        kry_issuer_keys_init(keys, keys_len, &report, (const uint8_t *)argv[1], jwks_len)) {
        status = serve(cache, keys, keys_len, argv[2]);
    } else {
        fprintf(stderr, "%s\n", kry_reason_sentence(report.reason));
    }
    free(keys);
    free(cache);
    return status;
}
