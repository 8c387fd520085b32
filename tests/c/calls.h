/* Checks of the calling rules that no case file can express. These run only where there is a C library. */

#ifndef CALLS_H
#define CALLS_H

#include "cases.h"

/* A whole file, by its path from the project's root. The caller frees it. */
bytes read_file(const char *path);

/* Memory that is not initialised. The caller frees it. */
memory allocate(size_t len);

/* Checks that a call was turned away, with this cause. */
#define CHECK_NOT_CHECKED(call, report, cause) \
    CHECK((call) == 0 && (report).verdict == KRY_NOT_CHECKED && (report).reason == (cause))

void check_basic_calls(memory work);
void check_workspace_calls(memory work);
void check_attestation_calls(memory work);
void check_signed_calls(memory work);
void check_key_set_calls(memory work);
void check_packet_calls(memory work);

#endif
