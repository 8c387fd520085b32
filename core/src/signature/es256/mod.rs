//! ECDSA over P-256 with SHA-256, accepting exactly what `p256` accepts: a high S as well as a low one.

#[cfg(all(target_pointer_width = "64", not(kry_small)))]
mod fiat;
mod fields;
mod generator;
#[cfg(any(not(target_pointer_width = "64"), kry_small))]
mod portable;

use super::arithmetic::ecdsa::{EcdsaCurve, Equation};
use super::arithmetic::{
    curve::{Curve, Slot},
    multiples,
    tables::Tables,
    weierstrass::Affine,
};
use super::from_hex;
use super::prepared::batch::BATCH;
use super::verifier::{Key, Scheme, Sealed, Signature, Verifier, mismatch_unless};
use crate::sha256::Sha256;
use crate::{Failure, Reason};
#[cfg(all(target_pointer_width = "64", not(kry_small)))]
use fiat::Coordinate;
use fields::Scalar;
use p256::U256;
#[cfg(any(not(target_pointer_width = "64"), kry_small))]
use portable::Coordinate;

// As bytes, so that a build with the hook can compare with them and link no arithmetic.
static PRIME: [u8; 32] = from_hex(fields::PRIME);
static ORDER: [u8; 32] = from_hex(fields::ORDER);

/// The curve is y² = x³ - 3x + B.
static B: Coordinate =
    Coordinate::from_hex("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b");

/// The byte before x and y in SEC 1's uncompressed form of a point.
const UNCOMPRESSED: u8 = 4;

/// A P-256 public key that is on the curve, unless a hook is left to say so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Es256Key([u8; 65]);

impl Es256Key {
    /// Reads a key's big-endian coordinates.
    pub fn from_coordinates(x: &[u8; 32], y: &[u8; 32]) -> Result<Self, Failure> {
        let mut key = Self([UNCOMPRESSED; 65]);
        key.0[1..33].copy_from_slice(x);
        key.0[33..].copy_from_slice(y);
        let is_point = *x < PRIME && *y < PRIME && (Self::IS_HOOKED || key.point().is_on_curve(&B));
        if is_point { Ok(key) } else { Err(Reason::KeyOffCurve.into()) }
    }

    pub(super) fn xy(&self) -> [&[u8; 32]; 2] {
        let [_, xy @ ..] = &self.0;
        halves(xy)
    }
}

#[inline(always)]
fn halves(bytes: &[u8; 64]) -> [&[u8; 32]; 2] {
    let [first, second] = bytes.as_chunks().0 else { return [&[0; 32]; 2] };
    [first, second]
}

/// The digest to check a signature against, once r and s are known to lie between 1 and the order less one.
#[inline(never)]
fn digest_to_check(message: &[&[u8]], signature: &Signature) -> Result<[u8; 32], Reason> {
    let is_in_range = |scalar: &[u8; 32]| *scalar < ORDER && scalar.iter().any(|&byte| byte != 0);
    let [r, s] = halves(signature);
    if is_in_range(r) && is_in_range(s) {
        Ok(Sha256::digest_parts(message))
    } else {
        Err(Reason::SignatureOutOfRange)
    }
}

impl Key for Es256Key {}
impl Sealed for Es256Key {}

impl Verifier<Self> for Es256Key {
    fn key(&self) -> &Self {
        self
    }

    fn verify(&self, message: &[&[u8]], signature: &Signature) -> Result<(), Failure> {
        #[cfg(feature = "hook-p256")]
        if Self::IS_HOOKED {
            let digest = digest_to_check(message, signature)?;
            return Ok(super::hooked::outcome(crate::hooks::p256(&digest, signature, &self.0))?);
        }
        mismatch_unless(self.equation(message, signature)?.holds_by_ladder(self))
    }
}

impl Scheme for Es256Key {
    const IS_HOOKED: bool = cfg!(feature = "hook-p256") && crate::CALLS_HOOKS;
    type Equation = Equation<Self>;

    fn equation(&self, message: &[&[u8]], signature: &Signature) -> Result<Equation<Self>, Failure> {
        let (digest, [r, s]) = (digest_to_check(message, signature)?, halves(signature));
        let scalar = |bytes: &[u8; 32]| Scalar::new(&U256::from_be_slice(bytes));
        Ok(Equation { z: scalar(&digest), r: scalar(r), s: scalar(s) })
    }

    fn holds(&self, tables: &Tables<'_, Self>, equation: &Equation<Self>) -> bool {
        equation.holds_by_tables(tables).unwrap_or_else(|| equation.holds_by_ladder(self))
    }

    fn each_holds(&self, tables: &Tables<'_, Self>, equations: &[Equation<Self>], holds: &mut [bool]) {
        let by_tables = Equation::each_by_tables::<BATCH>(equations, tables);
        for ((holds, equation), by_tables) in holds.iter_mut().zip(equations).zip(by_tables) {
            *holds = by_tables.unwrap_or_else(|| equation.holds_by_ladder(self));
        }
    }
}

impl Curve for Es256Key {
    const SCALAR_BITS: usize = 256;
    type TablePoint = Affine<Coordinate>;

    // Only a hook's key can be off the curve, and no verdict rests on tables while there is a hook.
    fn bases(&self) -> [Affine<Coordinate>; 2] {
        [generator::ODD_MULTIPLES[0], self.point()]
    }

    fn is_key_point(&self, point: &Affine<Coordinate>) -> bool {
        *point == self.point()
    }

    fn fill_table(base: Affine<Coordinate>, window_bits: usize, table: &mut [Slot<Self>]) {
        multiples::by_shared_inversions(base, window_bits, table);
    }
}

impl EcdsaCurve for Es256Key {
    const ORDER: U256 = *Scalar::MODULUS.as_ref();
    type Coordinate = Coordinate;
    type Scalar = Scalar;

    fn coordinate(x: &U256) -> Option<Coordinate> {
        (*x < const { U256::from_be_hex(fields::PRIME) }).then(|| Coordinate::from_reduced(x))
    }

    fn integer(scalar: &Scalar) -> U256 {
        scalar.retrieve()
    }

    fn odd_multiples_of_generator() -> impl AsRef<[Affine<Coordinate>]> {
        &generator::ODD_MULTIPLES
    }

    fn point(&self) -> Affine<Coordinate> {
        let [x, y] = self.xy();
        Affine { x: reduced_coordinate(x), y: reduced_coordinate(y) }
    }
}

fn reduced_coordinate(big_endian: &[u8; 32]) -> Coordinate {
    Coordinate::from_reduced(&U256::from_be_slice(big_endian))
}

#[test]
fn the_table_for_the_generator_holds_what_p256_computes() {
    use p256::elliptic_curve::point::AffineCoordinates;

    for (factor, stored) in (1_u64..).step_by(2).zip(&generator::ODD_MULTIPLES) {
        let multiple = (p256::ProjectivePoint::GENERATOR * p256::Scalar::from(factor)).to_affine();
        let [x, y] = [multiple.x(), multiple.y()].map(|bytes| reduced_coordinate(&bytes.0));
        assert!(*stored == Affine { x, y }, "{factor}");
    }
}
