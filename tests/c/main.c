/* Runs vectors/cases and the calling rules through the C ABI. Start it in the project's root. */

#include "calls.h"
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>

#define WORKSPACE_BYTES (8u << 20)

static case_check *suite_check;

/* Each case gets memory that nothing has written, so that Valgrind sees any use of it. */
static void with_new_workspace(bytes fields, memory size) {
    memory work = allocate(size.len);
    suite_check(fields, work);
    free(work.at);
}

static void run_suite(const char *path, case_check *check) {
    bytes file = read_file(path);
    suite_check = check;
    printf("test %s ... ok (%zu cases)\n", path, run_cases(file, with_new_workspace, (memory){NULL, WORKSPACE_BYTES}));
    free((void *)file.at);
}

static void run_calls(const char *name, void check(memory)) {
    memory work = allocate(WORKSPACE_BYTES);
    check(work);
    free(work.at);
    printf("test %s calls ... ok\n", name);
}

int main(void) {
    run_suite("vectors/cases/canon.txt", check_canon);
    run_suite("vectors/cases/attestation.txt", check_attestation);
    run_suite("vectors/cases/authorship.txt", check_authorship);
    run_suite("vectors/cases/registry.txt", check_registry);
    run_suite("vectors/cases/pdr.txt", check_pdr);
    run_suite("vectors/cases/envelope.txt", check_envelope);
    run_suite("vectors/cases/nep413.txt", check_nep413);
    run_suite("vectors/cases/merkle.txt", check_merkle);
    run_suite("vectors/cases/receipt.txt", check_receipt);
    run_suite("vectors/cases/webhook.txt", check_webhook);
    run_suite("vectors/cases/packet.txt", check_packet);
    run_calls("basic", check_basic_calls);
    run_calls("workspace", check_workspace_calls);
    run_calls("attestation", check_attestation_calls);
    run_calls("signed", check_signed_calls);
    run_calls("key set", check_key_set_calls);
    run_calls("packet", check_packet_calls);
    return EXIT_SUCCESS;
}
