#include "screen.h"

#include "board/board.h"

static void show_count(const char *label, uint64_t count) {
    board_print(label);
    board_print_number(count);
}

/* The library's KRY are rounded to four places and never negative, but they can be of any size. */
static void show_kry(const char *label, double kry) {
    uint64_t units;
    board_print(label);
    if (kry >= 1e11) {
        board_print("over 99999999999");
        return;
    }
    units = (uint64_t)(kry * 10000 + 0.5);
    board_print_number(units / 10000);
    board_print(".");
    for (uint32_t place = 1000; place > 0; place /= 10) board_print_number(units / place % 10);
}

/* A VALID means little unless the user also learns what it leaves open. */
static void show_unchecked(kry_unchecked unchecked) {
    for (kry_unchecked flag = 1; flag != 0; flag <<= 1) {
        if (unchecked & flag) {
            board_print("  note: ");
            board_print(kry_unchecked_sentence(flag));
            board_print("\n");
        }
    }
}

static void show_totals(const char *label, kry_profile profile, const kry_at_anchor *totals) {
    show_count(label, totals->links);
    if (profile == KRY_PROFILE_SAVINGS) {
        show_kry(" links, KRY ", totals->total_kry);
        show_kry(", claiming evidence ", totals->anchored_kry);
    } else {
        show_count(" actions, claiming a witness ", totals->anchored_actions);
    }
    board_print("\n");
}

void show_refusal(const kry_report *report) {
    board_print(kry_verdict_name(report->verdict));
    board_print(": ");
    board_print(kry_reason_name(report->reason));
    board_print("\n");
}

/* Anyone can append links to a chain, so the figures that the anchor covers come first. */
void show_attestation(const kry_attestation *attestation) {
    const kry_at_anchor whole = {.links = attestation->links,
                                 .total_kry = attestation->total_kry,
                                 .anchored_kry = attestation->anchored_kry,
                                 .anchored_actions = attestation->anchored_actions};
    board_print("VALID\n");
    show_totals("  under the anchor: ", attestation->profile, &attestation->at_anchor);
    show_totals("  whole chain: ", attestation->profile, &whole);
    if (attestation->repeated_key) board_print("  note: A key is repeated, so another reader may show other values\n");
    show_unchecked(attestation->unchecked);
}

void show_pdr(const kry_pdr *pdr) {
    show_count("VALID\n  notarised at: ", pdr->timestamp);
    board_print("\n");
    show_unchecked(pdr->unchecked);
}

void show_receipt(uint64_t claims_len, kry_unchecked unchecked) {
    show_count("VALID\n  bytes of claims: ", claims_len);
    board_print("\n");
    show_unchecked(unchecked);
}
