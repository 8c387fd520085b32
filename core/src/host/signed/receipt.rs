//! ckrets receipts.

#[cfg(feature = "std")]
use super::key_sets::IssuerKeys;
use super::signed_json::SignedJson;
use super::{editor_marks, is_about_the_jwk, name_kid};
use crate::host::{Error, with_workspace};
use crate::json::Value;
use crate::receipt::{self, DIG_LEN, Expected, Jwks, POL_LEN};
use crate::report::{Member, Report, serialize_as_report};
use crate::{Failure, Reason, Unchecked};
use alloc::{format, string::String, vec, vec::Vec};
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
    keys: Keys<'a>,
    issuer: &'a str,
    typ: Option<&'a str>,
    tok: Option<&'a str>,
    dig: Option<[u8; DIG_LEN]>,
    value_marks: Option<String>,
    pol: Option<[u8; POL_LEN]>,
}

#[derive(Clone)]
enum Keys<'a> {
    Plain(Jwks<'a>),
    #[cfg(feature = "std")]
    Set(&'a IssuerKeys),
}

#[cfg(feature = "std")]
impl IssuerKeys {
    /// Requires a signature by a key that this set has at the time, and that `iss` is the origin that they came from.
    pub const fn verifier<'a>(&'a self, issuer: &'a str) -> ReceiptVerifier<'a> {
        ReceiptVerifier::under(Keys::Set(self), issuer)
    }
}

impl<'a> ReceiptVerifier<'a> {
    /// Requires a signature by a key of `jwks`, and that `iss` is the origin that those keys came from. For many
    /// receipts, `IssuerKeys` is faster.
    pub const fn new(jwks: Jwks<'a>, issuer: &'a str) -> Self {
        Self::under(Keys::Plain(jwks), issuer)
    }

    const fn under(keys: Keys<'a>, issuer: &'a str) -> Self {
        Self { keys, issuer, typ: None, tok: None, dig: None, value_marks: None, pol: None }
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

    /// As [`Self::verify`] for each input, in order, and under `IssuerKeys` sooner.
    pub fn verify_batch(&self, inputs: &[&[u8]]) -> Vec<Result<Receipt, Error>> {
        #[cfg(feature = "std")]
        if let Keys::Set(set) = self.keys
            && let Ok(outcomes) = set.with_current(|jwks| self.verify_under(set, jwks, inputs))
        {
            return outcomes;
        }
        inputs.iter().map(|input| self.verify(input)).collect()
    }

    /// Gathers tokens by the key that they name. That only saves time: each is still checked in full, and all under the
    /// one `jwks`, even if the set is rotated meanwhile.
    #[cfg(feature = "std")]
    fn verify_under(
        &self,
        set: &IssuerKeys,
        jwks: &Jwks<'_>,
        inputs: &[&[u8]],
    ) -> Vec<Result<Receipt, Error>> {
        use crate::invariant::OrEmpty;
        let total_len = inputs.iter().map(|input| input.len()).sum();
        let (mut room, workspace) =
            (&mut *vec![0; total_len], &mut vec![0; receipt::workspace_size(total_len)]);
        let (mut outcomes, mut groups) = (Vec::with_capacity(inputs.len()), Vec::<(_, Vec<_>)>::new());
        let mut keys_by_header = alloc::collections::BTreeMap::new();
        for (place, input) in inputs.iter().enumerate() {
            let token = match receipt::decode(input, room.split_off_mut(..input.len()).or_empty()) {
                Ok(token) => token,
                Err(failure) => {
                    outcomes.push((place, Err(failure.into())));
                    continue;
                }
            };
            let key = keys_by_header.entry(token.split(|&byte| byte == b'.').next()).or_insert(None);
            *key = key.or_else(|| receipt::signing_key(token, jwks, workspace).ok());
            match (*key, groups.iter_mut().find(|(group_key, _)| Some(*group_key) == *key)) {
                (_, Some((_, group))) => group.push((place, token)),
                (Some(key), None) => groups.push((key, vec![(place, token)])),
                (None, None) => outcomes.push((place, self.verify_token_under(set, jwks, token))),
            }
        }
        let expected = self.expected();
        for (key, group) in &groups {
            outcomes.extend(super::batches::under_key(
                set.cache(),
                key,
                group,
                |&(place, token)| (place, self.verify_token_under(set, jwks, token)),
                |batch, key, outcomes| {
                    let tokens = batch.iter().map(|&(_, token)| token);
                    let checked =
                        receipt::verify_together(tokens, jwks, key, &expected, workspace).zip(batch);
                    outcomes.extend(
                        checked.map(|(outcome, &(place, token))| (place, self.finish(outcome, token))),
                    );
                },
            ));
        }
        outcomes.sort_by_key(|&(place, _)| place);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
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
        match &self.keys {
            Keys::Plain(jwks) => {
                let workspace = &mut vec![0; receipt::workspace_size(token.len())];
                self.finish(receipt::verify(token, jwks, &self.expected(), workspace), token)
            }
            #[cfg(feature = "std")]
            Keys::Set(set) => set.with_current(|jwks| self.verify_token_under(set, jwks, token))?,
        }
    }

    #[cfg(feature = "std")]
    fn verify_token_under(&self, set: &IssuerKeys, jwks: &Jwks<'_>, token: &[u8]) -> Result<Receipt, Error> {
        let workspace = &mut vec![0; receipt::workspace_size(token.len())];
        self.finish(receipt::verify_cached(token, jwks, set.cache(), &self.expected(), workspace), token)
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
