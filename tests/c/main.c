/* Runs vectors/cases and the calling rules through the C ABI. Start it in the project's root. */

#include "calls.h"
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>

#define WORKSPACE_BYTES (8u << 20)

void fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    if (current_case.len > 0) fprintf(stderr, "in case: %.*s\n", (int)current_case.len, current_case.at);
    exit(EXIT_FAILURE);
}

bytes read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    uint8_t *contents;
    size_t len;
    CHECK(file != NULL && fseek(file, 0, SEEK_END) == 0);
    len = (size_t)ftell(file);
    rewind(file);
    contents = malloc(len);
    CHECK(contents != NULL && fread(contents, 1, len, file) == len && fclose(file) == 0);
    return (bytes){contents, len};
}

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
    run_calls("basic", check_basic_calls, work);
    run_calls("attestation", check_attestation_calls, work);
    free(work.at);
    return EXIT_SUCCESS;
}
