//! Checks of a signed record against what the caller knows.

use super::{External, Fields, Internal, PaymentType};
use crate::signature::{Ed25519Key, Signature, Verifier};
use crate::{Failure, Reason};
use sha2::{Digest, Sha256};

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

/// The agent's part of a bilateral record. What it signs is unpublished, so only the binding is checked.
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
    global_seq: u64,
}

impl EscrowLock {
    /// Checks an internal record of type NEAR_ESCROW_LOCK. Use the key that the settled record is checked with.
    pub fn verify(record: &[u8], key: &impl Verifier<Ed25519Key>) -> Result<Self, Failure> {
        let failure =
            match super::verify(record, key, &Expected::default()).as_ref().map(|lock| lock.fields()) {
                Ok(&Fields::Internal(Internal {
                    payment_type: PaymentType::NEAR_ESCROW_LOCK,
                    global_seq,
                    ..
                })) => {
                    return Ok(Self { global_seq });
                }
                Ok(_) => Reason::NotAnEscrowLock.into(),
                Err(failure) => *failure,
            };
        Err(failure.in_field("escrow_lock"))
    }

    fn check(self, settled: &Fields) -> Result<(), Failure> {
        match *settled {
            Fields::Internal(Internal {
                payment_type: PaymentType::NEAR_ESCROW_SETTLED, parent_seq, ..
            }) => {
                // Real records carry 0 in both fields, so 0 would pair any two of them.
                require(
                    parent_seq != 0 && parent_seq == self.global_seq,
                    Reason::EscrowMismatch,
                    "parent_seq",
                )
            }
            _ => Err(Reason::NotSettled.into()),
        }
    }
}

impl Expected<'_> {
    pub(super) fn check(&self, fields: &Fields) -> Result<(), Failure> {
        self.issuer.map_or(Ok(()), |issuer| check_issuer(issuer, fields))?;
        self.subject.map_or(Ok(()), |account| check_subject(account, fields))?;
        self.work.map_or(Ok(()), |work| work.check(fields))?;
        self.escrow_lock.map_or(Ok(()), |lock| lock.check(fields))
    }
}

fn check_issuer(issuer: &[u8], fields: &Fields) -> Result<(), Failure> {
    match fields {
        Fields::External(record) => require(record.issuer() == issuer, Reason::IssuerMismatch, "issuer_id"),
        Fields::Internal(_) => Err(Reason::NothingToCompare.in_field("issuer_id")),
    }
}

fn check_subject(account: &[u8], fields: &Fields) -> Result<(), Failure> {
    let (hash, field) = match fields {
        Fields::External(record) => (&record.subject_hash, "subject_hash"),
        Fields::Internal(record) => (&record.agent_account_hash, "agent_account_hash"),
    };
    require(*hash != [0; 32], Reason::NothingToCompare, field)?;
    require(*hash == sha256(&[account]), Reason::SubjectMismatch, field)
}

impl Work<'_> {
    fn check(self, fields: &Fields) -> Result<(), Failure> {
        let (hash, field) = match fields {
            Fields::External(record) => (&record.payload_hash, "payload_hash"),
            Fields::Internal(record) => (&record.work_hash, "work_hash"),
        };
        let is_bilateral = matches!(fields, Fields::External(External { version: 4, .. }));
        match (is_bilateral, self.agent) {
            (false, None) => require(hash == self.hash, Reason::WorkMismatch, field),
            (true, Some(Agent { signature, key })) => {
                require(*hash == sha256(&[self.hash, signature, key]), Reason::BindingMismatch, field)
            }
            (true, None) => Err(Reason::AgentNeeded.in_field(field)),
            (false, Some(_)) => Err(Reason::NotBilateral.in_field(field)),
        }
    }
}

fn sha256(parts: &[&[u8]]) -> [u8; 32] {
    parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize().into()
}

fn require(holds: bool, otherwise: Reason, field: &'static str) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(otherwise.in_field(field)) }
}
