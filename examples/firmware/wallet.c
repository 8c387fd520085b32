/* The app: checks records against what it was built to trust, and has the screen show the verdict. */

#include "wallet.h"

#include "board/board.h"
#include "screen.h"

#include <kryverify.h>

#define MAX_RECORD_BYTES 1536
/* Enough for a producer's chain of any length with 20 promotions, if the host sends it twice. */
#define CHAIN_WORKSPACE_BYTES 4096

BOARD_FILE(anchor, "examples/records/savings.anchor.json");
BOARD_FILE(notary_key, "examples/records/notary.key");
BOARD_FILE(jwks, "examples/records/jwks.json");
static const uint8_t issuer[] = "https://ckrets.ai";

/* The instruction whose record is arriving, or 0. */
static uint8_t in_progress;
/* The last answer was SW_SEND_AGAIN. */
static bool awaits_again;

/* One record arrives at a time, so all share 5 KiB. */
static union {
    struct {
        kry_attestation_stream stream;
        uint64_t work[CHAIN_WORKSPACE_BYTES / 8];
    } chain;
    struct {
        uint64_t work[MAX_RECORD_BYTES / 8];
        uint8_t bytes[MAX_RECORD_BYTES];
        size_t len;
    } record;
} ram;

static uint16_t refuse(const kry_report *report) {
    show_refusal(report);
    return report->reason == KRY_REASON_WORKSPACE_TOO_SMALL ? SW_TOO_LARGE : SW_REFUSED;
}

/* An attestation can be of any length, so it is checked as it arrives. */
static uint16_t on_attestation(const apdu *command) {
    kry_attestation attestation;
    kry_report report;
    bool wants_more;

    if ((command->position & FIRST_CHUNK) && !(command->position & SENT_AGAIN)) {
        const kry_attestation_options options = {.anchor = anchor, .anchor_len = anchor_len};
        kry_attestation_init(&ram.chain.stream, ram.chain.work, sizeof ram.chain.work, &options);
    }
    wants_more =
        kry_attestation_update(&ram.chain.stream, ram.chain.work, sizeof ram.chain.work, command->data, command->len);
    if (wants_more && !(command->position & LAST_CHUNK)) return SW_SEND_MORE;

    if (kry_attestation_final(&ram.chain.stream, ram.chain.work, sizeof ram.chain.work, &report, &attestation) !=
        KRY_VALID) {
        /* The library knows whether another pass can help, and notices if the host then sends something else. */
        return kry_attestation_rewind(&ram.chain.stream) ? SW_SEND_AGAIN : refuse(&report);
    }
    show_attestation(&attestation);
    return SW_VALID;
}

static uint16_t verify_pdr(void) {
    uint8_t key[32];
    kry_pdr_bytes raw;
    kry_report report;
    kry_pdr pdr;

    if (!kry_ed25519_decode_key(&report, key, notary_key, 2 * sizeof key) ||
        !kry_pdr_decode(&report, &raw, ram.record.bytes, ram.record.len) ||
        kry_verify_pdr(&report, &pdr, raw.bytes, raw.len, key, NULL) != KRY_VALID) {
        return refuse(&report);
    }
    show_pdr(&pdr);
    return SW_VALID;
}

static uint16_t verify_receipt(void) {
    const kry_receipt_options options = {.issuer = issuer, .issuer_len = sizeof issuer - 1};
    kry_report report;
    kry_span claims;

    if (kry_verify_receipt(ram.record.work, sizeof ram.record.work, &report, &claims, ram.record.bytes,
                           ram.record.len, jwks, jwks_len, &options) != KRY_VALID) {
        return refuse(&report);
    }
    show_receipt(claims.len, kry_receipt_unchecked(&options));
    return SW_VALID;
}

/* A signed record is short, so it is collected and then checked whole. */
static uint16_t on_record(const apdu *command, uint16_t verify(void)) {
    if (command->position & FIRST_CHUNK) ram.record.len = 0;
    if (command->len > sizeof ram.record.bytes - ram.record.len) return SW_TOO_LARGE;
    memcpy(ram.record.bytes + ram.record.len, command->data, command->len);
    ram.record.len += command->len;
    return command->position & LAST_CHUNK ? verify() : SW_SEND_MORE;
}

static uint16_t dispatch(const apdu *command) {
    if (!(command->position & FIRST_CHUNK) && command->instruction != in_progress) return SW_OUT_OF_ORDER;
    if ((command->position & SENT_AGAIN) && !awaits_again) return SW_OUT_OF_ORDER;
    switch (command->instruction) {
    case INS_ATTESTATION:
        return on_attestation(command);
    case INS_PDR:
        return on_record(command, verify_pdr);
    case INS_RECEIPT:
        return on_record(command, verify_receipt);
    default:
        return SW_UNKNOWN_INS;
    }
}

uint16_t wallet_handle(const apdu *command) {
    uint16_t status = dispatch(command);
    in_progress = status == SW_SEND_MORE ? command->instruction : 0;
    awaits_again = status == SW_SEND_AGAIN;
    return status;
}
