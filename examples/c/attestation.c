/* Verifies the attestation on standard input, against an anchor if one is named.
 *
 *     cc attestation.c $(pkg-config --cflags --libs kryverify) -o attestation
 *     ./attestation savings.anchor.json < savings.json
 */

#include <kryverify.h>
#include <stdio.h>

static uint64_t work[1 << 17]; /* 1 MiB: 25,000 links with promotions, or any number without. */

int main(int argc, char **argv) {
    uint8_t anchor[4096], chunk[4096];
    kry_attestation_options options = {0};
    kry_attestation_stream stream;
    kry_attestation attestation;
    kry_report report;
    size_t len;

    if (argc > 1) {
        FILE *file = fopen(argv[1], "rb");
        if (!file) {
            perror(argv[1]);
            return 2;
        }
        options.anchor = anchor;
        options.anchor_len = fread(anchor, 1, sizeof anchor, file);
        if (!feof(file)) {
            fputs("the anchor is unreadable, or too large for this example\n", stderr);
            fclose(file);
            return 2;
        }
        fclose(file);
    }

    kry_attestation_init(&stream, work, sizeof work, &options);
    do {
        len = fread(chunk, 1, sizeof chunk, stdin);
    } while (len > 0 && kry_attestation_update(&stream, work, sizeof work, chunk, len));
    if (ferror(stdin)) {
        perror("standard input");
        return 2;
    }

    if (kry_attestation_final(&stream, work, sizeof work, &report, &attestation) != KRY_VALID) {
        printf("%s: %s\n", kry_verdict_name(report.verdict), kry_reason_sentence(report.reason));
        if (report.has_link) printf("link %lu %s\n", (unsigned long)report.link, report.field);
        return 1;
    }
    printf("VALID: %lu links, %.4f KRY, %s\n", (unsigned long)attestation.links, attestation.total_kry,
           attestation.anchor_checked ? "anchored" : "no anchor checked");
    return 0;
}
