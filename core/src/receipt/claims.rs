//! The rules for a receipt's claims.

use super::jws::parse_object;
use crate::json::{Field, FieldFault, Value};
use crate::{Caveat, Failure, Reason, Unchecked};
use subtle::{Choice, ConstantTimeEq};

/// What a receipt must say. `None` asks for no check, and a check of a claim that is absent fails.
#[derive(Clone, Copy)]
pub struct Expected<'a> {
    /// `iss`: the origin whose JWKS the caller holds.
    pub issuer: &'a str,
    /// `tok`, whose derivation is unpublished.
    pub tok: Option<&'a [u8]>,
    /// `dig`, from [`dig`](super::dig).
    pub dig: Option<&'a [u8]>,
    /// `pol`, from [`pol`](super::pol).
    pub pol: Option<&'a [u8]>,
}

impl<'a> Expected<'a> {
    /// Requires this issuer, and nothing more.
    pub const fn issuer(issuer: &'a str) -> Self {
        Self { issuer, tok: None, dig: None, pol: None }
    }

    /// What a receipt that meets this leaves open: `secret`, unless `tok` or `dig` is given.
    pub const fn unchecked(&self) -> Unchecked {
        Unchecked::NOTHING.with(Caveat::Secret, self.tok.is_none() && self.dig.is_none())
    }
}

/// A receipt whose signature holds.
#[derive(Clone, Copy, Debug)]
pub struct Receipt<'w> {
    claims: Value<'w>,
    unchecked: Unchecked,
}

impl<'w> Receipt<'w> {
    /// The claims: an object with no repeated member. Its strings unescape on request.
    pub const fn claims(&self) -> Value<'w> {
        self.claims
    }

    /// `secret`, unless `tok` or a value was compared.
    pub const fn unchecked(&self) -> Unchecked {
        self.unchecked
    }

    /// Requires the event that the `typ` claim names, such as `reveal`. ckrets signs a denial too.
    pub fn require_typ(self, event: &str) -> Result<Self, Failure> {
        let is_event = self.claims.get("typ").is_some_and(|typ| typ.is_str(event));
        if is_event { Ok(self) } else { Err(Reason::EventMismatch.in_field("typ")) }
    }

    pub(super) fn read(
        claims: &'w [u8],
        expected: &Expected<'_>,
        scratch: &mut [u8],
    ) -> Result<Self, Failure> {
        Self { claims: parse_object(claims, "claims", scratch)?, unchecked: expected.unchecked() }
            .check(expected)
    }

    /// Makes further checks, as when each receipt of a batch is for a different value.
    pub fn check(self, expected: &Expected<'_>) -> Result<Self, Failure> {
        // `exp` is the secret's expiry and `aud` names its collector: neither limits the receipt.
        let [required @ .., tok, dig, pol] =
            Field::unique(self.claims, ["iss", "ver", "iat", "jti", "typ", "ce", "tok", "dig", "pol"])?;
        required.iter().try_for_each(|claim| claim.required().map(drop))?;
        let [iss, .., ce] = required;
        iss.ensure_text(expected.issuer, Reason::IssuerMismatch)?;
        let is_encrypted = ce.value.and_then(Value::as_bool) == Some(true);
        compare(tok, expected.tok, Reason::TokenMismatch)?;
        compare(
            dig,
            expected.dig,
            if is_encrypted { Reason::CiphertextMismatch } else { Reason::ValueMismatch },
        )?;
        compare(pol, expected.pol, Reason::PolicyMismatch)?;
        Ok(if expected.unchecked().is_empty() {
            Self { unchecked: Unchecked::NOTHING, ..self }
        } else {
            self
        })
    }
}

/// Compares in a time that does not depend on the bytes of `expected`, which may come from a secret.
fn compare(claim: Field<'_>, expected: Option<&[u8]>, otherwise: Reason) -> Result<(), FieldFault> {
    let Some(mut rest) = expected else { return Ok(()) };
    claim.ensure(claim.value.is_some_and(|value| !value.is_null()), Reason::NothingToCompare)?;
    let mut equal = Choice::from(1);
    let spelled = claim.string()?.write_utf8(|piece| {
        equal &= rest.split_off(..piece.len()).unwrap_or_default().ct_eq(piece);
    });
    claim.ensure(spelled.is_ok() && rest.is_empty() && equal.into(), otherwise)
}
