/* Reads vectors/cases where they lie. Needs no C library, so the firmware runs the same suites. */

#ifndef CASES_H
#define CASES_H

#include <kryverify.h>

/* Some bytes. `at` is NULL for a field that is absent. */
typedef struct {
    const uint8_t *at;
    size_t len;
} bytes;

/* Scratch memory that the program lends to a suite, aligned to 8 bytes. */
typedef struct {
    void *at;
    size_t len;
} memory;

/* Runs one case, given as the bytes of its fields. */
typedef void case_check(bytes fields, memory work);

/* The program supplies this. It must not return. */
void fail(const char *file, int line, const char *condition);
#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))

/* The name of the case that is running, for `fail` to print. */
extern bytes current_case;

/* Runs every case of a file, and returns how many there were. */
size_t run_cases(bytes file, case_check *check, memory work);

/* The next field of this name. Leaves `fields` after it, for a name that repeats. */
bytes next_field(bytes *fields, const char *name);
bytes field(bytes fields, const char *name);

bool is_text(bytes value, const char *text);
bool is_same(bytes value, const void *other, size_t other_len);
bool is_hex_of(bytes digits, const uint8_t *raw, size_t raw_len);
uint64_t as_number(bytes digits, unsigned base);
double as_double(bytes digits);

/* Checks the result, the verdict and the reason against the case. */
void check_report(bytes fields, kry_result result, const kry_report *report);

/* Checks the flags against the case's `unchecked` fields, each of which is one name. */
void check_unchecked(bytes fields, kry_unchecked flags);

#endif
