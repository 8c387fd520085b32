#include "../suites.h"

#define PIECE_BYTES 61

static void check_outcome(bytes fields, memory work, kry_result result, kry_report *report, const kry_registry *out) {
    bytes input = field(fields, "input"), line_start = field(fields, "line_start");
    kry_offer offer = {0, 0, 0};
    if (result == KRY_VALID && input.at) {
        kry_attestation attestation;
        CHECK(kry_verify_attestation(work.at, work.len, report, &attestation, input.at, input.len, NULL) == KRY_VALID);
        result = kry_check_offer(report, &offer, &attestation, out, as_double(field(fields, "offer")));
    }
    check_report(fields, result, report);
    CHECK(!line_start.at || report->offset == as_number(line_start, 10) || report->verdict == KRY_PARSE_ERROR);
    if (result != KRY_VALID) return;

    CHECK(out->entries == as_number(field(fields, "entries"), 10));
    CHECK(out->parties == as_number(field(fields, "parties"), 10));
    CHECK(out->grants == as_number(field(fields, "grants"), 10));
    CHECK(out->anchored_parties == as_number(field(fields, "anchored_parties"), 10));
    CHECK(is_hex_of(field(fields, "head"), out->head, sizeof out->head));
    check_unchecked(fields, out->unchecked);
    CHECK(out->has_party == (input.at != NULL));
    CHECK(!input.at || offer.settled == as_double(field(fields, "settled")));
    CHECK(!input.at || offer.available == as_double(field(fields, "available")));
}

void check_registry(bytes fields, memory work) {
    bytes text = field(fields, "registry"), anchor = field(fields, "registry_anchor"), party = field(fields, "party");
    kry_registry_options options = {anchor.at, anchor.len, party.at, party.len};
    kry_registry_stream stream;
    kry_registry out;
    kry_report report;
    kry_result result = kry_verify_registry(work.at, work.len, &report, &out, text.at, text.len, &options);
    check_outcome(fields, work, result, &report, &out);

    CHECK(kry_registry_workspace_size(0, &options) <= work.len);
    kry_registry_init(&stream, work.at, work.len, &options);
    for (size_t at = 0; at < text.len; at += PIECE_BYTES) {
        size_t len = text.len - at < PIECE_BYTES ? text.len - at : PIECE_BYTES;
        CHECK(kry_registry_workspace_wanted(&stream, len) <= work.len);
        if (!kry_registry_update(&stream, work.at, work.len, text.at + at, len)) break;
    }
    check_outcome(fields, work, kry_registry_final(&stream, work.at, work.len, &report, &out), &report, &out);
}
