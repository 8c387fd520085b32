//! Ed25519 by `ed25519-dalek` on hosts, and on firmware by our ladder, which needs far less stack.

use super::equation::{Equation, SCALAR_BITS};
use crate::Reason;
use crate::signature::Signature;
use crate::signature::arithmetic::digits::Term;
use crate::signature::arithmetic::ladder::{self, AddTerm, Point};
use curve25519_dalek::{EdwardsPoint, constants::ED25519_BASEPOINT_POINT};
use ed25519_dalek::{VerifyingKey, ed25519::signature::MultipartVerifier};

pub const IS_HOOKED: bool = false;

/// The odd multiples that the ladder keeps of each point. Twice as many would cost 1,280 bytes of stack to save 2%.
const ODD_MULTIPLES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey(VerifyingKey);

impl PublicKey {
    /// `None` if the key is not on the curve.
    #[inline]
    pub fn from_bytes(bytes: &[u8; 32]) -> Option<Self> {
        VerifyingKey::from_bytes(bytes).ok().map(Self)
    }

    pub fn as_bytes(&self) -> &[u8; 32] {
        self.0.as_bytes()
    }

    #[inline]
    pub fn point(&self) -> EdwardsPoint {
        self.0.to_edwards()
    }

    pub fn verify(&self, message: &[&[u8]], signature: &Signature) -> Result<(), Reason> {
        let holds = if crate::FAVOURS_SPEED {
            // `verify_strict` takes a message in one piece only. Its extra rules have been applied already.
            self.0.multipart_verify(message, &signature.into()).is_ok()
        } else {
            let equation = Equation::new(self.as_bytes(), message, signature);
            self.sum(&equation).compress().0 == equation.r
        };
        if holds { Ok(()) } else { Err(Reason::SignatureMismatch) }
    }

    #[inline(never)]
    pub(super) fn sum(&self, equation: &Equation) -> EdwardsPoint {
        let [of_g, of_k] = &mut [[EdwardsPoint::default(); ODD_MULTIPLES]; 2];
        ladder::fill_odd_multiples(of_g, &ED25519_BASEPOINT_POINT);
        ladder::fill_odd_multiples(of_k, &-self.point());
        ladder::sum(of_g, of_k, &equation.scalars, SCALAR_BITS)
    }
}

impl Point for EdwardsPoint {
    #[inline(never)]
    fn double_times(&mut self, count: usize) {
        // The cofactor is eight, and multiplying by it takes two field multiplications fewer than three doublings.
        (0..count / 3).for_each(|_| *self = self.mul_by_cofactor());
        (0..count % 3).for_each(|_| *self = group::Group::double(self));
    }
}

impl AddTerm<Self> for EdwardsPoint {
    #[inline(never)]
    fn add_term(&mut self, Term { point, negated }: Term<'_, Self>) {
        if negated { *self -= point } else { *self += point }
    }
}
