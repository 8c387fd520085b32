/* `bench-c FOLDER [FILTER]` times the workloads through the C ABI.
 *
 * Each line of output is an interface, a format, a case and nanoseconds, separated by tabs.
 */

#define _POSIX_C_SOURCE 200809L

#include "../../tests/c/calls.h"
#include "formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MIN_TRIES 3
#define MIN_NANOSECONDS 500000000u
/* Room for any format's output but a packet's, which has its own. These two are the largest. */
#define OUT_BYTES (sizeof(kry_attestation) + sizeof(kry_pdr))

static const format *current;
static const char *filter = "";

static uint64_t number(bytes fields, const char *name) {
    bytes digits = field(fields, name);
    return digits.at ? as_number(digits, 10) : 0;
}

/* A notary's key is given raw, and a wallet's as text. */
static void read_key(uint8_t key[32], bytes given) {
    kry_report report;
    if (given.len == 32) {
        memcpy(key, given.at, given.len);
    } else {
        CHECK(!given.at || kry_ed25519_decode_key(&report, key, given.at, given.len));
    }
}

static void gather_inputs(workload *load, bytes fields) {
    uint8_t *inputs = allocate(fields.len).at;
    bytes input;
    load->lengths = allocate(number(fields, "units") * sizeof(uint32_t)).at;
    while ((input = next_field(&fields, "input")).at) {
        memcpy(inputs + load->inputs.len, input.at, input.len);
        load->inputs.len += input.len;
        load->lengths[load->count++] = (uint32_t)input.len;
    }
    load->inputs.at = inputs;
}

static void set_up(workload *load, bytes fields) {
    bytes issuer = field(fields, "issuer"), signature = field(fields, "signature");
    bytes signer = field(fields, "signer"), council = field(fields, "council");
    *load = (workload){
        .jwks = field(fields, "jwks"),
        .kid = field(fields, "kid"),
        .recipient = field(fields, "recipient"),
        .root = field(fields, "root"),
        .size = number(fields, "size"),
        .now = number(fields, "now"),
        .receipt = {.issuer = issuer.at, .issuer_len = issuer.len},
        .proof = {signature.at, signature.len, signer.at, signer.len, council.at, council.len},
    };
    read_key(load->key, field(fields, "key"));
    gather_inputs(load, fields);
    load->entries_len = packet_entries(fields, load->entries);
    if (load->entries_len > 0) {
        load->count = 1;
        load->work = allocate(kry_packet_workspace_size(load->entries, load->entries_len));
    }
    load->reports = allocate(load->count * sizeof(kry_report)).at;
    load->outs = allocate(load->count * OUT_BYTES).at;
    if (current->workspace_size) load->work = allocate(current->workspace_size(load->inputs.len));
    if (is_text(field(fields, "mode"), "set")) {
        bytes key;
        while ((key = next_field(&fields, "key")).at && load->key_count < MAX_KEYS) {
            read_key(load->keys + 32 * load->key_count++, key);
        }
        load->cache = allocate(KRY_KEY_CACHE_SIZE);
        load->trusted = allocate(kry_notary_keys_size(load->key_count) + kry_issuer_keys_size(load->jwks.len));
    } else if (current->prepare) {
        load->prepared = allocate(current->prepared_size((uint32_t)number(fields, "window_bits")));
        CHECK(current->prepare(load));
    }
}

static void tear_down(const workload *load) {
    void *blocks[] = {load->work.at, load->prepared.at, load->cache.at, load->trusted.at,
                      load->lengths, load->reports,     load->outs,     (void *)load->inputs.at};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
}

static void one_by_one(const workload *load, one_call *call) {
    bytes input = {load->inputs.at, 0};
    for (size_t i = 0; i < load->count; i++) {
        input = (bytes){input.at + input.len, load->lengths[i]};
        call(load, &load->reports[i], input);
    }
}

static void run(const workload *load, bytes mode) {
    if (is_text(mode, "prepare")) {
        CHECK(current->prepare(load));
    } else if (is_text(mode, "batch")) {
        current->batch(load);
    } else if (is_text(mode, "set")) {
        CHECK(current->make_set(load));
        one_by_one(load, current->cached);
    } else if (is_text(mode, "reader")) {
        one_by_one(load, current->reader);
    } else {
        one_by_one(load, is_text(mode, "prepared") ? current->prepared : current->plain);
    }
}

static uint64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

static uint64_t fastest(const workload *load, bytes mode) {
    uint64_t started = nanoseconds(), shortest = UINT64_MAX;
    for (int tries = 0; tries < MIN_TRIES || nanoseconds() - started < MIN_NANOSECONDS; tries++) {
        uint64_t before = nanoseconds(), taken;
        run(load, mode);
        taken = nanoseconds() - before;
        if (taken < shortest) shortest = taken;
    }
    return shortest;
}

static void time_case(bytes fields, memory headers) {
    bytes mode = field(fields, "mode"), verdict = field(fields, "verdict");
    uint32_t header_lengths[2 * MAX_HEADERS];
    char title[256];
    workload load;
    uint64_t time;

    snprintf(title, sizeof title, "%s %.*s", current->name, (int)current_case.len, (const char *)current_case.at);
    if (!strstr(title, filter)) return;

    set_up(&load, fields);
    CHECK(read_delivery(&load.delivery, fields, headers, header_lengths));
    time = fastest(&load, mode);
    for (size_t i = 0; i < load.count && !is_text(mode, "prepare"); i++) {
        CHECK(is_text(verdict, kry_verdict_name(load.reports[i].verdict)));
    }
    printf("C\t%s\t%s\t%llu\n", current->name, title + strlen(current->name) + 1, (unsigned long long)time);
    tear_down(&load);
}

int main(int argc, char **argv) {
    static uint64_t headers[512];
    if (argc < 2) {
        fputs("usage: bench-c FOLDER [FILTER]\n", stderr);
        return 2;
    }
    if (argc > 2) filter = argv[2];
    for (current = formats; current->name; current++) {
        char path[4096];
        bytes file;
        snprintf(path, sizeof path, "%s/%s.txt", argv[1], current->name);
        file = read_file(path);
        run_cases(file, time_case, (memory){headers, sizeof headers});
        free((void *)file.at);
    }
    return 0;
}
