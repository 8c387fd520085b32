//! Ed25519, accepting exactly what `ed25519-dalek`'s `verify_strict` accepts.

use super::arithmetic::{curve::Curve, digits::Digits, ladder, tables::Tables};
use super::verifier::{Key, Scheme, Sealed, Signature, Verifier, mismatch_unless};
use crate::{Failure, Reason};
use core::str::FromStr;
use curve25519_dalek::{EdwardsPoint, Scalar, constants::ED25519_BASEPOINT_POINT};
use ed25519_dalek::{VerifyingKey, ed25519::signature::MultipartVerifier};
use sha2::{Digest, Sha512};

/// Points that share one inversion when they are compressed.
const COMPRESSED_TOGETHER: usize = 32;

/// The y coordinates of the eight points of small order, each as its low and its high 128 bits.
const SMALL_ORDER_Y: [[u128; 2]; 5] = [
    [0, 0],
    [1, 0],
    [u128::MAX - 19, u128::MAX >> 1],
    [0xf098eff2_89f4c345_b027b2c2_8f95e826, 0x05fc536d_880238b1_3933c6d3_05acdfd5],
    [0x0f67100d_760b3cba_4fd84d3d_706a17c7, 0x7a03ac92_77fdc74e_c6cc392c_fa53202a],
];

/// The order of the group, as its high and its low 128 bits, so that arrays compare as the numbers do.
const ORDER: [u128; 2] = [1 << 124, 0x14def9de_a2f79cd6_5812631a_5cf5d3ed];

/// An Ed25519 public key that is on the curve and not of small order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ed25519Key(VerifyingKey);

impl Ed25519Key {
    /// Reads a key's 32 bytes.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Failure> {
        let key = VerifyingKey::from_bytes(bytes).map_err(|_| Reason::KeyOffCurve)?;
        if key.is_weak() {
            return Err(Reason::WeakKey.into());
        }
        Ok(Self(key))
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

/// Splits a signature into R and S, refusing an R of small order and an S that is not below the group's order.
///
/// A point can also be encoded with an unreduced y. That needs no test here, since R is later compared byte for
/// byte with a canonical encoding.
fn strict_parts(signature: &Signature) -> Result<[[u8; 32]; 2], Failure> {
    let [r_low, r_high, s_low, s_high] = {
        let mut quarters = signature.as_chunks().0.iter();
        core::array::from_fn(|_| quarters.next().map_or(0, |&quarter| u128::from_le_bytes(quarter)))
    };
    if [s_high, s_low] >= ORDER {
        return Err(Reason::SignatureOutOfRange.into());
    }
    // R's top bit is the sign of x, and the rest is y.
    if SMALL_ORDER_Y.contains(&[r_low, r_high & (u128::MAX >> 1)]) {
        return Err(Reason::SmallOrderSignature.into());
    }
    let signature = ed25519_dalek::Signature::from_bytes(signature);
    Ok([*signature.r_bytes(), *signature.s_bytes()])
}

impl Key for Ed25519Key {}
impl Sealed for Ed25519Key {}

impl Verifier<Self> for Ed25519Key {
    fn key(&self) -> &Self {
        self
    }

    fn verify(&self, message: &[&[u8]], signature: &Signature) -> Result<(), Failure> {
        if !crate::FAVOURS_SPEED {
            let equation = self.equation(message, signature)?;
            return mismatch_unless(ladder::sum(self, &equation.scalars).compress().0 == equation.r);
        }
        // `verify_strict` takes a message in one piece only. So we apply its extra rules, on R here and on the
        // key in `from_bytes`, and call the verify that takes parts.
        strict_parts(signature)?;
        mismatch_unless(self.0.multipart_verify(message, &signature.into()).is_ok())
    }
}

/// R must be the encoding of `S·G + k·(-A)`, where k hashes R, the key A and the message.
pub struct Equation {
    r: [u8; 32],
    /// S and k.
    scalars: [Digits; 2],
}

impl Scheme for Ed25519Key {
    type Equation = Equation;

    fn equation(&self, message: &[&[u8]], signature: &Signature) -> Result<Equation, Failure> {
        let [r, s] = strict_parts(signature)?;
        let mut hash = Sha512::new().chain_update(r).chain_update(self.as_bytes());
        message.iter().for_each(|part| hash.update(part));
        let k = Scalar::from_bytes_mod_order_wide(&hash.finalize().into());
        Ok(Equation { r, scalars: [s, k.to_bytes()].map(Digits::new) })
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
    const SCALAR_BITS: usize = 253;
    type Point = EdwardsPoint;
    type TablePoint = EdwardsPoint;

    fn bases(&self) -> [EdwardsPoint; 2] {
        [ED25519_BASEPOINT_POINT, -self.0.to_edwards()]
    }

    fn is_key_point(&self, point: &EdwardsPoint) -> bool {
        // Zeroed memory compares equal to every point, so it is told apart by also being equal to the identity.
        *point == -self.0.to_edwards() && *point != EdwardsPoint::default()
    }

    fn times_eight(point: &EdwardsPoint) -> EdwardsPoint {
        point.mul_by_cofactor()
    }

    fn table_points<const N: usize>(points: &[EdwardsPoint; N]) -> [EdwardsPoint; N] {
        *points
    }
}

#[cfg(test)]
mod tests {
    use super::super::arithmetic::tables::{Slot, WINDOW_BITS, Windows};
    use super::*;

    // No valid signature can be built with these scalars, so the sums are compared directly.
    #[test]
    fn tables_and_the_ladder_multiply_the_extreme_scalars() {
        let point = EdwardsPoint::mul_base(&Scalar::from(7u8));
        let key = Ed25519Key(point.into());
        let mut ones = [0xff; 32];
        ones[31] = 0x0f;
        let scalars = [Scalar::ZERO, Scalar::ONE, -Scalar::ONE, Scalar::from_bytes_mod_order(ones)];
        for windows in WINDOW_BITS.map(Windows::new::<Ed25519Key>) {
            let mut slots = std::vec![Slot::default(); windows.slots()];
            windows.fill(&key, &mut slots);
            for (s, k) in scalars.iter().flat_map(|s| scalars.iter().map(move |k| (s, k))) {
                let digits = [s, k].map(|scalar| Digits::new(scalar.to_bytes()));
                let expected = EdwardsPoint::mul_base(s) - point * k;
                assert_eq!(Tables { windows, slots: &slots }.sum(&digits), expected);
                assert_eq!(ladder::sum(&key, &digits), expected);
            }
        }
    }
}
