//! Ed25519, accepting exactly what `ed25519-dalek`'s `verify_strict` accepts.

#[cfg(all(feature = "hook-ed25519", not(feature = "ignore-hooks")))]
mod by_hook;
#[cfg(not(all(feature = "hook-ed25519", not(feature = "ignore-hooks"))))]
mod by_software;
mod equation;
#[cfg(all(feature = "pdr", not(target_os = "none")))]
mod search;
mod strict;

#[cfg(all(feature = "pdr", not(target_os = "none")))]
pub(super) use search::Search;

use super::arithmetic::{
    curve::{Curve, Slot},
    multiples,
    tables::Tables,
};
use super::verifier::{Key, Scheme, Sealed, Signature, Verifier};
use crate::{Failure, Reason};
#[cfg(all(feature = "hook-ed25519", not(feature = "ignore-hooks")))]
use by_hook::{IS_HOOKED, PublicKey};
#[cfg(not(all(feature = "hook-ed25519", not(feature = "ignore-hooks"))))]
use by_software::{IS_HOOKED, PublicKey};
use core::str::FromStr;
use curve25519_dalek::{EdwardsPoint, constants::ED25519_BASEPOINT_POINT};
use equation::{Equation, SCALAR_BITS};

/// Points that share one inversion when they are compressed.
const COMPRESSED_TOGETHER: usize = 32;

/// An Ed25519 public key that is not of small order, and is on the curve unless a hook is left to say so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ed25519Key(PublicKey);

impl Ed25519Key {
    /// Reads a key's 32 bytes.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Failure> {
        strict::check_key(bytes)?;
        PublicKey::from_bytes(bytes).map(Self).ok_or(Reason::KeyOffCurve.into())
    }

    /// Decodes a key as people type it: 64 hex digits with or without `0x`, or base58 with or without NEAR's
    /// `ed25519:`. White space may stand around it. Any other `type:` gives [`Reason::UnsupportedKeyType`].
    pub fn decode(text: &[u8]) -> Result<[u8; 32], Failure> {
        Self::decode_exact(crate::saved::trim(text))
    }

    /// As [`Self::decode`], with no white space allowed: for a key that a record names.
    pub(crate) fn decode_exact(text: &[u8]) -> Result<[u8; 32], Failure> {
        let mut bytes = [0; 32];
        let decoded = match text.strip_prefix(b"ed25519:") {
            Some(base58) => decode_base58(base58, &mut bytes),
            None if text.contains(&b':') => return Err(Reason::UnsupportedKeyType.into()),
            None => match text.strip_prefix(b"0x") {
                // Hex that was cut short can be valid base58, and must not be taken for some other key.
                None if !text.iter().all(u8::is_ascii_hexdigit) => decode_base58(text, &mut bytes),
                digits => hex::decode_to_slice(digits.unwrap_or(text), &mut bytes).is_ok(),
            },
        };
        if decoded { Ok(bytes) } else { Err(Reason::BadKeyText.into()) }
    }

    /// The key's 32 bytes.
    pub fn as_bytes(&self) -> &[u8; 32] {
        self.0.as_bytes()
    }
}

/// Whether `text` is base58 for exactly `bytes.len()` bytes. The decoder stops once they overflow.
pub(crate) fn decode_base58(text: &[u8], bytes: &mut [u8]) -> bool {
    bs58::decode(text).onto(&mut *bytes) == Ok(bytes.len())
}

impl FromStr for Ed25519Key {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        Self::from_bytes(&Self::decode(text.as_bytes())?)
    }
}

impl Key for Ed25519Key {}
impl Sealed for Ed25519Key {}

impl Verifier<Self> for Ed25519Key {
    fn key(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn verify(&self, message: &[&[u8]], signature: &Signature) -> Result<(), Failure> {
        strict::check_signature(signature)?;
        Ok(self.0.verify(message, signature)?)
    }
}

impl Scheme for Ed25519Key {
    const IS_HOOKED: bool = IS_HOOKED;
    type Equation = Equation;

    fn equation(&self, message: &[&[u8]], signature: &Signature) -> Result<Equation, Failure> {
        strict::check_signature(signature)?;
        Ok(Equation::new(self.as_bytes(), message, signature))
    }

    fn holds(&self, tables: &Tables<'_, Self>, equation: &Equation) -> bool {
        tables.sum(&equation.scalars).compress().0 == equation.r
    }

    fn each_holds(&self, tables: &Tables<'_, Self>, equations: &[Equation], holds: &mut [bool]) {
        let groups = equations.chunks(COMPRESSED_TOGETHER).zip(holds.chunks_mut(COMPRESSED_TOGETHER));
        for (equations, holds) in groups {
            let mut sums = [EdwardsPoint::default(); COMPRESSED_TOGETHER];
            sums.iter_mut().zip(equations).for_each(|(sum, equation)| *sum = tables.sum(&equation.scalars));
            let encodings = EdwardsPoint::compress_batch(&sums);
            for ((holds, equation), encoding) in holds.iter_mut().zip(equations).zip(encodings) {
                *holds = encoding.0 == equation.r;
            }
        }
    }
}

impl Curve for Ed25519Key {
    const SCALAR_BITS: usize = SCALAR_BITS;
    type TablePoint = EdwardsPoint;

    fn bases(&self) -> [EdwardsPoint; 2] {
        [ED25519_BASEPOINT_POINT, -self.0.point()]
    }

    fn is_key_point(&self, point: &EdwardsPoint) -> bool {
        // Zeroed memory compares equal to every point, so it is told apart by also being equal to the identity.
        *point == -self.0.point() && *point != EdwardsPoint::default()
    }

    fn fill_table(base: EdwardsPoint, window_bits: usize, table: &mut [Slot<Self>]) {
        multiples::by_additions(base, window_bits, table);
    }
}

// No valid signature can be built with these scalars, so the sums are compared directly.
#[cfg(not(feature = "hook-ed25519"))]
#[test]
fn tables_and_the_ladder_multiply_the_extreme_scalars() {
    use super::arithmetic::digits::Digits;
    use super::arithmetic::tables::{WINDOW_BITS, Windows};
    use curve25519_dalek::Scalar;

    let point = EdwardsPoint::mul_base(&Scalar::from(7u8));
    let key = Ed25519Key::from_bytes(&point.compress().0).unwrap();
    let mut ones = [0xff; 32];
    ones[31] = 0x0f;
    let scalars = [Scalar::ZERO, Scalar::ONE, -Scalar::ONE, Scalar::from_bytes_mod_order(ones)];
    for windows in WINDOW_BITS.map(Windows::new::<Ed25519Key>) {
        let mut slots = std::vec![Slot::default(); windows.slots()];
        windows.fill(&key, &mut slots);
        for (s, k) in scalars.iter().flat_map(|s| scalars.iter().map(move |k| (s, k))) {
            let scalars = [s, k].map(|scalar| Digits::new(scalar.to_bytes()));
            let expected = EdwardsPoint::mul_base(s) - point * k;
            assert_eq!(windows.tables(&slots).sum(&scalars), expected);
            assert_eq!(key.0.sum(&Equation { r: [0; 32], scalars }), expected);
        }
    }
}
