/* The calls that the benchmark times. bench/src/workloads describes the fields and the modes. */

#ifndef FORMATS_H
#define FORMATS_H

#include "../../tests/c/packet.h"
#include "../../tests/c/signed.h"

#define MAX_KEYS 64

/* A case, with its fields looked up and its memory set aside before the clock starts. */
typedef struct {
    uint8_t key[32], keys[MAX_KEYS * 32];
    size_t key_count;
    bytes jwks, kid, recipient, root;
    uint64_t size, now;
    kry_receipt_options receipt;
    kry_signed_proof proof;
    kry_delivery delivery;
    kry_packet_entry entries[MAX_ENTRIES];
    size_t entries_len;
    memory work, prepared, cache, trusted;
    /* The inputs, end to end. */
    bytes inputs;
    uint32_t *lengths;
    size_t count;
    kry_report *reports;
    void *outs;
} workload;

typedef kry_result one_call(const workload *load, kry_report *report, bytes input);

/* What a format lacks is NULL. */
typedef struct {
    const char *name;
    one_call *plain, *prepared, *reader, *cached;
    bool (*make_set)(const workload *load);
    kry_result (*batch)(const workload *load);
    bool (*prepare)(const workload *load);
    size_t (*prepared_size)(uint32_t window_bits);
    size_t (*workspace_size)(size_t input_len);
} format;

/* Ends with an entry that has no name. */
extern const format formats[];

#endif
