//! What is left to check of an Ed25519 signature after hashing.

use crate::signature::Signature;
use crate::signature::arithmetic::digits::Digits;
use curve25519_dalek::Scalar;
use sha2::{Digest, Sha512};

/// The order of the group is just above 2^252.
pub const SCALAR_BITS: usize = 253;

/// R must be the encoding of `S·G + k·(-A)`, where k hashes R, the key A and the message.
pub struct Equation {
    pub r: [u8; 32],
    /// S and k.
    pub scalars: [Digits; 2],
}

impl Equation {
    #[inline(never)]
    pub fn new(key: &[u8; 32], message: &[&[u8]], signature: &Signature) -> Self {
        let signature = ed25519_dalek::Signature::from_bytes(signature);
        let mut hash = Sha512::new();
        [&signature.r_bytes()[..], key].iter().chain(message).for_each(|part| hash.update(part));
        let k = Scalar::from_bytes_mod_order_wide(&hash.finalize().into());
        Self { r: *signature.r_bytes(), scalars: [*signature.s_bytes(), k.to_bytes()].map(Digits::new) }
    }
}
