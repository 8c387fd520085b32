/* Stands in for the computer at the other end of the cable. It sends each record as it is, then with one bit changed. */

#include "board/board.h"
#include "wallet.h"

#define UNCHANGED SIZE_MAX

BOARD_FILE(attestation, "examples/records/savings.json");
BOARD_FILE(promoted, "examples/records/promoted.json");
BOARD_FILE(pdr, "examples/records/pdr.txt");
BOARD_FILE(receipt, "examples/records/receipt.txt");

static uint16_t send(uint8_t instruction, const uint8_t *record, size_t len, size_t changed_byte) {
    static apdu command;
    uint16_t status = 0;
    size_t sent = 0;
    do {
        command.instruction = instruction;
        command.position = status == SW_SEND_MORE ? 0 : FIRST_CHUNK;
        if (status == SW_SEND_AGAIN) {
            board_print("(sent again) ");
            command.position |= SENT_AGAIN;
            sent = 0;
        }
        for (command.len = 0; command.len < APDU_MAX_DATA && sent < len; command.len++, sent++) {
            command.data[command.len] = record[sent] ^ (sent == changed_byte);
        }
        if (sent == len) command.position |= LAST_CHUNK;
        status = wallet_handle(&command);
    } while (status == SW_SEND_MORE || status == SW_SEND_AGAIN);
    return status;
}

static bool tells_apart(const char *name, uint8_t instruction, const uint8_t *record, size_t len) {
    board_print(name);
    board_print(": ");
    if (send(instruction, record, len, UNCHANGED) != SW_VALID) return false;
    board_print(name);
    board_print(", changed: ");
    return send(instruction, record, len, len / 2) == SW_REFUSED;
}

int main(void) {
    return !(tells_apart("attestation", INS_ATTESTATION, attestation, attestation_len) &&
             tells_apart("with promotions", INS_ATTESTATION, promoted, promoted_len) &&
             tells_apart("PDR", INS_PDR, pdr, pdr_len) && tells_apart("receipt", INS_RECEIPT, receipt, receipt_len));
}
