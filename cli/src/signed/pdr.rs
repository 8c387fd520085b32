//! `kryverify pdr`.

use super::rows::{self, Cell, Row, Shown};
use super::tables::Tables;
use super::{argument, exact};
use crate::input;
use crate::output::{Page, Status};
use crate::problem::{Fatal, Problem};
use crate::run::{Check, Inputs, Record};
use kryverify::pdr::{self, Agent, EscrowLock, Expected, External, Fields, Internal, Verified, Work};
use kryverify::signature::{Ed25519Key, Signature};
use kryverify::{Failure, Reason};
use std::path::{Path, PathBuf};

/// Verify AOTrust Provenance Data Records
///
/// A record may be raw bytes, hex, base64, a link with ?pdr=, or an API reply with pdr_b64.
#[derive(clap::Args)]
pub struct Args {
    /// The notary's public key, as hex or ed25519:<base58>
    #[arg(long)]
    key: String,
    /// The notary's account, which the record must name
    #[arg(long, value_name = "NAME")]
    issuer: Option<String>,
    /// The work that the record must be for
    #[arg(long, value_name = "FILE", group = "any_work")]
    work: Option<PathBuf>,
    /// The SHA-256 of that work
    #[arg(long, value_name = "HEX", group = "any_work", value_parser = argument::hash)]
    work_hash: Option<[u8; 32]>,
    /// The agent's signature, which a version 4 record binds to the work
    #[arg(long, value_name = "BASE64", value_parser = argument::base64::<64>, allow_hyphen_values = true)]
    #[arg(requires_all = ["agent_key", "any_work"])]
    agent_sig: Option<Signature>,
    /// The agent's public key, which it binds too
    #[arg(long, value_name = "KEY", requires = "agent_sig")]
    agent_key: Option<String>,
    /// The agent's account, whose hash the record must hold
    #[arg(long, value_name = "ACCOUNT")]
    subject: Option<String>,
    /// The LOCK record of the escrow that the record must settle
    #[arg(long, value_name = "FILE")]
    escrow_lock: Option<PathBuf>,
    #[command(flatten)]
    pub inputs: Inputs,
}

impl Args {
    pub fn run(&self) -> Result<Status, Fatal> {
        let key = argument::key(&self.key)?;
        let agent_key = self.agent_key.as_deref().map(|text| Ed25519Key::decode(text.as_bytes()));
        let agent_key = agent_key.transpose().map_err(argument::refuse("--agent-key"))?;
        let agent = self.agent_sig.as_ref().zip(agent_key.as_ref());
        let agent = agent.map(|(signature, key)| Agent { signature, key });
        let file_hash = self.work.as_deref().map(|path| exact::sha256(path).map_err(|why| why.in_file(path)));
        let file_hash = file_hash.transpose()?;
        let work = file_hash.as_ref().or(self.work_hash.as_ref()).map(|hash| Work { hash, agent });
        let expected = Expected {
            issuer: self.issuer.as_deref().map(str::as_bytes),
            subject: self.subject.as_deref().map(str::as_bytes),
            work,
            escrow_lock: self.escrow_lock.as_deref().map(|path| verify_lock(path, &key)).transpose()?,
        };
        let notes = match (work, agent) {
            (None, _) => &["No work was given, so this does not show what the record is for."][..],
            (_, Some(_)) => {
                &["The binding holds. The agent's signature was not checked: what it signs is unpublished."]
            }
            _ => &[],
        };
        self.inputs.run(Notary { key, tables: Tables::new(), expected, file_hash, notes })
    }
}

fn verify_lock(path: &Path, key: &Ed25519Key) -> Result<EscrowLock, Problem> {
    let lock = decode(&input::read_side_file(path)?).map_err(|failure| failure.in_field("escrow_lock"))?;
    Ok(EscrowLock::verify(&lock, key)?)
}

fn decode(text: &[u8]) -> Result<Vec<u8>, Failure> {
    pdr::decode(text, &mut [0; pdr::MAX_LEN]).map(<[u8]>::to_vec)
}

struct Notary<'a> {
    key: Ed25519Key,
    tables: Tables<Ed25519Key>,
    expected: Expected<'a>,
    file_hash: Option<[u8; 32]>,
    notes: &'a [&'static str],
}

impl Notary<'_> {
    fn verify(&self, records: &[Record]) -> Vec<Result<Verified, Failure>> {
        let decoded: Vec<_> = records.iter().map(|record| decode(record.bytes)).collect();
        // What did not decode keeps its place in the batch as an empty record.
        let raw = decoded.iter().map(|record| record.as_deref().unwrap_or_default());
        let outcomes: Vec<_> = match self.tables.for_key(self.key, records.len()) {
            Some(key) => pdr::verify_batch(raw, &key, &self.expected).collect(),
            None => raw.map(|record| pdr::verify(record, &self.key, &self.expected)).collect(),
        };
        decoded.into_iter().zip(outcomes).map(|(decoded, outcome)| decoded.and(outcome)).collect()
    }

    fn explain(&self, failure: Failure) -> Problem {
        match (failure.reason, self.file_hash) {
            (Reason::WorkMismatch | Reason::BindingMismatch, Some(hash)) => {
                let exactly = "in which line endings, encoding and a final newline all count";
                Problem::new(failure, format!("the file's SHA-256 is {}, {exactly}", Cell::Bytes(&hash)))
            }
            _ => failure.into(),
        }
    }
}

impl Check for Notary<'_> {
    const MAX_RECORD: u64 = super::MAX_RECORD;

    fn check(&self, records: &[Record], page: &mut Page) {
        for (record, outcome) in records.iter().zip(self.verify(records)) {
            page.add(
                record.source,
                outcome.map(|pdr| Shown(pdr, self.notes)).map_err(|why| self.explain(why)),
            );
        }
    }

    fn expect(&mut self, records: usize) {
        self.tables.expect(records);
    }
}

impl rows::Fields for Verified {
    fn rows(&self) -> Vec<Row<'_>> {
        let fields = self.fields();
        let (form, version, own_rows) = match fields {
            Fields::External(record) => ("external", record.version, external_rows(record)),
            Fields::Internal(record) => ("internal", record.version, internal_rows(record)),
        };
        let common = [
            ("form", Cell::text(form)),
            ("version", Cell::Number(version.into())),
            ("timestamp", Cell::Time(fields.timestamp())),
            ("payment_type", Cell::Number(fields.payment_type().0.into())),
            ("payment_name", Cell::text(payment_name(fields))),
        ];
        common.into_iter().chain(own_rows).collect()
    }

    fn headline(&self) -> String {
        format!("{} {}", Cell::Time(self.fields().timestamp()), payment_name(self.fields()))
    }
}

fn payment_name(fields: &Fields) -> &'static str {
    fields.payment_type().name().unwrap_or("unlisted")
}

fn external_rows(record: &External) -> Vec<Row<'_>> {
    vec![
        ("issuer", Cell::text(String::from_utf8_lossy(record.issuer()))),
        ("subject_hash", Cell::Bytes(&record.subject_hash)),
        ("payload_hash", Cell::Bytes(&record.payload_hash)),
        ("merkle_root", Cell::Bytes(&record.merkle_root)),
        ("payment_hash", Cell::Bytes(&record.payment_hash)),
    ]
}

fn internal_rows(record: &Internal) -> Vec<Row<'_>> {
    vec![
        ("pdr_type", Cell::Number(record.pdr_type.into())),
        ("task_id", Cell::Bytes(&record.task_id)),
        ("agent_account_hash", Cell::Bytes(&record.agent_account_hash)),
        ("work_hash", Cell::Bytes(&record.work_hash)),
        ("timestamp_ns", Cell::Number(record.timestamp_ns)),
        ("global_seq", Cell::Number(record.global_seq)),
        ("parent_seq", Cell::Number(record.parent_seq)),
        ("payment_ref", Cell::Bytes(&record.payment_ref)),
        ("semantic_anchor", Cell::Bytes(&record.semantic_anchor)),
        ("signing_mode", Cell::Number(record.signing_mode.into())),
        ("reputation_count", Cell::Number(record.reputation_count.into())),
    ]
}
