/* One check for each file of vectors/cases. Like the reader, they need no C library. */

#ifndef SUITES_H
#define SUITES_H

#include "cases.h"

case_check check_attestation;
case_check check_canon;

#endif
