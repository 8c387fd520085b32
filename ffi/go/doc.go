// Package kryverify verifies receipts from AI agents and notaries, offline. It calls libkryverify through cgo.
//
// What the caller trusts decides where to start:
//
//   - KRY attestations: [VerifyAttestation] and [VerifyAttestationReader].
//   - KRY savings packets: [VerifyPacketDir] and [VerifyPacket].
//   - AOTrust PDRs and NEP-413 wallet messages: a [Key].
//   - ckrets receipts and webhooks: a [JWKS].
//   - Merkle proofs: a [MerkleTree].
//
// A nil error means VALID, and nothing else does. Any other verdict is an [*Error], which [errors.Is] matches with
// one of [ErrInvalid], [ErrParse] and [ErrNotChecked], and with its [Reason].
//
// Everything is safe for concurrent use. No call changes an argument or keeps one, and no result shares memory
// with one. Text is UTF-8. Options may be nil. Any other nil, and any zero value, gives an error and no panic.
//
// A release's module holds its libraries. From a checkout, the linker needs libkryverify.a beside these files, where
// `make go` puts it, or installed.
package kryverify
