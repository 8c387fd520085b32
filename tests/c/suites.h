/* One check for each file of vectors/cases. Like the reader, they need no C library. */

#ifndef SUITES_H
#define SUITES_H

#include "cases.h"

case_check check_attestation;
case_check check_registry;
case_check check_canon;
case_check check_pdr;
case_check check_envelope;
case_check check_nep413;
case_check check_merkle;
case_check check_receipt;
case_check check_webhook;
case_check check_packet;

/* Only for hosts. The boards run the checks that are declared without `extern`. */
extern case_check check_authorship;

#endif
