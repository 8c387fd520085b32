#include "../signed.h"
#include "../suites.h"

kry_pdr_options pdr_options(bytes fields) {
    bytes issuer = field(fields, "issuer"), subject = field(fields, "subject"), lock = field(fields, "escrow_lock");
    return (kry_pdr_options){
        .issuer = issuer.at,
        .issuer_len = issuer.len,
        .subject = subject.at,
        .subject_len = subject.len,
        .work_hash = field(fields, "work_hash").at,
        .agent_signature = field(fields, "agent_signature").at,
        .agent_key = field(fields, "agent_key").at,
        .escrow_lock = lock.at,
        .escrow_lock_len = lock.len,
        .payment_types = field(fields, "payment_types").at,
        .payment_types_len = field(fields, "payment_types").len,
    };
}

void check_pdr(bytes fields, memory work) {
    bytes input = field(fields, "input"), key = field(fields, "key"), hash = field(fields, "payload_hash");
    bytes other_key = field(fields, "other_key");
    kry_pdr_options options = pdr_options(fields);
    kry_pdr_bytes record, from_digits;
    bool has_digits;
    kry_report report;
    kry_pdr pdr;
    (void)work;

    has_digits = kry_pdr_decode_digits(&report, &from_digits, input.at, input.len);
    CHECK(has_digits || !(is_text(current_case, "hex") || is_text(current_case, "wrapped base64")));
    if (!kry_pdr_decode(&report, &record, input.at, input.len)) {
        CHECK(!has_digits);
        check_report(fields, 0, &report);
        return;
    }
    CHECK(report.verdict == KRY_NOT_CHECKED);
    CHECK(!has_digits || is_same((bytes){from_digits.bytes, from_digits.len}, record.bytes, record.len));
    if (other_key.at) {
        uint8_t keys[64];
        for (size_t i = 0; i < sizeof keys; i++) keys[i] = i < 32 ? other_key.at[i] : key.at[i - 32];
        check_report(fields, kry_verify_pdr_any(&report, &pdr, record.bytes, record.len, keys, 2, &options), &report);
    } else {
        check_report(fields, kry_verify_pdr(&report, &pdr, record.bytes, record.len, key.at, &options), &report);
    }
    if (report.verdict != KRY_VALID) {
        CHECK(pdr.version == 0);
        return;
    }
    CHECK(pdr.version == as_number(field(fields, "version"), 10));
    CHECK(pdr.payment_type == as_number(field(fields, "payment_type"), 10));
    CHECK(pdr.timestamp == as_number(field(fields, "timestamp"), 10));
    check_unchecked(fields, pdr.unchecked);
    CHECK(is_same(key, pdr.key, sizeof pdr.key));
    CHECK(!hash.at || is_same(hash, pdr.payload_hash, sizeof pdr.payload_hash));
}

void check_envelope(bytes fields, memory work) {
    bytes input = field(fields, "input"), signature = field(fields, "signature"), key = field(fields, "key");
    kry_report report;
    (void)work;
    check_report(fields, kry_verify_pdr_envelope(&report, input.at, input.len, signature.at, key.at), &report);
}
