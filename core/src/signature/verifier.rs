//! What the two signature schemes have in common.

use super::arithmetic::{curve::Curve, tables::Tables};
use crate::{Failure, Reason};

/// R and S for Ed25519, r and s for ES256.
pub type Signature = [u8; 64];

/// Checks signatures under a key of type `K`: the key itself, or its [`Prepared`](super::Prepared) form.
pub trait Verifier<K>: Sealed {
    /// The public key.
    fn key(&self) -> &K;

    /// Checks a signature over the concatenation of `message`'s parts.
    fn verify(&self, message: &[&[u8]], signature: &Signature) -> Result<(), Failure>;
}

/// A key that can be [`Prepared`](super::Prepared): an Ed25519 key or an ES256 key.
pub trait Key: Verifier<Self> + Scheme + Copy + Eq {}

/// Not exported, so no other crate can write a verifier, which could make any record pass for verified.
pub trait Sealed {}

/// A check under a prepared key, in two steps so that a batch can take the second for many records at once.
pub trait Scheme: Curve {
    /// Whether the firmware's hook checks signatures. It then checks all of them, and tables go unused.
    const IS_HOOKED: bool = false;

    /// What is left to check of a message and its signature after hashing.
    type Equation;

    /// Hashes the message, and refuses a signature that could hold for no message.
    fn equation(&self, message: &[&[u8]], signature: &Signature) -> Result<Self::Equation, Failure>;

    /// Whether one equation holds.
    fn holds(&self, tables: &Tables<'_, Self>, equation: &Self::Equation) -> bool;

    /// Writes whether each equation of one batch holds. They share field inversions.
    fn each_holds(&self, tables: &Tables<'_, Self>, equations: &[Self::Equation], holds: &mut [bool]);
}

pub fn mismatch_unless(holds: bool) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(Reason::SignatureMismatch.into()) }
}
