package kryverify

// #include "kryverify.h"
import "C"

import (
	"bytes"
	"io"
)

// A Proof is a signature file, and whom it must be from. Set exactly one of Signer and Council, and never take it
// from the same source as the signature.
type Proof struct {
	Signature []byte // The JSON that came with the attestation.
	Signer    []byte // The text of a key file: an ML-DSA public key in base64.
	Council   []byte // The JSON of a council's policy.
}

// A SignedAttestation is a valid attestation, and who signed it.
type SignedAttestation struct {
	Attestation
	Signature Authorship
}

// Authorship tells who signed an attestation, and how.
type Authorship struct {
	Scheme        string // Such as "kry-pqc/v2".
	Algorithm     string // Such as "ML-DSA-65".
	MessageSHA256 [32]byte
	Threshold     int      // How many had to sign, which is 1 for one signer.
	CouncilSize   int      // How many could have, which is 1 for one signer.
	Signers       []Signer // All whose signatures hold, in the policy's order.
}

// A Signer is a trusted key whose signature holds.
type Signer struct {
	Fingerprint [8]byte // The start of the key's SHA-256.
	Name        string  // What the policy calls this member, cut to 63 bytes, or "".
}

// VerifySignedAttestation is as [VerifyAttestation], and checks an ML-DSA signature over the exact bytes of json.
//
// Success also shows that the trusted key or council signed this very file. It does not show when, nor that they
// signed no other chain.
func VerifySignedAttestation(json []byte, proof Proof, options *AttestationOptions) (*SignedAttestation, error) {
	return VerifySignedAttestationReader(bytes.NewReader(json), proof, options)
}

// VerifySignedAttestationReader is as [VerifySignedAttestation], and reads as [VerifyAttestationReader] does.
func VerifySignedAttestationReader(r io.Reader, proof Proof, options *AttestationOptions) (*SignedAttestation, error) {
	if isNil(r) {
		return nil, notChecked(ReasonNullPointer, nil)
	}
	stream := newSignedStream(proof, options)
	defer stream.release()
	return stream.verify(r)
}

type signedState struct{ c C.kry_signed_stream }

func newSignedStream(proof Proof, options *AttestationOptions) *stream[SignedAttestation] {
	var loan loan
	defer loan.end()
	cOptions, cProof := options.toC(&loan), lend(&loan, C.kry_signed_proof{
		signature: pin(&loan, at(proof.Signature)), signature_len: size(proof.Signature),
		signer: pin(&loan, at(proof.Signer)), signer_len: size(proof.Signer),
		council: pin(&loan, at(proof.Council)), council_len: size(proof.Council),
	})
	state, work := new(signedState), borrow(C.kry_signed_workspace_size(0, cProof, cOptions))
	C.kry_signed_init(&state.c, work.at(), work.size(), cProof, cOptions)
	return &stream[SignedAttestation]{streamState: state, work: work}
}

func (s *signedState) workspaceWanted(chunk C.size_t) C.size_t {
	return C.kry_signed_workspace_wanted(&s.c, chunk)
}

func (s *signedState) update(work memory, chunk []byte) bool {
	return bool(C.kry_signed_update(&s.c, work.at(), work.size(), at(chunk), size(chunk)))
}

func (s *signedState) final(work memory) (*SignedAttestation, error) {
	var report C.kry_report
	var out C.kry_signed_attestation
	if C.kry_signed_final(&s.c, work.at(), work.size(), &report, &out) != C.KRY_VALID {
		return nil, failure(&report)
	}
	signers := make([]Signer, out.signers_len)
	for i := range signers {
		signers[i] = Signer{[8]byte(bytesOf(out.signers[i].fingerprint[:])), textOf(out.signers[i].name[:])}
	}
	return &SignedAttestation{*attestationOf(&out.attestation), Authorship{
		Scheme:        textOf(out.scheme[:]),
		Algorithm:     textOf(out.alg[:]),
		MessageSHA256: [32]byte(bytesOf(out.message_sha256[:])),
		Threshold:     int(out.threshold),
		CouncilSize:   int(out.council_size),
		Signers:       signers,
	}}, nil
}

func (s *signedState) rewind() bool {
	return bool(C.kry_signed_rewind(&s.c))
}
