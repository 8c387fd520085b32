/* The size of each struct in the header. It is only compiled, for 32 and 64 bits and both sizes of enum.
 *
 * With -Wpadded no struct can have a gap, so each member lies where Rust's repr(C) puts it under any alignment.
 */

#include <kryverify.h>

#define SIZE(type, pointers, other_bytes) \
    _Static_assert(sizeof(type) == (pointers) * sizeof(void *) + (other_bytes), #type " changed its size")

SIZE(kry_verdict, 0, 4);
SIZE(kry_reason, 0, 4);
SIZE(kry_result, 0, 4);
SIZE(kry_profile, 0, 4);
SIZE(kry_key_use, 0, 4);
SIZE(kry_report, 0, 96);
SIZE(kry_span, 0, 16);
SIZE(kry_json_scanner, 0, 96);

SIZE(kry_attestation, 0, 240);
SIZE(kry_attestation_options, 4, 8);
SIZE(kry_attestation_stream, 0, 1024);

SIZE(kry_signed_proof, 6, 0);
SIZE(kry_signed_attestation, 0, 4928);
SIZE(kry_signed_stream, 0, 16384);
SIZE(kry_registry_options, 4, 0);
SIZE(kry_registry, 0, 72);
SIZE(kry_registry_stream, 0, 256);
SIZE(kry_offer, 0, 24);

SIZE(kry_pdr, 0, 344);
SIZE(kry_pdr_bytes, 0, 240);
SIZE(kry_pdr_unverified, 0, 344);
SIZE(kry_pdr_options, 11, 0);
SIZE(kry_nep413, 0, 72);
SIZE(kry_nep413_challenge, 7, 0);
SIZE(kry_merkle_leaf, 0, 40);
SIZE(kry_receipt_options, 8, 0);
SIZE(kry_webhook, 0, 24);
SIZE(kry_delivery, 8, 0);

SIZE(kry_entry_kind, 0, 4);
SIZE(kry_packet_entry, 4, 8);
SIZE(kry_packet_options, 0, 8);
SIZE(kry_packet, 0, 12264);
SIZE(kry_packet_fault, 0, 14328);
