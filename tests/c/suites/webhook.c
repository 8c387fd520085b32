#include "../signed.h"
#include "../suites.h"

bool read_delivery(kry_delivery *delivery, bytes fields, memory work, uint32_t lengths[2 * MAX_HEADERS]) {
    bytes url = field(fields, "url"), body = field(fields, "input"), saved = field(fields, "headers"), piece;
    uint8_t *headers = work.at;
    size_t len = 0, pieces = 0;
    kry_report report;

    if (saved.at && !kry_webhook_split_headers(headers, work.len, &report, lengths, saved.at, saved.len)) {
        check_report(fields, 0, &report);
        return false;
    }
    while (saved.at && pieces < 10) len += lengths[pieces++];
    while ((piece = next_field(&fields, pieces % 2 ? "header_value" : "header_name")).at) {
        CHECK(pieces < 2 * MAX_HEADERS && len + piece.len <= work.len);
        lengths[pieces++] = (uint32_t)piece.len;
        for (size_t i = 0; i < piece.len; i++) headers[len++] = piece.at[i];
    }
    *delivery = (kry_delivery){url.at, url.len, headers, len, lengths, pieces / 2, body.at, body.len};
    return true;
}

void check_webhook(bytes fields, memory work) {
    uint32_t lengths[2 * MAX_HEADERS];
    kry_delivery delivery;
    bytes jwks = field(fields, "jwks");
    uint64_t now = as_number(field(fields, "now"), 10);
    kry_webhook event;
    kry_report report;

    if (!read_delivery(&delivery, fields, work, lengths)) return;
    check_report(fields, kry_verify_webhook(&report, &event, &delivery, jwks.at, jwks.len, now), &report);
    if (report.verdict != KRY_VALID) return;

    CHECK(event.created == as_number(field(fields, "created"), 10));
    CHECK(is_string(field(fields, "id"), field(fields, "input"), event.id, work));
}
