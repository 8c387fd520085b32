#include "../signed.h"
#include "../suites.h"

bool read_receipt_checks(receipt_checks *checks, bytes fields, memory *work) {
    bytes issuer = field(fields, "issuer"), tok = field(fields, "tok"), policy = field(fields, "policy");
    bytes key = field(fields, "digest_key"), value = field(fields, "value");
    bytes input = field(fields, "input"), typ = field(fields, "typ");
    uint8_t *token;
    kry_report report;

    CHECK(input.len <= work->len);
    work->len -= input.len;
    checks->token.at = token = (uint8_t *)work->at + work->len;
    if ((key.at && !kry_receipt_dig(&report, checks->dig, key.at, key.len, value.at, value.len)) ||
        (policy.at && !kry_receipt_pol(work->at, work->len, &report, checks->pol, policy.at, policy.len)) ||
        !kry_receipt_decode(token, input.len, &report, &checks->token.len, input.at, input.len)) {
        check_report(fields, 0, &report);
        return false;
    }
    checks->options = (kry_receipt_options){issuer.at, issuer.len, tok.at, tok.len, key.at ? checks->dig : NULL,
                                            policy.at ? checks->pol : NULL, typ.at, typ.len};
    return true;
}

void check_receipt(bytes fields, memory work) {
    bytes jwks = field(fields, "jwks");
    size_t work_len;
    receipt_checks checks;
    kry_report report;
    kry_result result;
    kry_span claims, kid;

    if (!read_receipt_checks(&checks, fields, &work)) return;
    work_len = kry_receipt_workspace_size(checks.token.len);
    CHECK(work_len <= work.len);
    result = kry_verify_receipt(work.at, work_len, &report, &claims, checks.token.at, checks.token.len, jwks.at,
                                jwks.len, &checks.options);
    check_report(fields, result, &report);
    if (result == KRY_VALID) check_unchecked(fields, kry_receipt_unchecked(&checks.options));
    CHECK(is_same(field(fields, "claims"), (uint8_t *)work.at + claims.offset, (size_t)claims.len));
    if (result != KRY_VALID) return;

    CHECK(kry_receipt_kid(work.at, work_len, &report, &kid, checks.token.at, checks.token.len));
    CHECK(is_text((bytes){(uint8_t *)work.at + kid.offset, (size_t)kid.len}, "\"key-5\""));
}
