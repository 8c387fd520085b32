//! Trying one signature under several keys that have tables, with the part that is the same for all done once.

use super::{Ed25519Key, Equation, strict};
use crate::Reason;
use crate::signature::Signature;
use crate::signature::arithmetic::{digits::Digits, tables::Tables};
use curve25519_dalek::{EdwardsPoint, edwards::CompressedEdwardsY};

/// The equation as `R - S·G = k·(-A)`, of which only the right side depends on the key.
///
/// The strict rules leave R only its one canonical encoding, so comparing points gives what comparing encodings does.
pub struct Search<'a> {
    message: &'a [&'a [u8]],
    signature: &'a Signature,
    /// The left side once it is known. Inside, `None` if R is no point.
    left: Option<Option<EdwardsPoint>>,
}

impl<'a> Search<'a> {
    pub fn new(message: &'a [&'a [u8]], signature: &'a Signature) -> Result<Self, Reason> {
        strict::check_signature(signature).map(|()| Self { message, signature, left: None })
    }

    /// Whether the signature holds under `key`, whose tables these are.
    pub fn holds(&mut self, key: &Ed25519Key, tables: &Tables<'_, Ed25519Key>) -> bool {
        let Equation { r, scalars: [s, k] } = Equation::new(key.as_bytes(), self.message, self.signature);
        let zero = Digits::new([]);
        let left = self
            .left
            .get_or_insert_with(|| Some(CompressedEdwardsY(r).decompress()? - tables.sum(&[s, zero])));
        left.is_some_and(|left| left == tables.sum(&[zero, k]))
    }
}
