#include "../suites.h"

void check_receipt(bytes fields, memory work) {
    bytes input = field(fields, "input"), jwks = field(fields, "jwks"), issuer = field(fields, "issuer");
    bytes tok = field(fields, "tok"), key = field(fields, "digest_key"), value = field(fields, "value");
    bytes policy = field(fields, "policy");
    uint8_t dig[KRY_RECEIPT_DIG_LEN], pol[KRY_RECEIPT_POL_LEN];
    kry_receipt_options options = {issuer.at, issuer.len, tok.at, tok.len, key.at ? dig : NULL, policy.at ? pol : NULL};
    size_t work_len = kry_receipt_workspace_size(input.len);
    kry_report report;
    kry_result result;
    kry_span claims;

    if ((key.at && !kry_receipt_dig(&report, dig, key.at, key.len, value.at, value.len)) ||
        (policy.at && !kry_receipt_pol(work.at, work.len, &report, pol, policy.at, policy.len))) {
        check_report(fields, 0, &report);
        return;
    }
    CHECK(work_len <= work.len);
    result = kry_verify_receipt(work.at, work_len, &report, &claims, input.at, input.len, jwks.at, jwks.len, &options);
    check_report(fields, result, &report);
    CHECK(is_same(field(fields, "claims"), (uint8_t *)work.at + claims.offset, (size_t)claims.len));
}
