//go:build !arm && !mips && !mipsle

package kryverify

// These let a call's arguments stay on the stack. On 32-bit Arm and MIPS they must not: there only the heap aligns a
// struct to the 8 bytes that C requires.

/*
#cgo noescape kry_attestation_final
#cgo nocallback kry_attestation_final
#cgo noescape kry_attestation_init
#cgo nocallback kry_attestation_init
#cgo noescape kry_attestation_rewind
#cgo nocallback kry_attestation_rewind
#cgo noescape kry_attestation_update
#cgo nocallback kry_attestation_update
#cgo noescape kry_attestation_workspace_size
#cgo nocallback kry_attestation_workspace_size
#cgo noescape kry_attestation_workspace_wanted
#cgo nocallback kry_attestation_workspace_wanted
#cgo noescape kry_canonical_workspace_size
#cgo nocallback kry_canonical_workspace_size
#cgo noescape kry_canonicalize
#cgo nocallback kry_canonicalize
#cgo noescape kry_claim_status_name
#cgo nocallback kry_claim_status_name
#cgo noescape kry_commit
#cgo nocallback kry_commit
#cgo noescape kry_ed25519_decode_key
#cgo nocallback kry_ed25519_decode_key
#cgo noescape kry_ed25519_prepare
#cgo nocallback kry_ed25519_prepare
#cgo noescape kry_ed25519_prepared_size
#cgo nocallback kry_ed25519_prepared_size
#cgo noescape kry_es256_prepare
#cgo nocallback kry_es256_prepare
#cgo noescape kry_es256_prepared_size
#cgo nocallback kry_es256_prepared_size
#cgo noescape kry_json_member
#cgo nocallback kry_json_member
#cgo noescape kry_json_unescape
#cgo nocallback kry_json_unescape
#cgo noescape kry_packet_read_limits
#cgo nocallback kry_packet_read_limits
#cgo noescape kry_packet_workspace_size
#cgo nocallback kry_packet_workspace_size
#cgo noescape kry_pdr_decode
#cgo nocallback kry_pdr_decode
#cgo noescape kry_pdr_parse_unverified
#cgo nocallback kry_pdr_parse_unverified
#cgo noescape kry_pdr_payment_name
#cgo nocallback kry_pdr_payment_name
#cgo noescape kry_reason_name
#cgo nocallback kry_reason_name
#cgo noescape kry_reason_sentence
#cgo nocallback kry_reason_sentence
#cgo noescape kry_receipt_dig
#cgo nocallback kry_receipt_dig
#cgo noescape kry_receipt_pol
#cgo nocallback kry_receipt_pol
#cgo noescape kry_receipt_prepare
#cgo nocallback kry_receipt_prepare
#cgo noescape kry_receipt_workspace_size
#cgo nocallback kry_receipt_workspace_size
#cgo noescape kry_ship_scope_name
#cgo nocallback kry_ship_scope_name
#cgo noescape kry_verdict_name
#cgo nocallback kry_verdict_name
#cgo noescape kry_verify_attestation
#cgo nocallback kry_verify_attestation
#cgo noescape kry_verify_merkle
#cgo nocallback kry_verify_merkle
#cgo noescape kry_verify_merkle_json
#cgo nocallback kry_verify_merkle_json
#cgo noescape kry_verify_nep413
#cgo nocallback kry_verify_nep413
#cgo noescape kry_verify_nep413_batch
#cgo nocallback kry_verify_nep413_batch
#cgo noescape kry_verify_nep413_json
#cgo nocallback kry_verify_nep413_json
#cgo noescape kry_verify_nep413_prepared
#cgo nocallback kry_verify_nep413_prepared
#cgo noescape kry_verify_packet
#cgo nocallback kry_verify_packet
#cgo noescape kry_verify_pdr
#cgo nocallback kry_verify_pdr
#cgo noescape kry_verify_pdr_batch
#cgo nocallback kry_verify_pdr_batch
#cgo noescape kry_verify_pdr_envelope
#cgo nocallback kry_verify_pdr_envelope
#cgo noescape kry_verify_pdr_prepared
#cgo nocallback kry_verify_pdr_prepared
#cgo noescape kry_verify_receipt
#cgo nocallback kry_verify_receipt
#cgo noescape kry_verify_receipt_batch
#cgo nocallback kry_verify_receipt_batch
#cgo noescape kry_verify_receipt_prepared
#cgo nocallback kry_verify_receipt_prepared
#cgo noescape kry_verify_webhook
#cgo nocallback kry_verify_webhook
#cgo noescape kry_verify_webhook_prepared
#cgo nocallback kry_verify_webhook_prepared
#cgo noescape kry_version
#cgo nocallback kry_version
*/
import "C"
