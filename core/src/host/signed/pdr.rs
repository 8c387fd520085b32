//! PDRs.

#[cfg(feature = "std")]
use super::key_sets::NotaryKeys;
use crate::host::Error;
use crate::pdr::{self, EscrowLock, Expected, Fields, PaymentType, Verified};
use crate::report::{Hex, Report, serialize_as_report};
use crate::signature::Ed25519Key;
use crate::{Failure, Reason, saved};
use alloc::{format, string::String, vec::Vec};
use serde::ser::SerializeMap;

/// Verifies PDRs, in any spelling, under any of several notary keys.
///
/// ```
/// use kryverify::host::{self, PdrVerifier};
///
/// let keys = host::decode_keys(include_bytes!("../../../../examples/records/notary.key"))?;
/// let paid = ["X402_BASE".parse()?];
/// let verifier = PdrVerifier::new(&keys).payment_types(&paid);
/// let record = verifier.verify(include_bytes!("../../../../examples/records/pdr.txt"))?;
/// assert_eq!(record.key(), keys[0].as_bytes());
/// # Ok::<(), host::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PdrVerifier<'a> {
    keys: Keys<'a>,
    expected: Expected<'a>,
    payment_types: Option<&'a [PaymentType]>,
}

#[derive(Clone, Copy, Debug)]
enum Keys<'a> {
    Plain(&'a [Ed25519Key]),
    #[cfg(feature = "std")]
    Set(&'a NotaryKeys),
}

#[cfg(feature = "std")]
impl NotaryKeys {
    /// Requires a signature by one of the keys that this set has at the time, and nothing more.
    pub fn verifier(&self) -> PdrVerifier<'_> {
        PdrVerifier::under(Keys::Set(self))
    }
}

impl<'a> PdrVerifier<'a> {
    /// Requires a signature by one of these keys, and nothing more. For many records, `NotaryKeys` is faster.
    pub fn new(keys: &'a [Ed25519Key]) -> Self {
        Self::under(Keys::Plain(keys))
    }

    fn under(keys: Keys<'a>) -> Self {
        Self { keys, expected: Expected::default(), payment_types: None }
    }

    /// Also requires what `expected` names.
    #[must_use]
    pub const fn expecting(self, expected: Expected<'a>) -> Self {
        Self { expected, ..self }
    }

    /// Also requires one of these payment types.
    #[must_use]
    pub const fn payment_types(self, accepted: &'a [PaymentType]) -> Self {
        Self { payment_types: Some(accepted), ..self }
    }

    /// Verifies the record that locked an escrow, for [`Expected::escrow_lock`]. Only the keys apply to it.
    pub fn verify_escrow_lock(&self, input: &[u8]) -> Result<EscrowLock, Error> {
        let lock =
            Self::under(self.keys).verify(input).map_err(|error| error.failure.in_field("escrow_lock"))?;
        let (form, payment) = (form_name(lock.fields()), payment_name(lock.fields()));
        EscrowLock::try_from(&lock)
            .map_err(|why| Error::new(why, format!("it is an {form} record of type {payment}")))
    }

    /// Verifies one record.
    pub fn verify(&self, input: &[u8]) -> Result<Verified, Error> {
        let mut buffer = [0; pdr::MAX_LEN];
        let record = pdr::decode(input, &mut buffer)?;
        self.finish(match self.keys {
            Keys::Plain(keys) => pdr::verify_any(record, keys.iter().copied(), &self.expected),
            #[cfg(feature = "std")]
            Keys::Set(set) => pdr::verify_signature_cached(record, &set.current(), set.cache())
                .and_then(|(record, _)| record.check(&self.expected)),
        })
    }

    /// As [`Self::verify`] for each input, in order, and under `NotaryKeys` sooner.
    pub fn verify_batch(&self, inputs: &[&[u8]]) -> Vec<Result<Verified, Error>> {
        match self.keys {
            #[cfg(feature = "std")]
            Keys::Set(set) => {
                self.verify_under(set, inputs).into_iter().map(|outcome| self.finish(outcome)).collect()
            }
            Keys::Plain(_) => inputs.iter().map(|input| self.verify(input)).collect(),
        }
    }

    /// A record does not name its key. So records are tried one by one under every key, until two in a row have the same
    /// signer. Then all that are left are tried together under that key.
    #[cfg(feature = "std")]
    fn verify_under(&self, set: &NotaryKeys, inputs: &[&[u8]]) -> Vec<Result<Verified, Failure>> {
        /// With fewer left, trying them together saves nothing.
        const WORTH_A_BATCH: usize = 16;
        let (keys, cache) = (set.current(), set.cache());
        let decoded = |input: &&[u8]| pdr::decode(input, &mut [0; pdr::MAX_LEN]).map(<[u8]>::to_vec);
        let (mut outcomes, mut waiting) =
            (Vec::with_capacity(inputs.len()), alloc::collections::VecDeque::new());
        for (place, record) in inputs.iter().map(decoded).enumerate() {
            match record {
                Ok(record) => waiting.push_back((place, record)),
                Err(failure) => outcomes.push((place, Err(failure))),
            }
        }
        let mut latest = None;
        while let Some((place, record)) = waiting.pop_front() {
            let found = pdr::verify_signature_cached(&record, &keys, cache);
            outcomes.push((place, found.and_then(|(record, _)| record.check(&self.expected))));
            let signer = found.ok().map(|(_, key)| key);
            let is_again = core::mem::replace(&mut latest, signer) == signer;
            let Some(key) = signer.filter(|_| is_again && waiting.len() >= WORTH_A_BATCH) else { continue };
            let records = waiting.iter().map(|(_, record)| record);
            let batch = cache
                .with_batch(key, |key| Vec::from_iter(pdr::verify_together(records, key, &self.expected)));
            let mut batch = batch.into_iter().flatten();
            waiting.retain(|&(place, _)| {
                let settled =
                    batch.next().filter(|outcome| keys.len() == 1 || !pdr::may_be_under_another_key(outcome));
                outcomes.extend(settled.map(|outcome| (place, outcome)));
                settled.is_none()
            });
        }
        outcomes.sort_by_key(|&(place, _)| place);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    /// Checks the payment, and explains a refusal.
    fn finish(&self, outcome: Result<Verified, Failure>) -> Result<Verified, Error> {
        let record = outcome.map_err(|failure| match (failure.reason, self.expected.work) {
            (Reason::WorkMismatch | Reason::BindingMismatch, Some(work)) => {
                let exactly = "in which line endings, encoding and a final newline all count";
                Error::new(failure, format!("the given work's SHA-256 is {}, {exactly}", Hex(work.hash)))
            }
            _ => failure.into(),
        })?;
        if let Some(accepted) = self.payment_types {
            let explain = |failure| Error::new(failure, format!("it is {}", payment_name(record.fields())));
            record.require_payment(accepted.iter().copied()).map_err(explain)?;
        }
        Ok(record)
    }
}

/// The keys in a file: one on each line, as [`Ed25519Key::decode`] reads it. `#` starts a comment.
pub fn decode_keys(text: &[u8]) -> Result<Vec<Ed25519Key>, Error> {
    let mut keys = Vec::new();
    for (line, number) in text.split(|&byte| byte == b'\n').zip(1_u64..) {
        if let Some(text @ [_, ..]) = line.split(|&byte| byte == b'#').next().map(saved::trim) {
            let key = Ed25519Key::decode(text).and_then(|bytes| Ed25519Key::from_bytes(&bytes));
            keys.push(key.map_err(|failure| Error::new(failure, format!("line {number}")))?);
        }
    }
    if keys.is_empty() { Err(Error::new(Reason::BadKeyText, "it holds no key")) } else { Ok(keys) }
}

/// The SHA-256 of a piece of work of any size, for [`pdr::Work`].
#[cfg(feature = "std")]
pub fn hash_work(work: impl std::io::Read) -> std::io::Result<[u8; 32]> {
    use crate::sha256::Sha256;
    use std::io::{BufRead, BufReader};

    let (mut work, mut hash) = (BufReader::with_capacity(64 << 10, work), Sha256::new());
    while let chunk @ [_, ..] = work.fill_buf()? {
        let len = chunk.len();
        hash.update(chunk);
        work.consume(len);
    }
    Ok(hash.finalize())
}

const fn form_name(fields: &Fields) -> &'static str {
    match fields {
        Fields::External(_) => "external",
        Fields::Internal(_) => "internal",
    }
}

fn payment_name(fields: &Fields) -> &'static str {
    fields.payment_type().name().unwrap_or("unlisted")
}

impl Report for Verified {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let fields = self.fields();
        let (Fields::External(pdr::External { version, .. })
        | Fields::Internal(pdr::Internal { version, .. })) = fields;
        object.serialize_entry("form", form_name(fields))?;
        object.serialize_entry("version", version)?;
        object.serialize_entry("timestamp", &fields.timestamp())?;
        object.serialize_entry("payment_type", &fields.payment_type().0)?;
        object.serialize_entry("payment_name", payment_name(fields))?;
        match fields {
            Fields::External(record) => {
                object.serialize_entry("issuer", &*String::from_utf8_lossy(record.issuer()))?;
                object.serialize_entry("subject_hash", &Hex(&record.subject_hash))?;
                object.serialize_entry("payload_hash", &Hex(&record.payload_hash))?;
                object.serialize_entry("merkle_root", &Hex(&record.merkle_root))?;
                object.serialize_entry("payment_hash", &Hex(&record.payment_hash))?;
            }
            Fields::Internal(record) => {
                object.serialize_entry("pdr_type", &record.pdr_type)?;
                object.serialize_entry("task_id", &Hex(&record.task_id))?;
                object.serialize_entry("agent_account_hash", &Hex(&record.agent_account_hash))?;
                object.serialize_entry("work_hash", &Hex(&record.work_hash))?;
                object.serialize_entry("timestamp_ns", &record.timestamp_ns)?;
                object.serialize_entry("global_seq", &record.global_seq)?;
                object.serialize_entry("parent_seq", &record.parent_seq)?;
                object.serialize_entry("payment_ref", &Hex(&record.payment_ref))?;
                object.serialize_entry("semantic_anchor", &Hex(&record.semantic_anchor))?;
                object.serialize_entry("signing_mode", &record.signing_mode)?;
                object.serialize_entry("reputation_count", &record.reputation_count)?;
            }
        }
        object.serialize_entry("key", &Hex(self.key()))?;
        object.serialize_entry("unchecked", &self.unchecked())
    }
}

serialize_as_report!(Verified);
