//! Whom the caller trusts: one key, or a council's policy.

use super::figures::{MAX_SIGNERS, Signer};
use super::ml_dsa::{self, Algorithm, MAX_KEY_LEN};
use crate::invariant::OrEmpty;
use crate::json::{self, Field, FieldFault, Value};
use crate::saved::{self, offset_in};
use crate::{Failure, Reason};
use base64ct::{Base64, Encoding};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// Every place that a refusal of the key or the policy can name. Its offset is in that text.
pub(super) const FIELD_NAMES: [&str; 7] = [SIGNER, COUNCIL, ALG, THRESHOLD, SIGNERS, PUBLIC_KEY, FINGERPRINT];
pub(super) const SIGNER: &str = "signer";
const COUNCIL: &str = "council";
const ALG: &str = "council.alg";
const THRESHOLD: &str = "council.threshold";
const SIGNERS: &str = "council.signers";
const PUBLIC_KEY: &str = "council.signers.public_key";
const FINGERPRINT: &str = "council.signers.fingerprint";

/// Whom the caller trusts. It must never come from the same source as the signature.
#[derive(Clone, Copy, Debug)]
pub enum Trusted<'a> {
    /// The text of a key file: an ML-DSA public key in base64.
    Signer(&'a [u8]),
    /// The JSON text of a council's policy.
    Council(&'a [u8]),
}

/// One trusted key.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(super) struct Member {
    pub signer: Signer,
    /// A shorter key is at the start.
    key: [u8; MAX_KEY_LEN],
}

impl Member {
    pub fn key(&self, algorithm: Algorithm) -> &[u8] {
        self.key.get(..algorithm.key_len()).or_empty()
    }
}

/// What must be signed, and by how many. One signer counts as a council of one with no policy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    pub algorithm: Algorithm,
    pub members: usize,
    pub threshold: usize,
    /// The SHA-256 of a policy's canonical form.
    pub policy: Option<[u8; 32]>,
}

impl<'a> Trusted<'a> {
    pub(super) const fn text(self) -> &'a [u8] {
        match self {
            Self::Signer(text) | Self::Council(text) => text,
        }
    }

    pub(super) const fn field(self) -> &'static str {
        match self {
            Self::Signer(_) => SIGNER,
            Self::Council(_) => COUNCIL,
        }
    }

    /// The workspace that [`Self::read`] needs.
    pub(super) const fn workspace_size(self) -> usize {
        match self {
            Self::Signer(_) => size_of::<Member>(),
            // A member is less than twice as large as its text, so they all fit where the canonical form was.
            Self::Council(policy) => json::canonical_workspace_size(policy.len()) + size_of::<Member>(),
        }
    }

    /// Writes the members at the start of `workspace`.
    pub(super) fn read(self, workspace: &mut [u8]) -> Result<Terms, Failure> {
        match self {
            Self::Signer(text) => read_key(text, workspace),
            Self::Council(text) => read_policy(text, workspace),
        }
    }
}

fn read_key(text: &[u8], workspace: &mut [u8]) -> Result<Terms, Failure> {
    let (member, _) = Member::mut_from_prefix(workspace).map_err(|_| Reason::WorkspaceTooSmall)?;
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let key = match Base64::decode(saved::trim(text), &mut member.key) {
        Ok(key) => key,
        // The decoder gives this for text that is too long, before it looks at what the text is.
        Err(base64ct::Error::InvalidLength) if saved::trim(text).iter().all(is_base64) => {
            return Err(Reason::SignerKeyLength.in_field(SIGNER));
        }
        Err(_) => return Err(Reason::BadSignerKey.in_field(SIGNER)),
    };
    let algorithm = Algorithm::of_key_len(key.len()).ok_or(Reason::SignerKeyLength.in_field(SIGNER))?;
    member.signer = Signer::new(key, None);
    Ok(Terms { algorithm, members: 1, threshold: 1, policy: None })
}

fn read_policy(text: &[u8], workspace: &mut [u8]) -> Result<Terms, Failure> {
    let malformed = |field| Reason::BadCouncil.in_field(field);
    let digest = json::commit(text, workspace).map_err(|failure| match failure.reason {
        Reason::WorkspaceTooSmall => failure,
        _ => Failure { offset: failure.offset, ..malformed(COUNCIL) },
    })?;
    let policy = Field::unique(Value::new(saved::trim(text)), ["alg", "threshold", "signers"]);
    let [alg, threshold, signers] = policy.map_err(|_| malformed(COUNCIL))?.map(|field| field.value);
    let algorithm = alg.and_then(Value::as_str).and_then(Algorithm::named).ok_or(malformed(ALG))?;
    let signers = signers.and_then(Value::elements).ok_or(malformed(SIGNERS))?;
    let count = signers.clone().count();
    if count > MAX_SIGNERS {
        return Err(Reason::TooManySigners.in_field(SIGNERS));
    }
    let threshold =
        threshold.and_then(Value::as_u64).filter(|threshold| (1..=count as u64).contains(threshold));
    let threshold = threshold.ok_or(Reason::BadThreshold.in_field(THRESHOLD))? as usize;

    let members = <[Member]>::mut_from_prefix(workspace).map(|(members, _)| members).unwrap_or_default();
    for (position, entry) in signers.enumerate() {
        let Some([earlier @ .., member]) = members.get_mut(..=position) else {
            return Err(Reason::WorkspaceTooSmall.into());
        };
        read_member(entry, algorithm, member, earlier)
            .map_err(|fault| Failure::from(fault).at(offset_in(text, entry.text()) as u64))?;
    }
    Ok(Terms { algorithm, members: count, threshold, policy: Some(digest) })
}

fn read_member(
    entry: Value,
    algorithm: Algorithm,
    member: &mut Member,
    earlier: &[Member],
) -> Result<(), FieldFault> {
    let ensure = |holds: bool, reason, field| if holds { Ok(()) } else { Err(FieldFault { reason, field }) };
    let [public_key, fingerprint, name] = Field::unique(entry, ["public_key", "fingerprint", "name"])
        .map_err(|_| FieldFault { reason: Reason::BadCouncil, field: SIGNERS })?
        .map(|field| field.value.and_then(Value::as_str));
    let key = member.key.get_mut(..algorithm.key_len()).or_empty();
    ensure(
        public_key.is_some_and(|text| ml_dsa::decode_exactly(text, key)),
        Reason::BadMemberKey,
        PUBLIC_KEY,
    )?;
    member.signer = Signer::new(key, name);
    ensure(
        fingerprint.is_some_and(|text| member.signer.is_named_by(text)),
        Reason::WrongFingerprint,
        FINGERPRINT,
    )?;
    let is_repeated = earlier.iter().any(|other| other.signer.fingerprint() == member.signer.fingerprint());
    ensure(!is_repeated, Reason::RepeatedSigner, PUBLIC_KEY)
}
