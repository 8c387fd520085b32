#include "../packet.h"
#include "../suites.h"

size_t packet_entries(bytes fields, kry_packet_entry entries[MAX_ENTRIES]) {
    static const char *const kinds[] = {"file", "unread", "directory", "symlink", "special"};
    size_t count = 0;
    for (bytes name; (name = next_field(&fields, "name")).at; count++) {
        bytes kind = next_field(&fields, "kind"), contents = next_field(&fields, "bytes");
        kry_packet_entry entry = {name.at, name.len, contents.at, contents.len, KRY_ENTRY_FILE, 0};
        while (!is_text(kind, kinds[entry.kind])) CHECK(entry.kind++ < KRY_ENTRY_SPECIAL);
        CHECK(count < MAX_ENTRIES);
        entries[count] = entry;
    }
    return count;
}

/* Takes the text up to the separator or the end, and checks that it is `word`. */
static void check_word(bytes *words, uint8_t separator, const char *word) {
    bytes first = {words->at, 0};
    while (first.len < words->len && first.at[first.len] != separator) first.len++;
    CHECK(is_text(first, word));
    first.len += first.len < words->len;
    *words = (bytes){words->at + first.len, words->len - first.len};
}

static void check_packet_figures(bytes fields, const kry_packet *packet) {
    const kry_claims *all = &packet->claims;
    const kry_claim_status statuses[] = {
        all->internal_efficiency_artifact, all->external_verified_savings, all->provider_reconciled,
        all->real_corpus_validated,        all->research_grade_readiness,  all->production_ready,
        all->external_review_complete,     all->tradeable_token,
    };
    bytes gates = field(fields, "gates"), claims = field(fields, "claims");
    CHECK(is_text(field(fields, "ship_scope"), kry_ship_scope_name(packet->ship_scope)));
    CHECK(packet->savings.saved_usd == as_double(field(fields, "saved_usd")));
    check_word(&gates, ' ', packet->gates.product_passes ? "PASS" : "FAIL");
    check_word(&gates, ' ', packet->gates.science_passes ? "PASS" : "FAIL");
    check_word(&gates, ' ', packet->gates.external_review_passes ? "PASS" : "FAIL");
    check_word(&gates, ' ', packet->gates.kill_is_clear ? "CLEAR" : "TRIGGERED");
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
        check_word(&claims, ' ', kry_claim_status_name(statuses[i]));
    }
    for (size_t i = 0; i < packet->failed_checks_len; i++) {
        bytes failed = next_field(&fields, "failed");
        check_word(&failed, ':', packet->failed_checks[i].gate);
        CHECK(is_text(failed, packet->failed_checks[i].name) && packet->failed_checks[i].cause[0] != '\0');
    }
    CHECK(!next_field(&fields, "failed").at);
}

static void check_metered_and_ignored(bytes fields, const kry_packet *packet) {
    const char *name = packet->ignored;
    CHECK(packet->metered.logged_completion_tokens == as_number(field(fields, "logged_tokens"), 10));
    CHECK(packet->metered.confirmed_completion_tokens == as_number(field(fields, "confirmed_tokens"), 10));
    CHECK(packet->metered.has_confirmed_calls == is_text(field(fields, "mode"), "per-request"));
    CHECK(packet->weaknesses.metered_beyond_export == (field(fields, "metered_beyond_export").at != NULL));
    for (uint64_t i = 0; i < packet->ignored_count; i++) {
        CHECK(is_text(next_field(&fields, "ignored"), name));
        while (*name++ != '\0') {}
    }
    CHECK(*name == '\0' && !next_field(&fields, "ignored").at);
}

static void check_unmatched(bytes fields, const kry_unmatched *unmatched) {
    bytes counts = fields;
    for (size_t i = 0; i < unmatched->receipts_len; i++) {
        bytes receipt = next_field(&fields, "unmatched");
        check_word(&receipt, ' ', unmatched->receipts[i].id);
        CHECK(is_text(receipt, unmatched->receipts[i].reason) && unmatched->receipts[i].offset > 0);
    }
    for (size_t i = 0; i < unmatched->by_reason_len; i++) {
        bytes count = next_field(&counts, "unmatched_count");
        check_word(&count, ' ', unmatched->by_reason[i].reason);
        CHECK(as_number(count, 10) == unmatched->by_reason[i].count);
    }
    CHECK(!next_field(&fields, "unmatched").at && !next_field(&counts, "unmatched_count").at);
}

static void check_rules_and_prompt_cache(bytes fields, const kry_packet *packet) {
    bytes saving = field(fields, "prompt_cache_usd");
    CHECK(is_text(field(fields, "rules"), packet->rules));
    CHECK(is_text(field(fields, "matching_basis"), packet->matching_basis));
    CHECK(packet->has_prompt_cache == (saving.at != NULL));
    CHECK(packet->prompt_cache.self_reported_saving_usd == (saving.at ? as_double(saving) : 0));
}

void check_packet(bytes fields, memory work) {
    kry_packet_entry entries[MAX_ENTRIES];
    size_t count = packet_entries(fields, entries), work_len = kry_packet_workspace_size(entries, count);
    int64_t now = (int64_t)as_number(field(fields, "now"), 10);
    kry_packet_options options = {0};
    static kry_packet_fault fault;
    static kry_packet packet;
    kry_report report;
    kry_result result;
    CHECK(work_len <= work.len);
    if (is_text(field(fields, "require"), "none")) options.require = KRY_REQUIRE_SCOPE_NONE;
    if (is_text(field(fields, "require"), "external")) options.require = KRY_REQUIRE_SCOPE_EXTERNAL;
    result =
        kry_verify_packet_with(work.at, work_len, &report, &packet, &fault, NULL, 0, entries, count, now, &options);
    check_report(fields, result, &report);
    CHECK(is_text(field(fields, "entry"), fault.file) && is_text(field(fields, "pointer"), fault.pointer));
    CHECK(result == KRY_VALID || is_text(field(fields, "rules"), fault.rules));
    CHECK((fault.message[0] == '\0') == (result == KRY_VALID));
    CHECK(result == KRY_VALID || (packet.ship_scope == KRY_SCOPE_DO_NOT_SHIP && packet.savings.saved_usd == 0));
    if (field(fields, "ship_scope").at) {
        const kry_packet *figures = result == KRY_VALID ? &packet : &fault.figures;
        check_packet_figures(fields, figures);
        check_metered_and_ignored(fields, figures);
        check_rules_and_prompt_cache(fields, figures);
        check_unmatched(fields, &figures->unmatched);
    }
    if (!field(fields, "require").at) {
        result = kry_verify_packet(work.at, work_len, &report, NULL, NULL, NULL, 0, entries, count, now);
        check_report(fields, result, &report);
    }
}
