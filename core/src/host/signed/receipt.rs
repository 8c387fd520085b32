//! ckrets receipts.

use super::signed_json::SignedJson;
use super::{editor_marks, is_about_the_jwk, name_kid};
use crate::host::{Error, with_workspace};
use crate::invariant::OrEmpty;
use crate::json::Value;
use crate::receipt::{self, DIG_LEN, Expected, Jwks, POL_LEN};
use crate::report::{Member, Report, serialize_as_report};
use crate::signature::{Es256Key, Prepared, Slot};
use crate::{Failure, Reason, Unchecked};
use alloc::{collections::BTreeMap, format, string::String, vec, vec::Vec};
use core::ops::Deref;
use serde::ser::SerializeMap;

/// A receipt whose signature holds, and that owns its claims.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    claims: Vec<u8>,
    unchecked: Unchecked,
}

impl Receipt {
    /// The claims: an object with no repeated member.
    pub fn claims(&self) -> Value<'_> {
        Value::new(&self.claims)
    }

    /// `secret`, unless `tok` or a value was compared.
    pub const fn unchecked(&self) -> Unchecked {
        self.unchecked
    }

    fn with_claims(&self) -> impl Report {
        (Reason::Verified, (self, Member("claims", SignedJson(self.claims()))))
    }
}

/// Without the claims, so that a printer can add them exactly as they were signed. `Serialize` includes them.
impl Report for Receipt {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("unchecked", &self.unchecked)
    }
}

serialize_as_report!(Receipt, Self::with_claims);

/// Verifies receipts, in any spelling, from one issuer.
///
/// ```
/// use kryverify::host::{self, ReceiptVerifier};
/// use kryverify::receipt::Jwks;
///
/// let jwks = Jwks::parse(include_bytes!("../../../../examples/records/jwks.json"))?;
/// let verifier = ReceiptVerifier::new(jwks, "https://ckrets.ai").typ("reveal");
/// let receipt = verifier.verify(include_bytes!("../../../../examples/records/receipt.txt"))?;
/// assert!(receipt.claims().get("jti").is_some_and(|id| id.is_str("rcp_00000001")));
/// # Ok::<(), host::Error>(())
/// ```
#[derive(Clone)]
pub struct ReceiptVerifier<'a> {
    jwks: Jwks<'a>,
    issuer: &'a str,
    typ: Option<&'a str>,
    tok: Option<&'a str>,
    dig: Option<[u8; DIG_LEN]>,
    value_marks: Option<String>,
    pol: Option<[u8; POL_LEN]>,
}

impl<'a> ReceiptVerifier<'a> {
    /// Requires a signature by a key of `jwks`, and that `iss` is the origin that those keys came from.
    pub const fn new(jwks: Jwks<'a>, issuer: &'a str) -> Self {
        Self { jwks, issuer, typ: None, tok: None, dig: None, value_marks: None, pol: None }
    }

    /// Also requires this event, such as `reveal`.
    #[must_use]
    pub fn typ(self, event: &'a str) -> Self {
        Self { typ: Some(event), ..self }
    }

    /// Also requires this `tok` claim.
    #[must_use]
    pub fn tok(self, tok: &'a str) -> Self {
        Self { tok: Some(tok), ..self }
    }

    /// Also requires the `dig` claim of this value: see [`receipt::dig`].
    pub fn value(self, digest_key: &[u8], value: &[u8]) -> Result<Self, Failure> {
        Ok(Self { dig: Some(receipt::dig(digest_key, value)?), value_marks: editor_marks(value), ..self })
    }

    /// Also requires the `pol` claim of this policy: see [`receipt::pol`].
    pub fn policy(self, policy: &[u8]) -> Result<Self, Failure> {
        let pol = with_workspace(2 * policy.len() + 1024, |workspace| receipt::pol(policy, workspace))?;
        Ok(Self { pol: Some(pol), ..self })
    }

    /// Verifies one receipt.
    pub fn verify(&self, input: &[u8]) -> Result<Receipt, Error> {
        self.verify_token(receipt::decode(input, &mut vec![0; input.len()])?)
    }

    /// As [`Self::verify`] for each input, in order, and sooner under the keys that `prepared` returns tables for. It
    /// is given a key, and the number of receipts that the key is about to check.
    pub fn verify_batch<S: AsRef<[Slot<Es256Key>]>, P: Deref<Target = Prepared<Es256Key, S>>>(
        &self,
        inputs: &[&[u8]],
        prepared: impl Fn(Es256Key, usize) -> Option<P>,
    ) -> Vec<Result<Receipt, Error>> {
        let total_len = inputs.iter().map(|input| input.len()).sum();
        let (mut room, workspace) =
            (&mut *vec![0; total_len], &mut vec![0; receipt::workspace_size(total_len)]);
        let (mut outcomes, mut tokens) = (Vec::with_capacity(inputs.len()), Vec::with_capacity(inputs.len()));
        for (place, input) in inputs.iter().enumerate() {
            match receipt::decode(input, room.split_off_mut(..input.len()).or_empty()) {
                Ok(token) => tokens.push((place, token)),
                Err(failure) => outcomes.push((place, Err(failure.into()))),
            }
        }
        let expected = self.expected();
        for (key, group) in self.group_by_key(tokens, workspace) {
            let Some(tables) = key.and_then(|key| prepared(key, group.len())) else {
                outcomes.extend(group.iter().map(|&(place, token)| (place, self.verify_token(token))));
                continue;
            };
            let tokens = group.iter().map(|&(_, token)| token);
            let batch = receipt::verify_batch(tokens, &self.jwks, &tables, &expected, workspace).zip(&group);
            outcomes.extend(batch.map(|(outcome, &(place, token))| (place, self.finish(outcome, token))));
        }
        outcomes.sort_by_key(|&(place, _)| place);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    /// Gathers tokens by the key that they name. That only saves time: each is still checked in full.
    fn group_by_key<'t>(
        &self,
        tokens: Vec<Placed<'t>>,
        workspace: &mut [u8],
    ) -> Vec<(Option<Es256Key>, Vec<Placed<'t>>)> {
        let (mut groups, mut keys_by_header) = (Vec::<(_, Vec<_>)>::new(), BTreeMap::new());
        for (place, token) in tokens {
            let key = keys_by_header.entry(token.split(|&byte| byte == b'.').next()).or_insert(None);
            *key = key.or_else(|| receipt::signing_key(token, &self.jwks, workspace).ok());
            match groups.iter_mut().find(|(group_key, _)| group_key == key) {
                Some((_, group)) => group.push((place, token)),
                None => groups.push((*key, vec![(place, token)])),
            }
        }
        groups
    }

    fn expected(&self) -> Expected<'_> {
        Expected {
            issuer: self.issuer,
            tok: self.tok.map(str::as_bytes),
            dig: self.dig.as_ref().map(|dig| dig.as_slice()),
            pol: self.pol.as_ref().map(|pol| pol.as_slice()),
        }
    }

    fn verify_token(&self, token: &[u8]) -> Result<Receipt, Error> {
        let workspace = &mut vec![0; receipt::workspace_size(token.len())];
        self.finish(receipt::verify(token, &self.jwks, &self.expected(), workspace), token)
    }

    /// Checks the event, copies the claims, and explains a refusal.
    fn finish(&self, outcome: Result<receipt::Receipt<'_>, Failure>, token: &[u8]) -> Result<Receipt, Error> {
        let receipt =
            outcome.map_err(|failure| Error::with_detail(failure, self.cause_of(failure, token)))?;
        if let Some(event) = self.typ {
            let typ = || String::from_utf8_lossy(receipt.claims().get("typ").unwrap_or(Value::NULL).text());
            receipt.require_typ(event).map_err(|failure| Error::new(failure, format!("it is {}", typ())))?;
        }
        Ok(Receipt { claims: receipt.claims().text().to_vec(), unchecked: receipt.unchecked() })
    }

    fn cause_of(&self, failure: Failure, token: &[u8]) -> Option<String> {
        match failure.reason {
            Reason::ValueMismatch | Reason::CiphertextMismatch => self.value_marks.clone(),
            Reason::BadBase64 | Reason::SignatureLength if token.contains(&b'=') => {
                Some("this token has `=` padding, which JWS forbids".into())
            }
            _ if is_about_the_jwk(&failure) => {
                let workspace = &mut vec![0; receipt::workspace_size(token.len())];
                receipt::kid(token, workspace).ok().map(|kid| name_kid(kid.chars()))
            }
            _ => None,
        }
    }
}

/// A token, and its place among the inputs.
type Placed<'t> = (usize, &'t [u8]);
