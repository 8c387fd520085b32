/* Verifies a long chain with promotions, and prints every byte of its figures.
 *
 * With ONE_CALL, the chain lies in flash and the workspace is ample. Otherwise it arrives in APDUs and is checked in
 * 5 KiB, as on a wallet. The folder INPUTS holds the files. */

#include "../../examples/firmware/board/board.h"

#include <kryverify.h>

BOARD_FILE(anchor, INPUTS "/anchor.json");

#define CHECK(condition) ((condition) ? (void)0 : (board_print("failed: " #condition "\n"), board_exit(false)))

#ifdef ONE_CALL

BOARD_FILE(chain, INPUTS "/promoted.json");

static void verify(kry_attestation *figures, const kry_attestation_options *options) {
    static uint64_t work[1 << 18];
    kry_report report;
    CHECK(kry_verify_attestation(work, sizeof work, &report, figures, chain, chain_len, options) == KRY_VALID);
}

#else

typedef struct {
    kry_attestation_stream stream;
    uint64_t work[4096 / 8];
} device;
typedef char fits_five_kibibytes[sizeof(device) <= 5 * 1024 ? 1 : -1];

/* No flash could hold the chain, so QEMU reads it from a file. */
#define SYS_OPEN 0x01
#define SYS_READ 0x06
#define READ_BINARY 1

static uintptr_t semihost(uintptr_t operation, const uintptr_t arguments[3]) {
    register uintptr_t answer __asm__("r0") = operation;
    register const uintptr_t *block __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xAB" : "+r"(answer) : "r"(block) : "memory");
    return answer;
}

/* Streams a file, and returns the reason of its verdict. */
static kry_reason pass(device *wallet, kry_attestation *figures, const char *path, size_t path_len) {
    uintptr_t file = semihost(SYS_OPEN, (uintptr_t[]){(uintptr_t)path, READ_BINARY, path_len});
    uint8_t apdu[255] = {0};
    kry_report report;
    kry_result result;
    size_t len;
    CHECK(file != UINTPTR_MAX);
    /* The answer is the number of bytes that were not read. */
    while ((len = sizeof apdu - semihost(SYS_READ, (uintptr_t[]){file, (uintptr_t)apdu, sizeof apdu})) > 0) {
        CHECK(kry_attestation_update(&wallet->stream, wallet->work, sizeof wallet->work, apdu, len));
    }
    result = kry_attestation_final(&wallet->stream, wallet->work, sizeof wallet->work, &report, figures);
    CHECK((result == KRY_VALID) == (report.reason == KRY_REASON_VERIFIED));
    return report.reason;
}
#define PASS(wallet, figures, name) pass(wallet, figures, INPUTS "/" name, sizeof INPUTS "/" name - 1)

static void verify(kry_attestation *figures, const kry_attestation_options *options) {
    static device wallet;
    device twin;
    kry_attestation_init(&wallet.stream, wallet.work, sizeof wallet.work, options);
    CHECK(PASS(&wallet, figures, "promoted.json") == KRY_REASON_WORKSPACE_TOO_SMALL);
    CHECK(kry_attestation_rewind(&wallet.stream));

    twin = wallet;
    CHECK(PASS(&twin, figures, "changed.json") == KRY_REASON_CHANGED_BETWEEN_PASSES);
    CHECK(!kry_attestation_rewind(&twin.stream));

    CHECK(PASS(&wallet, figures, "promoted.json") == KRY_REASON_VERIFIED);
}

#endif

int main(void) {
    const kry_attestation_options options = {.anchor = anchor, .anchor_len = anchor_len};
    kry_attestation figures;
    verify(&figures, &options);
    CHECK(figures.links == 10000 && figures.promotions == 20);
    for (size_t at = 0; at < sizeof figures; at++) {
        board_print_number(((const uint8_t *)&figures)[at]);
        board_print(" ");
    }
    board_print("\n");
    return 0;
}
