/* A signed record's case as the C ABI takes it. The suites and the checks of prepared keys share these. */

#ifndef SIGNED_H
#define SIGNED_H

#include "cases.h"

#define MAX_HEADERS 8

kry_pdr_options pdr_options(bytes fields);

typedef struct {
    kry_receipt_options options;
    bytes token;
    uint8_t dig[KRY_RECEIPT_DIG_LEN], pol[KRY_RECEIPT_POL_LEN];
} receipt_checks;

/* Returns false if the case rightly ends here, at a bad digest key, policy or spelling. Otherwise the token is at the
 * end of `work`, which is shortened to leave it out. */
bool read_receipt_checks(receipt_checks *checks, bytes fields, memory *work);

/* The delivery's headers are copied to `work`. Returns false if the case rightly ends here, at its saved headers. */
bool read_delivery(kry_delivery *delivery, bytes fields, memory work, uint32_t lengths[2 * MAX_HEADERS]);

/* Whether the JSON string at this span of `json` stands for `text`. */
bool is_string(bytes text, bytes json, kry_span span, memory work);

#endif
