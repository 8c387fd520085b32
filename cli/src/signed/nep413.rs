//! `kryverify nep413`.

use super::{argument, sheet};
use crate::output::{Page, Sheet, Status, Summary};
use crate::problem::Fatal;
use crate::run::{Check, Inputs, Record};
use base64ct::{Base64, Encoding};
use kryverify::host::{Error, HeapKeyCache};
use kryverify::nep413::{Challenge, Reply};
use kryverify::signature::Ed25519Key;
use kryverify::{Reason, Unchecked, host};

/// Verify messages signed by NEAR wallets (NEP-413)
///
/// The message, the nonce and the callback URL each come from the file or from an option. Where both give one, they
/// must agree. A wallet's own reply holds none of them.
#[derive(clap::Args)]
pub struct Args {
    /// The wallet's public key, in hex or base58
    #[arg(long)]
    key: String,
    /// The recipient that the message must name
    #[arg(long, value_name = "NAME")]
    recipient: String,
    /// The message that you asked the wallet to sign
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    message: Option<String>,
    /// The nonce that you issued, in base64 or hex: refuses a replay
    #[arg(long, value_name = "BYTES", value_parser = argument::bytes::<32>, allow_hyphen_values = true)]
    nonce: Option<[u8; 32]>,
    /// The callback URL that the wallet signed; a web wallet's default is the page's address
    #[arg(long, value_name = "URL")]
    callback_url: Option<String>,
    #[command(flatten)]
    pub inputs: Inputs,
}

impl Args {
    pub fn run(&self) -> Result<Status, Fatal> {
        let challenge = Challenge {
            recipient: &self.recipient,
            message: self.message.as_deref(),
            nonce: self.nonce.as_ref(),
            callback_url: self.callback_url.as_deref(),
        };
        self.inputs.run(Wallet { key: argument::key(&self.key)?, cache: HeapKeyCache::default(), challenge })
    }
}

struct Wallet<'a> {
    key: Ed25519Key,
    cache: HeapKeyCache<Ed25519Key>,
    challenge: Challenge<'a>,
}

impl Check for Wallet<'_> {
    const MAX_RECORD: u64 = super::MAX_RECORD;

    fn check(&self, records: &[Record], page: &mut Page) {
        let outcomes = host::verify_wallet_reply_batch(
            &super::bytes_of(records),
            &self.key,
            &self.cache,
            &self.challenge,
        );
        for (record, outcome) in records.iter().zip(outcomes) {
            page.add(record.source, outcome.map_err(name_the_option));
        }
    }
}

fn name_the_option(error: Error) -> Error {
    let advice = match (error.failure.reason, error.failure.field, &error.detail) {
        (Reason::ChallengeNeeded, Some("message"), _) => {
            "give the --message and --nonce that you issued".into()
        }
        (Reason::ChallengeNeeded, ..) => "give the --nonce that you issued".into(),
        (Reason::SignatureMismatch, _, Some(no_callback)) => {
            format!("{no_callback}; --callback-url gives it")
        }
        _ => return error,
    };
    Error::new(error.failure, advice)
}

impl Summary for Reply<'_, '_> {
    fn summarise(&self, sheet: &mut Sheet) {
        sheet::report_rows(sheet, self);
        sheet.note("Only the NEAR blockchain can tell whether this key belongs to an account.");
    }

    fn headline(&self, line: &mut String) {
        *line = format!("nonce {}", Base64::encode_string(self.payload().nonce));
    }

    fn unchecked(&self) -> Unchecked {
        Self::unchecked(self)
    }
}
