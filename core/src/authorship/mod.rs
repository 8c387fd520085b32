//! Signed KRY attestations: ML-DSA (FIPS 204) over an attestation's exact bytes, by one signer or by a council.
//!
//! VALID shows that the attestation is valid, and that the key or the council that the caller trusts signed these very
//! bytes. It does not show when, nor that the signer signed no other chain.
//!
//! This is for hosts: a call takes up to [`MAX_STACK`] bytes of stack, and bare-metal builds leave it out. A program with
//! a heap need not think of workspaces: see `host::verify_signed`.
//!
//! ```
//! use kryverify::authorship::{self, Proof, Trusted};
//!
//! let document = include_bytes!("../../../examples/records/savings.json");
//! let proof = Proof {
//!     signature: include_bytes!("../../../examples/records/savings.sig.json"),
//!     trusted: Trusted::Signer(include_bytes!("../../../examples/records/signer.pub")),
//! };
//! let signed = authorship::verify(document, &proof, &Default::default(), &mut vec![0; 1 << 16])?;
//! assert_eq!((signed.attestation().links, signed.authorship().signers.len()), (8, 1));
//! # Ok::<(), kryverify::Failure>(())
//! ```
//!
//! `trusted` reads the caller's key or policy, and `signature_file` holds the signature file against that. `stream`
//! runs them beside the attestation's own stream, and `ml_dsa` is the only user of the crate.

mod figures;
mod ml_dsa;
mod signature_file;
mod stream;
mod trusted;

pub use figures::{Authorship, MAX_NAME_BYTES, MAX_SIGNERS, Scheme, Signed, Signer};
pub use ml_dsa::{Algorithm, MAX_STACK};
pub use stream::{MAX_PROOF_BYTES, Proof, Stream, verify};
pub use trusted::Trusted;
