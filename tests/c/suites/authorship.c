#include "../suites.h"

#define PIECE_BYTES 255

static void check_outcome(bytes fields, kry_result result, const kry_report *report, const kry_signed_attestation *out) {
    bytes fingerprints = fields, names = fields;
    check_report(fields, result, report);
    check_unchecked(fields, out->attestation.unchecked);
    for (uint32_t i = 0; i < out->signers_len; i++) {
        const kry_signer *signer = &out->signers[i];
        CHECK(is_hex_of(next_field(&fingerprints, "fingerprint"), signer->fingerprint, sizeof signer->fingerprint));
        CHECK(is_text(next_field(&names, "name"), signer->name));
    }
    CHECK(!next_field(&fingerprints, "fingerprint").at);
    if (result != KRY_VALID) return;

    CHECK(out->attestation.links == 1);
    CHECK(is_text(field(fields, "scheme"), out->scheme) && is_text(field(fields, "alg"), out->alg));
    CHECK(out->threshold == as_number(field(fields, "threshold"), 10));
    CHECK(out->council_size == as_number(field(fields, "council_size"), 10));
}

void check_authorship(bytes fields, memory work) {
    bytes input = field(fields, "input"), signature = field(fields, "signature");
    bytes signer = field(fields, "signer"), council = field(fields, "council");
    kry_signed_proof proof = {signature.at, signature.len, signer.at, signer.len, council.at, council.len};
    size_t size = kry_signed_workspace_size(input.len, &proof, NULL);
    kry_signed_attestation out;
    kry_signed_stream stream;
    kry_report report;
    kry_result result;

    CHECK(size <= work.len);
    result = kry_verify_signed_attestation(work.at, size, &report, &out, input.at, input.len, &proof, NULL);
    check_outcome(fields, result, &report, &out);

    kry_signed_init(&stream, work.at, kry_signed_workspace_size(0, &proof, NULL), &proof, NULL);
    do {
        for (size_t at = 0; at < input.len; at += PIECE_BYTES) {
            size_t len = input.len - at < PIECE_BYTES ? input.len - at : PIECE_BYTES;
            CHECK(kry_signed_workspace_wanted(&stream, len) <= work.len);
            if (!kry_signed_update(&stream, work.at, work.len, input.at + at, len)) break;
        }
        result = kry_signed_final(&stream, work.at, work.len, &report, &out);
    } while (kry_signed_rewind(&stream));
    check_outcome(fields, result, &report, &out);

    /* Both a key and a policy, and then neither. */
    proof.signer = proof.council = signature.at;
    proof.signer_len = proof.council_len = signature.len;
    for (int round = 0; round < 2; round++) {
        CHECK(kry_verify_signed_attestation(work.at, size, &report, &out, input.at, input.len, &proof, NULL) == 0);
        CHECK(report.reason == KRY_REASON_BAD_ARGUMENT);
        proof = (kry_signed_proof){signature.at, signature.len, NULL, 0, NULL, 0};
    }
}
