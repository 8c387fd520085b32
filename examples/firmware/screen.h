/* What the user sees. Each line comes from what the library derived, and none from the host's own claims. */

#ifndef SCREEN_H
#define SCREEN_H

#include <kryverify.h>

void show_refusal(const kry_report *report);
void show_attestation(const kry_attestation *attestation);
void show_pdr(const kry_pdr *pdr);
void show_receipt(uint64_t claims_len, kry_unchecked unchecked);

#endif
