/* Verifies the PDR on standard input, in any of its spellings, under a notary's key.
 *
 *     cc pdr.c $(pkg-config --cflags --libs kryverify) -o pdr
 *     ./pdr "$(cat notary.key)" < pdr.txt
 */

#include <kryverify.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    static uint8_t input[65536];
    uint8_t key[32];
    kry_pdr_bytes record;
    kry_report report;
    kry_pdr pdr;
    size_t len;

    if (argc != 2) {
        fputs("usage: pdr KEY < FILE\n", stderr);
        return 2;
    }
    len = fread(input, 1, sizeof input, stdin);
    if (!feof(stdin)) {
        fputs("the input is unreadable, or too large for this example\n", stderr);
        return 2;
    }

    /* In place of NULL, kry_pdr_options would also tie the record to its work, issuer, subject and payment. */
    if (!kry_ed25519_decode_key(&report, key, (const uint8_t *)argv[1], strlen(argv[1])) ||
        !kry_pdr_decode(&report, &record, input, len) ||
        kry_verify_pdr(&report, &pdr, record.bytes, record.len, key, NULL) != KRY_VALID) {
        printf("%s: %s\n", kry_verdict_name(report.verdict), kry_reason_sentence(report.reason));
        return 1;
    }
    printf("VALID: version %d, signed at %llu, payment type %d %s\n", pdr.version,
           (unsigned long long)pdr.timestamp, pdr.payment_type, kry_pdr_payment_name(pdr.payment_type));
    return 0;
}
