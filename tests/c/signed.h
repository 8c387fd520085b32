/* A signed record's case as the C ABI takes it. The suites and the checks of prepared keys share these. */

#ifndef SIGNED_H
#define SIGNED_H

#include "cases.h"

#define MAX_HEADERS 8

kry_pdr_options pdr_options(bytes fields);

/* The delivery's headers are copied to `work`. */
kry_delivery webhook_delivery(bytes fields, memory work, uint32_t lengths[2 * MAX_HEADERS]);

/* Whether the JSON string at this span of `json` stands for `text`. */
bool is_string(bytes text, bytes json, kry_span span, memory work);

#endif
