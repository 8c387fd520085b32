#include "../calls.h"
#include "../packet.h"

#include <stdlib.h>
#include <string.h>

#define NOW 1790812800

static bool is_named(const kry_packet_entry *entry, const char *name) {
    return is_text((bytes){entry->name, entry->name_len}, name);
}

static void check_read_limits(const kry_packet_entry *entries, size_t count) {
    size_t limits[MAX_ENTRIES];
    CHECK(is_named(&entries[0], "artifact.json"));
    CHECK(kry_packet_read_limits(limits, entries, count, entries[0].bytes, entries[0].len));
    for (size_t i = 0; i < count; i++) {
        CHECK(limits[i] >= entries[i].len);
        CHECK(!is_named(&entries[i], "usage_log.jsonl") || limits[i] == KRY_PACKET_MAX_FILE);
    }
    CHECK(kry_packet_read_limits(limits, entries, count, NULL, 0));
    for (size_t i = 0; i < count; i++) CHECK(!is_named(&entries[i], "usage_log.jsonl") || limits[i] == 0);
    CHECK(!kry_packet_read_limits(NULL, entries, count, NULL, 0));
}

static void check_calls(bytes fields, memory work) {
    static const kry_packet_options unassigned[] = {{2, 0}, {-2, 0}, {0, 1}};
    static char json[KRY_PACKET_JSON_SIZE];
    kry_packet_entry entries[MAX_ENTRIES];
    size_t count = packet_entries(fields, entries);
    kry_packet_fault fault;
    kry_report report;
    if (!is_text(current_case, "external")) return;
#define VERIFY(work_len, json_len) \
    kry_verify_packet(work.at, work_len, &report, NULL, &fault, json, json_len, entries, count, NOW)

    check_read_limits(entries, count);
    CHECK(VERIFY(work.len, sizeof json) == KRY_VALID);
    CHECK(strstr(json, "{\"verdict\":\"VALID\",\"reason\":\"verified\",\"ship_scope\":\"external_") == json);
    CHECK_NOT_CHECKED(VERIFY(work.len, 100), report, KRY_REASON_BAD_ARGUMENT);
    CHECK(json[0] == '\0');
    CHECK_NOT_CHECKED(VERIFY(1024, sizeof json), report, KRY_REASON_WORKSPACE_TOO_SMALL);
    CHECK(report.workspace_needed <= work.len && VERIFY((size_t)report.workspace_needed, 0) == KRY_VALID);

    for (size_t i = 0; i < sizeof unassigned / sizeof *unassigned; i++) {
        kry_result result = kry_verify_packet_with(work.at, work.len, &report, NULL, NULL, NULL, 0, entries, count,
                                                   NOW, &unassigned[i]);
        CHECK_NOT_CHECKED(result, report, KRY_REASON_BAD_ARGUMENT);
    }

    entries[1].kind = KRY_ENTRY_UNREAD;
    CHECK_NOT_CHECKED(VERIFY(work.len, sizeof json), report, KRY_REASON_UNREADABLE);
    CHECK(is_named(&entries[1], fault.file) && strstr(json, fault.file) != NULL);
    entries[1].len = KRY_PACKET_MAX_FILE + 1;
    CHECK_NOT_CHECKED(VERIFY(work.len, 0), report, KRY_REASON_INPUT_TOO_LARGE);
    entries[1].kind = KRY_ENTRY_SPECIAL + 1;
    CHECK_NOT_CHECKED(VERIFY(work.len, 0), report, KRY_REASON_BAD_ARGUMENT);
    entries[1] = (kry_packet_entry){NULL, 1, NULL, 0, KRY_ENTRY_FILE, 0};
    CHECK_NOT_CHECKED(VERIFY(work.len, 0), report, KRY_REASON_NULL_POINTER);
    CHECK(fault.file[0] == '\0');
}

void check_packet_calls(memory work) {
    bytes file = read_file("vectors/cases/packet.txt");
    run_cases(file, check_calls, work);
    free((void *)file.at);
}
