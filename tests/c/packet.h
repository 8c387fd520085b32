/* The entries of a packet case, for the suite, the calling rules and the benchmark. */

#ifndef PACKET_H
#define PACKET_H

#include "cases.h"

#define MAX_ENTRIES 16

/* Returns how many there are. */
size_t packet_entries(bytes fields, kry_packet_entry entries[MAX_ENTRIES]);

#endif
