//! `kryverify pdr`.

use super::argument;
use super::sheet::{self, Time};
use crate::input;
use crate::output::{Page, Sheet, Status, Summary};
use crate::problem::Fatal;
use crate::run::{Check, Inputs, Record};
use kryverify::Unchecked;
use kryverify::host::{NotaryKeys, PdrVerifier};
use kryverify::pdr::{Agent, Expected, PaymentType, Verified, Work};
use kryverify::signature::{Ed25519Key, Signature};
use std::path::{Path, PathBuf};

/// Verify AOTrust Provenance Data Records
///
/// A record may be raw bytes, hex, base64, a link that holds one, or an API reply with pdr_b64.
#[derive(clap::Args)]
pub struct Args {
    /// A notary's public key in hex or base58, or a file with one on each line. Repeat it to accept several
    #[arg(long, value_name = "KEY|FILE", required = true)]
    key: Vec<String>,
    /// A payment type to accept, such as X402_BASE. Repeat it to accept several [default: any, UNPAID too]
    #[arg(long, value_name = "NAME", value_parser = payment_type, value_delimiter = ',')]
    payment: Vec<PaymentType>,
    /// The notary's account, which the record must name
    #[arg(long, value_name = "NAME")]
    issuer: Option<String>,
    /// The work that the record must be for
    #[arg(long, value_name = "FILE", group = "any_work")]
    work: Option<PathBuf>,
    /// The SHA-256 of that work
    #[arg(long, value_name = "HEX", group = "any_work", value_parser = argument::hash)]
    work_hash: Option<[u8; 32]>,
    /// The agent's signature in base64 or hex, which a version 4 record binds to the work
    #[arg(long, value_name = "BYTES", value_parser = argument::bytes::<64>, allow_hyphen_values = true)]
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
        let keys = self.key.iter().map(|text| argument::keys(text)).collect::<Result<Vec<_>, _>>()?.concat();
        let keys = NotaryKeys::new(keys);
        let verifier = keys.verifier();
        let agent_key = self.agent_key.as_deref().map(|text| Ed25519Key::decode(text.as_bytes()));
        let agent_key = agent_key.transpose().map_err(argument::refuse("--agent-key"))?;
        let agent = self.agent_sig.as_ref().zip(agent_key.as_ref());
        let agent = agent.map(|(signature, key)| Agent { signature, key });
        let file_hash =
            self.work.as_deref().map(|path| argument::work_hash(path).map_err(|why| why.in_file(path)));
        let file_hash = file_hash.transpose()?;
        let verify_lock = |path: &Path| {
            verifier.verify_escrow_lock(&input::read_side_file(path)?).map_err(|why| why.in_file(path))
        };
        let mut verifier = verifier.expecting(Expected {
            issuer: self.issuer.as_deref().map(str::as_bytes),
            subject: self.subject.as_deref().map(str::as_bytes),
            work: file_hash.as_ref().or(self.work_hash.as_ref()).map(|hash| Work { hash, agent }),
            escrow_lock: self.escrow_lock.as_deref().map(verify_lock).transpose()?,
        });
        if !self.payment.is_empty() {
            verifier = verifier.payment_types(&self.payment);
        }
        self.inputs.run(verifier)
    }
}

fn payment_type(text: &str) -> Result<PaymentType, String> {
    let names = || Vec::from_iter((0..=u8::MAX).filter_map(|number| PaymentType(number).name())).join(", ");
    text.parse().map_err(|_| format!("expected a number up to 255, or one of {}", names()))
}

impl Check for PdrVerifier<'_> {
    const MAX_RECORD: u64 = super::MAX_RECORD;

    fn check(&self, records: &[Record], page: &mut Page) {
        for (record, outcome) in records.iter().zip(self.verify_batch(&super::bytes_of(records))) {
            page.add(record.source, outcome);
        }
    }
}

impl Summary for Verified {
    fn summarise(&self, sheet: &mut Sheet) {
        sheet::report_rows(sheet, self);
    }

    fn headline(&self, line: &mut String) {
        let fields = self.fields();
        *line =
            format!("{} {}", Time(fields.timestamp()), fields.payment_type().name().unwrap_or("unlisted"));
    }

    fn unchecked(&self) -> Unchecked {
        Self::unchecked(self)
    }
}
