//! The file that comes with a signed attestation. Nothing in it is trusted: the keys that it names are never used.

use super::figures::Scheme;
use super::ml_dsa::{self, Algorithm, MAX_SIGNATURE_LEN};
use super::trusted::{Member, SIGNER, Terms};
use crate::invariant::OrEmpty;
use crate::json::{self, Field, Value, lower_hex_hash};
use crate::{Failure, Reason};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// Every place that a refusal of the file can name: the whole, and then each member. Its offset is in the file.
pub(super) const FIELD_NAMES: [&str; 9] = [
    WHOLE,
    "signature.scheme",
    "signature.alg",
    MESSAGE_SHA256,
    SIGNATURE,
    "signature.threshold",
    "signature.council_size",
    "signature.policy_sha256",
    SIGNATURES,
];
pub(super) const WHOLE: &str = "signature";
pub(super) const MESSAGE_SHA256: &str = "signature.message_sha256";
pub(super) const SIGNATURE: &str = "signature.signature";
pub(super) const SIGNATURES: &str = "signature.signatures";

/// A signature of the right length in the name of a trusted key. Whether it holds is known only at the end.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(super) struct Candidate {
    /// The key's position among the members.
    pub member: u8,
    /// A shorter signature is at the start.
    signature: [u8; MAX_SIGNATURE_LEN],
}

impl Candidate {
    pub fn signature(&self, algorithm: Algorithm) -> &[u8] {
        self.signature.get(..algorithm.signature_len()).or_empty()
    }
}

/// What the file says was signed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub scheme: Scheme,
    pub message_sha256: [u8; 32],
    /// How many candidates it has.
    pub candidates: usize,
}

/// The workspace that [`read`] needs. Base64 is longer than what it stands for, and the last try may be in vain.
pub(super) const fn workspace_size(text: &[u8]) -> usize {
    (text.len() / Algorithm::MlDsa44.signature_len() + 1) * size_of::<Candidate>()
}

/// Holds the file against the caller's terms, and writes its candidates at the start of `workspace`.
pub(super) fn read(
    text: &[u8],
    terms: &Terms,
    members: &[Member],
    workspace: &mut [u8],
) -> Result<Claim, Failure> {
    let [scheme, alg, message_sha256, signature, threshold, council_size, policy_sha256, signatures] =
        fields(text)?;
    let named = scheme.string()?;
    let known = Scheme::ALL.into_iter().find(|known| named == known.name());
    let known = known.ok_or(scheme.fault(Reason::UnknownScheme))?;
    scheme.ensure((known == Scheme::Council) == terms.policy.is_some(), Reason::OtherKindOfSigner)?;
    let stated = Algorithm::named(alg.string()?).ok_or(alg.fault(Reason::UnknownAlgorithm))?;
    match terms.policy {
        Some(_) => alg.ensure(stated == terms.algorithm, Reason::CouncilMismatch)?,
        None if stated != terms.algorithm => return Err(Reason::AlgorithmMismatch.in_field(SIGNER)),
        None => {}
    }
    let message_sha256 = message_sha256.read(lower_hex_hash, Reason::BadDigestText)?;

    let room = <[Candidate]>::mut_from_prefix(workspace).map(|(room, _)| room).unwrap_or_default();
    let mut candidates = 0;
    let mut add = |member: usize, value: Value| {
        let candidate = room.get_mut(candidates).ok_or(Reason::WorkspaceTooSmall)?;
        let bytes = candidate.signature.get_mut(..terms.algorithm.signature_len()).or_empty();
        let is_well_formed = value.as_str().is_some_and(|text| ml_dsa::decode_exactly(text, bytes));
        candidate.member = member as u8;
        candidates += usize::from(is_well_formed);
        Ok::<_, Reason>(is_well_formed)
    };
    if let Some(policy) = terms.policy {
        let stated = policy_sha256.read(lower_hex_hash, Reason::BadDigestText)?;
        policy_sha256.ensure(stated == policy, Reason::CouncilMismatch)?;
        threshold.ensure_count(terms.threshold as u32, Reason::CouncilMismatch)?;
        council_size.ensure_count(terms.members as u32, Reason::CouncilMismatch)?;
        // Anyone may add an entry to this list, so one that is of no use must not undo the good ones.
        let entries = signatures.read(Value::elements, Reason::NotAnArray)?;
        for (member, value) in entries.filter_map(|entry| by_a_member(entry, members)) {
            add(member, value)?;
        }
    } else {
        signature.ensure(add(0, signature.required()?)?, Reason::BadMlDsaSignature)?;
    }
    Ok(Claim { scheme: known, message_sha256, candidates })
}

/// The members in the order of [`FIELD_NAMES`], and under those names.
fn fields(text: &[u8]) -> Result<[Field<'_>; FIELD_NAMES.len() - 1], Failure> {
    let [_, paths @ ..] = FIELD_NAMES;
    let names = paths.map(|path| path.get(WHOLE.len() + 1..).or_empty());
    let root = json::parse_convertible(text).and_then(|root| Field::unique(root, names));
    let mut fields = root.map_err(|failure| failure.in_field(WHOLE))?;
    fields.iter_mut().zip(paths).for_each(|(field, path)| field.name = path);
    Ok(fields)
}

/// The position of the member whom an entry names, and the entry's signature.
fn by_a_member<'a>(entry: Value<'a>, members: &[Member]) -> Option<(usize, Value<'a>)> {
    let [fingerprint, signature] = entry.pick(["fingerprint", "signature"]);
    let fingerprint = fingerprint?.as_str()?;
    Some((members.iter().position(|member| member.signer.is_named_by(fingerprint))?, signature?))
}
