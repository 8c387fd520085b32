#include "../signed.h"
#include "../suites.h"

bool is_string(bytes text, bytes json, kry_span span, memory work) {
    kry_report report;
    size_t len;
    return kry_json_unescape(work.at, work.len, &report, &len, json.at + span.offset, (size_t)span.len) &&
           is_same(text, work.at, len);
}

void check_nep413(bytes fields, memory work) {
    bytes input = field(fields, "input"), key_text = field(fields, "key"), to = field(fields, "recipient");
    bytes message = field(fields, "message"), url = field(fields, "callback_url");
    bytes asked = field(fields, "asked_message"), asked_url = field(fields, "asked_callback_url");
    const kry_nep413_challenge challenge = {
        to.at, to.len, asked.at, asked.len, field(fields, "nonce").at, asked_url.at, asked_url.len};
    kry_nep413 out;
    kry_report report;
    kry_result result;
    uint8_t key[32];

    CHECK(kry_ed25519_decode_key(&report, key, key_text.at, key_text.len));
    if (!asked.at && !asked_url.at) {
        result = kry_verify_nep413_json(&report, &out, input.at, input.len, key, to.at, to.len, challenge.nonce);
        check_report(fields, result, &report);
    }
    result = kry_verify_nep413_reply(&report, &out, input.at, input.len, key, &challenge);
    check_report(fields, result, &report);
    if (result != KRY_VALID) return;

    CHECK(out.message.len ? is_string(message, input, out.message, work) : asked.at != NULL);
    CHECK(out.callback_url.len ? is_string(url, input, out.callback_url, work) : !url.at == !asked_url.at);
    check_unchecked(fields, out.unchecked);
    CHECK(is_same(field(fields, "signed_nonce"), out.nonce, sizeof out.nonce));
    CHECK(kry_verify_nep413(&report, message.at, message.len, out.nonce, to.at, to.len, url.at, url.len,
                            field(fields, "signature").at, key) == KRY_VALID);
}
