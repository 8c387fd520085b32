//! Checks of a signed record against what the caller knows.

use super::envelope::verify_envelope;
use super::fields::{Fields, Internal, PaymentType};
use crate::Reason;
use crate::json::{FieldFault, hex_digits};
use crate::sha256::Sha256;
use crate::signature::{Ed25519Key, Signature};

/// What a record must say. `None` asks for no check, and a check that the record's form rules out fails.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expected<'a> {
    /// The notary's account. An internal record has none.
    pub issuer: Option<&'a [u8]>,
    /// The agent's account, whose hash the record holds.
    pub subject: Option<&'a [u8]>,
    /// The work that the record is for.
    pub work: Option<Work<'a>>,
    /// The escrow that the record settles.
    pub escrow_lock: Option<EscrowLock>,
}

/// A piece of work.
#[derive(Clone, Copy, Debug)]
pub struct Work<'a> {
    /// The SHA-256 of the work.
    pub hash: &'a [u8; 32],
    /// Required for a version 4 record, and for no other.
    pub agent: Option<Agent<'a>>,
}

/// The agent's part of a version 4 record, whose `payload_hash` covers the work's hash and these two.
#[derive(Clone, Copy, Debug)]
pub struct Agent<'a> {
    /// The agent's signature.
    pub signature: &'a Signature,
    /// The agent's public key.
    pub key: &'a [u8; 32],
}

/// A verified record that locks an escrow.
#[derive(Clone, Copy, Debug)]
pub struct EscrowLock {
    pub(super) global_seq: u64,
    pub(super) key: [u8; 32],
}

impl EscrowLock {
    fn check(&self, settled: &Fields, key: &[u8; 32]) -> Result<(), FieldFault> {
        let Fields::Internal(Internal { payment_type: PaymentType::NEAR_ESCROW_SETTLED, parent_seq, .. }) =
            *settled
        else {
            return Err(FieldFault { reason: Reason::NotSettled, field: "payment_type" });
        };
        // Real records carry 0 in both fields, so 0 would pair any two of them. Each notary counts for itself.
        let is_parent = parent_seq != 0 && parent_seq == self.global_seq && *key == self.key;
        require(is_parent, Reason::EscrowMismatch, "parent_seq")
    }
}

impl Expected<'_> {
    pub(super) fn check(&self, fields: &Fields, key: &[u8; 32]) -> Result<(), FieldFault> {
        self.issuer.map_or(Ok(()), |issuer| check_issuer(issuer, fields))?;
        self.subject.map_or(Ok(()), |account| check_subject(account, fields))?;
        self.work.map_or(Ok(()), |work| work.check(fields))?;
        self.escrow_lock.as_ref().map_or(Ok(()), |lock| lock.check(fields, key))
    }

    /// Whether an agent is given, and its signature over the work holds.
    ///
    /// The agent signs the work's hash in a PDR's envelope, but AOTrust has not published whether as bytes or as
    /// lower-case hex. Either shows that the agent signed. Neither may only mean a third form, so it is no refusal.
    #[inline(never)]
    pub(super) fn is_signed_by_agent(&self) -> bool {
        let Some(Work { hash, agent: Some(agent) }) = self.work else { return false };
        let Ok(key) = &Ed25519Key::from_bytes(agent.key) else { return false };
        verify_envelope(hash, agent.signature, key).is_ok()
            || verify_envelope(&hex_digits::<64>(hash), agent.signature, key).is_ok()
    }
}

fn check_issuer(issuer: &[u8], fields: &Fields) -> Result<(), FieldFault> {
    match fields {
        Fields::External(record) => require(record.issuer() == issuer, Reason::IssuerMismatch, "issuer_id"),
        Fields::Internal(_) => Err(FieldFault { reason: Reason::NothingToCompare, field: "issuer_id" }),
    }
}

fn check_subject(account: &[u8], fields: &Fields) -> Result<(), FieldFault> {
    let (hash, field) = match fields {
        Fields::External(record) => (&record.subject_hash, "subject_hash"),
        Fields::Internal(record) => (&record.agent_account_hash, "agent_account_hash"),
    };
    require(hash.iter().any(|&byte| byte != 0), Reason::NothingToCompare, field)?;
    require(*hash == Sha256::digest(account), Reason::SubjectMismatch, field)
}

impl Work<'_> {
    fn check(self, fields: &Fields) -> Result<(), FieldFault> {
        let (hash, field) = match fields {
            Fields::External(record) => (&record.payload_hash, "payload_hash"),
            Fields::Internal(record) => (&record.work_hash, "work_hash"),
        };
        match (fields.binds_agent(), self.agent) {
            (false, None) => require(hash == self.hash, Reason::WorkMismatch, field),
            (true, Some(Agent { signature, key })) => require(
                *hash == Sha256::digest_parts(&[self.hash, signature, key]),
                Reason::BindingMismatch,
                field,
            ),
            (true, None) => Err(FieldFault { reason: Reason::AgentNeeded, field }),
            (false, Some(_)) => Err(FieldFault { reason: Reason::NotBilateral, field }),
        }
    }
}

fn require(holds: bool, otherwise: Reason, field: &'static str) -> Result<(), FieldFault> {
    if holds { Ok(()) } else { Err(FieldFault { reason: otherwise, field }) }
}
