#include "../calls.h"

#include <stdlib.h>
#include <string.h>

static kry_result verify(void *work, size_t work_len, kry_report *report, bytes json) {
    kry_attestation out;
    kry_result result;
    memset(&out, 0xff, sizeof out);
    result = kry_verify_attestation(work, work_len, report, &out, json.at, json.len, NULL);
    CHECK(!report || (out.links != 0) == (result == KRY_VALID));
    return result;
}

static void bad_pointers_and_workspaces(memory work, bytes json) {
    const bytes null = {NULL, 1};
    kry_report report;
    CHECK(verify(work.at, work.len, &report, json) == KRY_VALID);
    CHECK(verify(work.at, work.len, NULL, json) == 0);
    CHECK_NOT_CHECKED(verify(work.at, work.len, &report, null), report, KRY_REASON_NULL_POINTER);
    CHECK_NOT_CHECKED(verify(NULL, work.len, &report, json), report, KRY_REASON_NULL_POINTER);
    CHECK_NOT_CHECKED(verify((char *)work.at + 4, work.len - 4, &report, json), report, KRY_REASON_MISALIGNED);
    CHECK_NOT_CHECKED(verify(NULL, 0, &report, json), report, KRY_REASON_WORKSPACE_TOO_SMALL);
    CHECK_NOT_CHECKED(verify(work.at, 512, &report, json), report, KRY_REASON_WORKSPACE_TOO_SMALL);
    CHECK(verify(work.at, (size_t)report.workspace_needed, &report, json) == KRY_VALID);
}

static void bad_options(memory work, bytes json) {
    const kry_attestation_options unknown_profile = {.profile = 3}, unknown_flag = {.flags = 4};
    const kry_attestation_options null_anchor = {.anchor_len = 1}, empty_anchor = {.flags = KRY_REQUIRE_ANCHOR};
    kry_report report;
#define VERIFY(options) kry_verify_attestation(work.at, work.len, &report, NULL, json.at, json.len, &(options))
    CHECK_NOT_CHECKED(VERIFY(unknown_profile), report, KRY_REASON_BAD_ARGUMENT);
    CHECK_NOT_CHECKED(VERIFY(unknown_flag), report, KRY_REASON_BAD_ARGUMENT);
    CHECK_NOT_CHECKED(VERIFY(null_anchor), report, KRY_REASON_NULL_POINTER);
    CHECK(VERIFY(empty_anchor) == 0 && report.reason == KRY_REASON_BAD_ANCHOR);
}

static kry_result finish(kry_attestation_stream *stream, memory work, kry_report *report) {
    return kry_attestation_final(stream, work.at, work.len, report, NULL);
}

static void bad_states(memory work, bytes json) {
    kry_attestation_stream stream = {{0}};
    kry_report report;
    CHECK(!kry_attestation_update(&stream, work.at, work.len, json.at, json.len));
    CHECK_NOT_CHECKED(finish(&stream, work, &report), report, KRY_REASON_BAD_STATE);
    CHECK_NOT_CHECKED(finish(NULL, work, &report), report, KRY_REASON_NULL_POINTER);

    kry_attestation_init(&stream, work.at, work.len, NULL);
    CHECK(finish(&stream, work, &report) == 0 && report.reason == KRY_REASON_EMPTY_INPUT);

    kry_attestation_init(&stream, work.at, work.len, NULL);
    CHECK(kry_attestation_update(&stream, work.at, work.len, json.at, json.len));
    CHECK(finish(&stream, work, &report) == KRY_VALID);
    CHECK_NOT_CHECKED(finish(&stream, work, &report), report, KRY_REASON_BAD_STATE);

    /* A piece that was lost must not leave the rest to verify. */
    kry_attestation_init(&stream, work.at, work.len, NULL);
    CHECK(!kry_attestation_update(&stream, work.at, work.len, NULL, 1));
    CHECK(!kry_attestation_update(&stream, work.at, work.len, json.at, json.len));
    CHECK_NOT_CHECKED(finish(&stream, work, &report), report, KRY_REASON_NULL_POINTER);

    kry_attestation_init(&stream, work.at, work.len, NULL);
    CHECK(!kry_attestation_update(&stream, work.at, work.len / 2, json.at, json.len));
    CHECK_NOT_CHECKED(finish(&stream, work, &report), report, KRY_REASON_WORKSPACE_SHRANK);
}

static void state_and_workspace_move(bytes json) {
    kry_attestation_stream streams[2];
    memory work = {malloc(KRY_ATTESTATION_MIN_WORKSPACE), KRY_ATTESTATION_MIN_WORKSPACE};
    kry_report report;
    size_t turn = 0;
    kry_attestation_init(&streams[turn], work.at, work.len, NULL);
    for (size_t at = 0; at < json.len; at++) {
        size_t wanted = kry_attestation_workspace_wanted(&streams[turn], 1);
        work.len = wanted > work.len ? wanted : work.len + 1;
        work.at = realloc(work.at, work.len);
        streams[1 - turn] = streams[turn];
        memset(&streams[turn], 0, sizeof streams[turn]);
        turn = 1 - turn;
        CHECK(kry_attestation_update(&streams[turn], work.at, work.len, json.at + at, 1));
    }
    CHECK(finish(&streams[turn], work, &report) == KRY_VALID);
    free(work.at);
}

void check_attestation_calls(memory work) {
    bytes json = read_file("examples/records/savings.json");
    bad_pointers_and_workspaces(work, json);
    bad_options(work, json);
    bad_states(work, json);
    state_and_workspace_move(json);
    free((void *)json.at);
}
