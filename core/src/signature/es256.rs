//! ECDSA over P-256 with SHA-256, accepting exactly what `p256` accepts: a high S as well as a low one.

use super::arithmetic::{ecdsa as small, weierstrass as sums};

use super::batch::BATCH;
use super::sealed::{Curve, Sealed};
use super::tables::{Digits, Tables};
use super::{Key, Signature, Verifier, mismatch_unless};
use crate::{Failure, Reason};
use heapless::Vec;
use p256::ecdsa::{self, VerifyingKey, signature::hazmat::PrehashVerifier};
use p256::elliptic_curve::{BatchNormalize, Group, ops::Reduce, point::AffineCoordinates};
use p256::{AffinePoint, FieldBytes, ProjectivePoint, Scalar};
use sha2::{Digest, Sha256};
use sums::{Abscissa, Affine};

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

    fn holds_without_tables(&self, equation: &Equation) -> bool {
        if crate::FAVOURS_SPEED {
            self.0.verify_prehash(&equation.digest, &equation.signature).is_ok()
        } else {
            small::holds(self, equation)
        }
    }

    /// Compares the sum's x with r. The rare cases that the fast formulas do not cover go to `p256`.
    fn decide(&self, equation: &Equation, sum: Option<Abscissa>) -> bool {
        let r = equation.signature.r().to_bytes();
        // x counts modulo the order n, so it may also be r + n. That is below p only if r is below 2^128.
        let may_wrap = r.starts_with(&[0; 16]);
        match sum {
            Some(x) if !may_wrap => x.equals(&r),
            _ => self.holds_without_tables(equation),
        }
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

/// r must be the x of `(z/s)·G + (r/s)·Q`, where z is the digest and Q the key.
pub struct Equation {
    digest: FieldBytes,
    pub(super) signature: ecdsa::Signature,
}

impl Equation {
    pub(super) fn scalars(&self, s_inverse: &Scalar) -> [Digits; 2] {
        [Scalar::reduce(&self.digest), *self.signature.r()]
            .map(|scalar| Digits::new((scalar * s_inverse).to_bytes().into_iter().rev()))
    }
}

impl Curve for Es256Key {
    const SCALAR_BITS: usize = 256;
    type Point = ProjectivePoint;
    type Entry = Affine;
    type Equation = Equation;

    fn bases(&self) -> [ProjectivePoint; 2] {
        [ProjectivePoint::GENERATOR, self.0.as_affine().into()]
    }

    fn times_eight(point: &ProjectivePoint) -> ProjectivePoint {
        (0..3).fold(*point, |point, _| point.double())
    }

    fn is_own(&self, entry: &Affine) -> bool {
        *entry == Affine::from(*self.0.as_affine())
    }

    fn entries<const N: usize>(points: &[ProjectivePoint; N]) -> [Affine; N] {
        ProjectivePoint::batch_normalize(points).map(Affine::from)
    }

    fn equation(&self, message: &[&[u8]], signature: &Signature) -> Result<Equation, Failure> {
        let signature =
            ecdsa::Signature::from_bytes(signature.into()).map_err(|_| Reason::SignatureOutOfRange)?;
        let digest = message.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
        Ok(Equation { digest, signature })
    }

    fn holds(&self, tables: &Tables<'_, Self>, equation: &Equation) -> bool {
        let s_inverse = equation.signature.s().as_ref().invert_vartime().into_option();
        let sum = s_inverse.and_then(|s_inverse| sums::one(tables.terms(&equation.scalars(&s_inverse))));
        self.decide(equation, sum)
    }

    fn each_holds(&self, tables: &Tables<'_, Self>, equations: &[Equation], holds: &mut [bool]) {
        let mut s_inverses: Vec<Scalar, BATCH> =
            equations.iter().map(|equation| *equation.signature.s()).collect();
        sums::invert_each(&mut s_inverses);
        let scalars: Vec<_, BATCH> = equations
            .iter()
            .zip(&s_inverses)
            .map(|(equation, s_inverse)| equation.scalars(s_inverse))
            .collect();
        for ((holds, equation), sum) in
            holds.iter_mut().zip(equations).zip(sums::in_lockstep(tables, &scalars))
        {
            *holds = self.decide(equation, sum);
        }
    }
}
