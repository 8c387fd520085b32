#include "../signed.h"
#include "../suites.h"

bool read_receipt_checks(receipt_checks *checks, bytes fields, memory work) {
    bytes issuer = field(fields, "issuer"), tok = field(fields, "tok"), policy = field(fields, "policy");
    bytes key = field(fields, "digest_key"), value = field(fields, "value");
    kry_report report;

    if ((key.at && !kry_receipt_dig(&report, checks->dig, key.at, key.len, value.at, value.len)) ||
        (policy.at && !kry_receipt_pol(work.at, work.len, &report, checks->pol, policy.at, policy.len))) {
        check_report(fields, 0, &report);
        return false;
    }
    checks->options = (kry_receipt_options){
        issuer.at, issuer.len, tok.at, tok.len, key.at ? checks->dig : NULL, policy.at ? checks->pol : NULL};
    return true;
}

void check_receipt(bytes fields, memory work) {
    bytes input = field(fields, "input"), jwks = field(fields, "jwks");
    size_t work_len = kry_receipt_workspace_size(input.len);
    receipt_checks checks;
    kry_report report;
    kry_result result;
    kry_span claims;

    if (!read_receipt_checks(&checks, fields, work)) return;
    CHECK(work_len <= work.len);
    result = kry_verify_receipt(work.at, work_len, &report, &claims, input.at, input.len, jwks.at, jwks.len,
                                &checks.options);
    check_report(fields, result, &report);
    CHECK(is_same(field(fields, "claims"), (uint8_t *)work.at + claims.offset, (size_t)claims.len));
}
