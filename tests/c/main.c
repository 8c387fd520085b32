/* Runs vectors/cases and the calling rules through the C ABI. Start it in the project's root. */

#include "calls.h"
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>

#define WORKSPACE_BYTES (8u << 20)

static void run_suite(const char *path, case_check *check, memory work) {
    bytes file = read_file(path);
    printf("test %s ... ok (%zu cases)\n", path, run_cases(file, check, work));
    free((void *)file.at);
}

static void run_calls(const char *name, void check(memory), memory work) {
    check(work);
    printf("test %s calls ... ok\n", name);
}

int main(void) {
    memory work = {malloc(WORKSPACE_BYTES), WORKSPACE_BYTES};
    run_suite("vectors/cases/canon.txt", check_canon, work);
    run_suite("vectors/cases/attestation.txt", check_attestation, work);
    run_suite("vectors/cases/pdr.txt", check_pdr, work);
    run_suite("vectors/cases/envelope.txt", check_envelope, work);
    run_suite("vectors/cases/nep413.txt", check_nep413, work);
    run_suite("vectors/cases/merkle.txt", check_merkle, work);
    run_suite("vectors/cases/receipt.txt", check_receipt, work);
    run_suite("vectors/cases/webhook.txt", check_webhook, work);
    run_suite("vectors/cases/packet.txt", check_packet, work);
    run_calls("basic", check_basic_calls, work);
    run_calls("attestation", check_attestation_calls, work);
    run_calls("signed", check_signed_calls, work);
    run_calls("packet", check_packet_calls, work);
    free(work.at);
    return EXIT_SUCCESS;
}
