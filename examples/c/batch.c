/* Prepares a notary's key, and verifies the PDRs in its other arguments as one batch.
 *
 *     cc batch.c $(pkg-config --cflags --libs kryverify) -o batch
 *     ./batch "$(cat notary.key)" $(cat pdrs.txt)
 */

#include <kryverify.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RECORDS = 1024, WINDOW_BITS = 6 };

static uint8_t records[MAX_RECORDS * KRY_PDR_MAX_LEN];
static uint32_t lengths[MAX_RECORDS];
static kry_report reports[MAX_RECORDS];

static void print(size_t number, const kry_report *report) {
    printf("record %zu: %s: %s\n", number, kry_verdict_name(report->verdict), kry_reason_sentence(report->reason));
}

int main(int argc, char **argv) {
    const size_t size = kry_ed25519_prepared_size(WINDOW_BITS);
    size_t count = 0, records_len = 0, at;
    uint8_t key[32];
    kry_pdr_bytes record;
    kry_report report;
    kry_result result;
    void *prepared;
    char **text;

    if (argc < 3 || argc - 2 > MAX_RECORDS) {
        fprintf(stderr, "usage: batch KEY PDR..., with up to %d PDRs\n", MAX_RECORDS);
        return 2;
    }
    for (text = argv + 2; *text; text++) {
        if (!kry_pdr_decode(&report, &record, (const uint8_t *)*text, strlen(*text))) {
            print(count + 1, &report);
            return 1;
        }
        memcpy(records + records_len, record.bytes, record.len);
        records_len += record.len;
        lengths[count++] = record.len;
    }

    prepared = malloc(size);
    if (!kry_ed25519_decode_key(&report, key, (const uint8_t *)argv[1], strlen(argv[1])) ||
        !kry_ed25519_prepare(prepared, size, &report, key)) {
        fprintf(stderr, "cannot prepare the key: %s\n", kry_reason_sentence(report.reason));
        free(prepared);
        return 2;
    }
    result = kry_verify_pdr_batch(prepared, size, reports, NULL, records, records_len, lengths, count, NULL);
    free(prepared);

    for (at = 0; at < count; at++) print(at + 1, &reports[at]);
    return result == KRY_VALID ? 0 : 1;
}
