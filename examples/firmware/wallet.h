/* A wallet app's commands. A host sends each record in APDUs, and learns its verdict from the last. */

#ifndef WALLET_H
#define WALLET_H

#include <stddef.h>
#include <stdint.h>

#define APDU_MAX_DATA 255

/* Instructions. */
#define INS_ATTESTATION 0x02
#define INS_PDR 0x04
#define INS_RECEIPT 0x06

/* Where an APDU stands in its record. A record that fits in one has both. */
#define FIRST_CHUNK 0x01
#define LAST_CHUNK 0x02
/* With FIRST_CHUNK, after SW_SEND_AGAIN: the same attestation follows, from its first byte. */
#define SENT_AGAIN 0x04

/* Status words. Only SW_VALID is a verdict in the record's favour. */
#define SW_VALID 0x9000
#define SW_SEND_MORE 0x6100
#define SW_SEND_AGAIN 0x6200
#define SW_REFUSED 0x6A80
#define SW_TOO_LARGE 0x6A84
#define SW_OUT_OF_ORDER 0x6985
#define SW_UNKNOWN_INS 0x6D00

typedef struct {
    uint8_t instruction;
    uint8_t position;
    uint8_t len;
    uint8_t data[APDU_MAX_DATA];
} apdu;

/* Handles one command, and returns its status word. */
uint16_t wallet_handle(const apdu *command);

#endif
