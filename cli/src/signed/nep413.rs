//! `kryverify nep413`.

use super::argument;
use super::rows::{Cell, Fields, Row, Shown};
use super::tables::Tables;
use crate::output::{Page, Status};
use crate::problem::Fatal;
use crate::run::{Check, Inputs, Record};
use base64ct::{Base64, Encoding};
use kryverify::nep413::{self, Expected, Verified};
use kryverify::signature::Ed25519Key;

/// Verify messages signed by NEAR wallets (NEP-413)
#[derive(clap::Args)]
pub struct Args {
    /// The wallet's public key, as hex or ed25519:<base58>
    #[arg(long)]
    key: String,
    /// The recipient that the message must name
    #[arg(long, value_name = "NAME")]
    recipient: String,
    /// The nonce that you issued: refuses a replay
    #[arg(long, value_name = "BASE64", value_parser = argument::base64::<32>, allow_hyphen_values = true)]
    nonce: Option<[u8; 32]>,
    #[command(flatten)]
    pub inputs: Inputs,
}

impl Args {
    pub fn run(&self) -> Result<Status, Fatal> {
        let mut notes = vec!["Whether this key belongs to an account was not checked: that takes the chain."];
        if self.nonce.is_none() {
            notes.push("No nonce was given, so a replayed message would pass too.");
        }
        self.inputs.run(Wallet {
            key: argument::key(&self.key)?,
            tables: Tables::new(),
            expected: Expected { recipient: &self.recipient, nonce: self.nonce.as_ref() },
            notes,
        })
    }
}

struct Wallet<'a> {
    key: Ed25519Key,
    tables: Tables<Ed25519Key>,
    expected: Expected<'a>,
    notes: Vec<&'static str>,
}

impl Check for Wallet<'_> {
    const MAX_RECORD: u64 = super::MAX_RECORD;

    fn check(&self, records: &[Record], page: &mut Page) {
        let documents = records.iter().map(|record| record.bytes);
        let outcomes: Vec<_> = match self.tables.for_key(self.key, records.len()) {
            Some(key) => nep413::verify_json_batch(documents, &key, &self.expected).collect(),
            None => documents.map(|text| nep413::verify_json(text, &self.key, &self.expected)).collect(),
        };
        for (record, outcome) in records.iter().zip(outcomes) {
            page.add(record.source, outcome.map(|message| Shown(message, &self.notes)));
        }
    }

    fn expect(&mut self, records: usize) {
        self.tables.expect(records);
    }
}

impl Fields for Verified<'_> {
    fn rows(&self) -> Vec<Row<'_>> {
        let payload = self.payload();
        let mut rows = vec![
            ("signed_message", Cell::text(payload.message)),
            ("recipient", Cell::text(payload.recipient)),
            ("nonce", Cell::Text(Base64::encode_string(payload.nonce))),
        ];
        rows.extend(payload.callback_url.map(|url| ("callback_url", Cell::text(url))));
        rows
    }

    fn headline(&self) -> String {
        format!("nonce {}", Base64::encode_string(self.payload().nonce))
    }
}
