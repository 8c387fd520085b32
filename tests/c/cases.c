#include "cases.h"

bytes current_case;

static bytes take(bytes *rest, size_t len) {
    bytes taken = {rest->at, len};
    CHECK(len < rest->len);
    rest->at += len + 1; /* The space or line feed after it. */
    rest->len -= len + 1;
    return taken;
}

static bytes take_word(bytes *rest) {
    size_t len = 0;
    while (len < rest->len && rest->at[len] != ' ') len++;
    return take(rest, len);
}

static bytes take_value(bytes *rest) { return take(rest, (size_t)as_number(take_word(rest), 10)); }

size_t run_cases(bytes file, case_check *check, memory work) {
    size_t count = 0;
    for (; file.len > 0; count++) {
        bytes fields = file;
        while (file.at[0] != '\n') {
            take_word(&file);
            take_value(&file);
        }
        fields.len -= file.len;
        take(&file, 0);
        current_case = field(fields, "case");
        check(fields, work);
    }
    current_case.len = 0;
    CHECK(count > 0);
    return count;
}

bytes next_field(bytes *fields, const char *name) {
    const bytes absent = {NULL, 0};
    while (fields->len > 0) {
        bool is_wanted = is_text(take_word(fields), name);
        bytes value = take_value(fields);
        if (is_wanted) return value;
    }
    return absent;
}

bytes field(bytes fields, const char *name) { return next_field(&fields, name); }

bool is_text(bytes value, const char *text) {
    size_t same = 0;
    while (same < value.len && text[same] != '\0' && value.at[same] == (uint8_t)text[same]) same++;
    return same == value.len && text[same] == '\0';
}

bool is_same(bytes value, const void *other, size_t other_len) {
    size_t same = 0;
    if (value.len != other_len) return false;
    while (same < other_len && value.at[same] == ((const uint8_t *)other)[same]) same++;
    return same == other_len;
}

bool is_hex_of(bytes digits, const uint8_t *raw, size_t raw_len) {
    if (digits.len != 2 * raw_len) return false;
    for (size_t i = 0; i < raw_len; i++) {
        bytes pair = {digits.at + 2 * i, 2};
        if (as_number(pair, 16) != raw[i]) return false;
    }
    return true;
}

uint64_t as_number(bytes digits, unsigned base) {
    uint64_t number = 0;
    CHECK(digits.len > 0);
    for (size_t i = 0; i < digits.len; i++) {
        unsigned digit = digits.at[i];
        number = number * base + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
    }
    return number;
}

double as_double(bytes digits) {
    union {
        uint64_t bits;
        double value;
    } number;
    number.bits = as_number(digits, 16);
    return number.value;
}

void check_report(bytes fields, kry_result result, const kry_report *report) {
    CHECK(is_text(field(fields, "reason"), kry_reason_name(report->reason)));
    CHECK(is_text(field(fields, "verdict"), kry_verdict_name(report->verdict)));
    CHECK(result == (report->verdict == KRY_VALID ? KRY_VALID : 0));
}

void check_unchecked(bytes fields, kry_unchecked flags) {
    for (kry_unchecked flag = 1; flag != 0; flag <<= 1) {
        if (flags & flag) CHECK(is_text(next_field(&fields, "unchecked"), kry_unchecked_name(flag)));
    }
    CHECK(!next_field(&fields, "unchecked").at);
}
