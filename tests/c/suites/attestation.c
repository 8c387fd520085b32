#include "../suites.h"

#define MAX_MULTIPLIERS 4
#define APDU_BYTES 255

static kry_attestation_options options_of(bytes fields, double multipliers[MAX_MULTIPLIERS]) {
    bytes anchor = field(fields, "anchor"), profile = field(fields, "profile"), multiplier;
    kry_attestation_options options = {anchor.at, anchor.len, NULL, 0, KRY_PROFILE_ANY, 0};
    if (profile.at) options.profile = is_text(profile, "action") ? KRY_PROFILE_ACTION : KRY_PROFILE_SAVINGS;
    if (field(fields, "allow_legacy").at) options.flags |= KRY_ALLOW_LEGACY;
    while ((multiplier = next_field(&fields, "multiplier")).at) {
        CHECK(options.multipliers_len < MAX_MULTIPLIERS);
        multipliers[options.multipliers_len++] = as_double(multiplier);
        options.multipliers = multipliers;
    }
    return options;
}

/* A figure that a case leaves out is 0. */
static bool has_figure(bytes fields, const char *name, double figure) {
    bytes bits = field(fields, name);
    return figure == (bits.at ? as_double(bits) : 0);
}

static bool has_count(bytes fields, const char *name, uint64_t count) {
    bytes digits = field(fields, name);
    return count == (digits.at ? as_number(digits, 10) : 0);
}

static void check_anchor(bytes fields, const kry_at_anchor *covered) {
    CHECK(has_count(fields, "anchored_links", covered->links));
    CHECK(has_count(fields, "anchor_count", covered->count));
    CHECK(has_count(fields, "covered_anchored_actions", covered->anchored_actions));
    CHECK(has_figure(fields, "covered_total_kry", covered->total_kry));
    CHECK(has_figure(fields, "covered_anchored_kry", covered->anchored_kry));
    CHECK(has_figure(fields, "covered_veracity_floor", covered->veracity_floor));
}

static void check_outcome(bytes fields, kry_result result, const kry_report *report, const kry_attestation *out) {
    bytes link = field(fields, "link"), links = field(fields, "links");
    bytes anchored = field(fields, "anchored_links");
    bytes total = field(fields, "total_kry"), veracity = field(fields, "veracity_floor");
    check_report(fields, result, report);
    CHECK(is_text(field(fields, "field"), report->field));
    CHECK(report->has_link == (link.len > 0));
    CHECK(!report->has_link || report->link == as_number(link, 10));
    CHECK(out->links == (links.at ? as_number(links, 10) : 0));
    CHECK(out->anchor_checked == (anchored.at != NULL));
    CHECK(!anchored.at || out->anchored_links == as_number(anchored, 10));
    CHECK(!total.at || out->total_kry == as_double(total));
    CHECK(!veracity.at || out->veracity_floor == as_double(veracity));
    check_anchor(fields, &out->at_anchor);
    check_unchecked(fields, out->unchecked);
}

static void feed(kry_attestation_stream *stream, memory work, bytes input) {
    for (size_t at = 0; at < input.len; at += APDU_BYTES) {
        size_t len = input.len - at < APDU_BYTES ? input.len - at : APDU_BYTES;
        if (!kry_attestation_update(stream, work.at, work.len, input.at + at, len)) return;
    }
}

static void check_stream(bytes fields, memory work, const kry_attestation_options *options) {
    bytes input = field(fields, "input");
    kry_attestation_stream stream;
    kry_attestation out;
    kry_report report;
    kry_result result;
    kry_attestation_init(&stream, work.at, work.len, options);
    feed(&stream, work, input);
    result = kry_attestation_final(&stream, work.at, work.len, &report, &out);
    if (field(fields, "passes").at) {
        CHECK(result == 0 && report.reason == KRY_REASON_MEMBER_ORDER && kry_attestation_rewind(&stream));
        feed(&stream, work, input);
        result = kry_attestation_final(&stream, work.at, work.len, &report, &out);
    }
    check_outcome(fields, result, &report, &out);
    CHECK(!kry_attestation_rewind(&stream));
}

void check_attestation(bytes fields, memory work) {
    double multipliers[MAX_MULTIPLIERS];
    kry_attestation_options options = options_of(fields, multipliers);
    bytes input = field(fields, "input");
    kry_attestation out;
    kry_report report;
    kry_result result = kry_verify_attestation(work.at, work.len, &report, &out, input.at, input.len, &options);
    check_outcome(fields, result, &report, &out);
    check_stream(fields, work, &options);
}
