//! ECDSA over P-256 with SHA-256, accepting exactly what `p256` accepts: a high S as well as a low one.

use super::arithmetic::ecdsa::{EcdsaCurve, Equation};
use super::arithmetic::{curve::Curve, tables::Tables, weierstrass::Affine};
use super::prepared::batch::BATCH;
use super::verifier::{Key, Scheme, Sealed, Signature, Verifier, mismatch_unless};
use crate::sha256::Sha256;
use crate::{Failure, Reason, invariant::OrEmpty};
use p256::ecdsa::{self, VerifyingKey, signature::hazmat::PrehashVerifier};
use p256::elliptic_curve::point::{AffineCoordinates, DecompressPoint};
use p256::elliptic_curve::{self, BatchNormalize, Group, bigint::ArrayEncoding, hazmat, ops::Reduce};
use p256::{AffinePoint, NistP256, ProjectivePoint, Scalar, U256};

type Coordinate = <NistP256 as hazmat::FieldArithmetic>::FieldElement;

/// A P-256 public key that is on the curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Es256Key(VerifyingKey);

impl Es256Key {
    /// Reads a key's big-endian coordinates.
    pub fn from_coordinates(x: &[u8; 32], y: &[u8; 32]) -> Result<Self, Failure> {
        let point = AffinePoint::from_coordinates(x.into(), y.into()).into_option();
        let key = point.and_then(|point| VerifyingKey::from_affine(point).ok());
        Ok(Self(key.ok_or(Reason::KeyOffCurve)?))
    }

    fn holds_without_tables(&self, equation: &Equation<Self>) -> bool {
        if !crate::FAVOURS_SPEED {
            return equation.holds_by_ladder(self);
        }
        ecdsa::Signature::from_scalars(equation.r, equation.s)
            .is_ok_and(|signature| self.0.verify_prehash(&equation.z.to_bytes(), &signature).is_ok())
    }
}

impl Key for Es256Key {}
impl Sealed for Es256Key {}

impl Verifier<Self> for Es256Key {
    fn key(&self) -> &Self {
        self
    }

    fn verify(&self, message: &[&[u8]], signature: &Signature) -> Result<(), Failure> {
        mismatch_unless(self.holds_without_tables(&self.equation(message, signature)?))
    }
}

impl Scheme for Es256Key {
    type Equation = Equation<Self>;

    fn equation(&self, message: &[&[u8]], signature: &Signature) -> Result<Equation<Self>, Failure> {
        let signature =
            ecdsa::Signature::from_bytes(signature.into()).map_err(|_| Reason::SignatureOutOfRange)?;
        let digest = Sha256::digest_parts(message);
        Ok(Equation {
            z: Scalar::reduce(&p256::FieldBytes::from(digest)),
            r: *signature.r(),
            s: *signature.s(),
        })
    }

    fn holds(&self, tables: &Tables<'_, Self>, equation: &Equation<Self>) -> bool {
        equation.holds_by_tables(tables).unwrap_or_else(|| self.holds_without_tables(equation))
    }

    fn each_holds(&self, tables: &Tables<'_, Self>, equations: &[Equation<Self>], holds: &mut [bool]) {
        let by_tables = Equation::each_by_tables::<BATCH>(equations, tables);
        for ((holds, equation), by_tables) in holds.iter_mut().zip(equations).zip(by_tables) {
            *holds = by_tables.unwrap_or_else(|| self.holds_without_tables(equation));
        }
    }
}

impl Curve for Es256Key {
    const SCALAR_BITS: usize = 256;
    type Point = ProjectivePoint;
    type TablePoint = Affine<Coordinate>;

    fn bases(&self) -> [ProjectivePoint; 2] {
        [ProjectivePoint::GENERATOR, self.0.as_affine().into()]
    }

    fn is_key_point(&self, point: &Affine<Coordinate>) -> bool {
        *point == coordinates(*self.0.as_affine())
    }

    fn times_eight(point: &ProjectivePoint) -> ProjectivePoint {
        (0..3).fold(*point, |point, _| point.double())
    }

    fn table_points<const N: usize>(points: &[ProjectivePoint; N]) -> [Affine<Coordinate>; N] {
        ProjectivePoint::batch_normalize(points).map(coordinates)
    }
}

impl EcdsaCurve for Es256Key {
    const ORDER: U256 = *<NistP256 as elliptic_curve::Curve>::ORDER.as_ref();
    type Coordinate = Coordinate;
    type Scalar = Scalar;

    fn coordinate(x: &U256) -> Option<Coordinate> {
        Coordinate::from_uint(x).into_option()
    }

    fn point_at(x: &U256) -> Option<ProjectivePoint> {
        AffinePoint::decompress(&x.to_be_byte_array(), 0.into()).into_option().map(Into::into)
    }
}

/// `p256` gives out a point's coordinates only as bytes.
fn coordinates(point: AffinePoint) -> Affine<Coordinate> {
    let [x, y] = [point.x(), point.y()].map(|bytes| Coordinate::from_bytes(&bytes).into_option().or_empty());
    Affine { x, y }
}
