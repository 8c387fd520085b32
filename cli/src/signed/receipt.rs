//! `kryverify receipt`.

use super::{argument, sheet};
use crate::input;
use crate::output::{Page, Sheet, Status, Summary};
use crate::problem::Fatal;
use crate::run::{Check, Inputs, Record};
use kryverify::Unchecked;
use kryverify::host::{Error, IssuerKeys, Receipt, ReceiptVerifier};
use kryverify::json::Value;
use std::env;
use std::path::{Path, PathBuf};

const DIGEST_KEY_VARIABLE: &str = "KRYVERIFY_DIGEST_KEY";

/// Verify ckrets receipts
///
/// A receipt may be the token (bare, in quotes, after "Bearer " or wrapped over lines), or a reply or problem body
/// with a "receipt" member.
#[derive(clap::Args)]
pub struct Args {
    /// The issuer's keys, saved from /.well-known/jwks.json
    #[arg(long, value_name = "FILE")]
    jwks: PathBuf,
    /// The origin that those keys came from, which the iss claim must equal
    #[arg(long, value_name = "URL")]
    issuer: String,
    /// The event that the typ claim must name, such as reveal [default: any, a denial too]
    #[arg(long, value_name = "NAME")]
    typ: Option<String>,
    /// The text that the tok claim must equal
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    tok: Option<String>,
    /// The secret's digestKey. Set KRYVERIFY_DIGEST_KEY instead to keep it out of the process list
    #[arg(long, value_name = "KEY", allow_hyphen_values = true, requires = "value_file")]
    digest_key: Option<String>,
    /// The secret's exact bytes, which the dig claim must be for
    #[arg(long, value_name = "FILE")]
    value_file: Option<PathBuf>,
    /// A JSON object of audience, passphrase, reveals and ttl, which the pol claim must be for
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    pub inputs: Inputs,
}

impl Args {
    pub fn run(&self) -> Result<Status, Fatal> {
        let jwks = input::read_side_file(&self.jwks)?;
        let keys = IssuerKeys::new(&jwks).map_err(|why| Error::from(why).in_file(&self.jwks))?;
        let mut verifier = keys.verifier(&self.issuer);
        if let Some(event) = &self.typ {
            verifier = verifier.typ(event);
        }
        if let Some(tok) = &self.tok {
            verifier = verifier.tok(tok);
        }
        if let Some(path) = &self.value_file {
            let value = argument::exact_bytes(path).map_err(|why| why.in_file(path))?;
            verifier = verifier
                .value(self.digest_key()?.as_bytes(), &value)
                .map_err(argument::refuse("--digest-key"))?;
        }
        if let Some(path) = &self.policy {
            let policy = input::read_side_file(path)?;
            if policy.len() as u64 > super::MAX_RECORD {
                return Err(Error::too_large(super::MAX_RECORD).in_file(path).into());
            }
            verifier = verifier.policy(&policy).map_err(|why| Error::from(why).in_file(path))?;
        }
        self.inputs.run(Issuer { verifier, jwks_path: &self.jwks })
    }

    fn digest_key(&self) -> Result<String, Fatal> {
        let key = self.digest_key.clone().or_else(|| env::var(DIGEST_KEY_VARIABLE).ok());
        key.ok_or_else(|| Fatal::Message(format!("--value-file needs --digest-key or {DIGEST_KEY_VARIABLE}")))
    }
}

struct Issuer<'a> {
    verifier: ReceiptVerifier<'a>,
    jwks_path: &'a Path,
}

impl Check for Issuer<'_> {
    const MAX_RECORD: u64 = super::MAX_RECORD;

    fn check(&self, records: &[Record], page: &mut Page) {
        for (record, outcome) in records.iter().zip(self.verifier.verify_batch(&super::bytes_of(records))) {
            page.add(record.source, outcome.map_err(|error| argument::blame_jwks(error, self.jwks_path)));
        }
    }
}

impl Summary for Receipt {
    fn summarise(&self, sheet: &mut Sheet) {
        sheet::document_rows(sheet, "claims", self.claims());
    }

    fn headline(&self, line: &mut String) {
        let [iat, typ, jti] = self.claims().pick(["iat", "typ", "jti"]).map(|it| it.unwrap_or(Value::NULL));
        *line = format!("{} {} {}", sheet::date(iat), sheet::text(typ), sheet::text(jti));
    }

    fn unchecked(&self) -> Unchecked {
        Self::unchecked(self)
    }

    fn document(&self) -> Option<(&'static str, Value<'_>)> {
        Some(("claims", self.claims()))
    }
}
