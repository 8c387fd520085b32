//! `kryverify receipt`.

use super::rows::{Fields, Row, Shown, json_cell, time_cell};
use super::tables::Tables;
use super::{argument, exact};
use crate::input;
use crate::output::{Page, Status};
use crate::problem::{Fatal, Problem};
use crate::run::{Check, Inputs, Record};
use kryverify::json::{self, Value};
use kryverify::receipt::{self, DIG_LEN, Expected, Jwks, POL_LEN, Receipt};
use kryverify::signature::Es256Key;
use kryverify::{Failure, Reason};
use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};

const DIGEST_KEY_VARIABLE: &str = "KRYVERIFY_DIGEST_KEY";

/// Verify ckrets receipts
///
/// A receipt may be the token itself, or a reply or problem body with a "receipt" member.
#[derive(clap::Args)]
pub struct Args {
    /// The issuer's keys, saved from /.well-known/jwks.json
    #[arg(long, value_name = "FILE")]
    jwks: PathBuf,
    /// The origin that those keys came from, which the iss claim must equal
    #[arg(long, value_name = "URL")]
    issuer: String,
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
        let value = self.value_file.as_deref().map(|path| exact::read(path).map_err(|why| why.in_file(path)));
        let value = value.transpose()?;
        let dig = value.as_deref().map(|value| self.dig(value)).transpose()?;
        let pol =
            self.policy.as_deref().map(|path| pol(path).map_err(|why| why.in_file(path))).transpose()?;
        let expected = Expected {
            issuer: &self.issuer,
            tok: self.tok.as_deref().map(str::as_bytes),
            dig: dig.as_ref().map(|dig| &dig[..]),
            pol: pol.as_ref().map(|pol| &pol[..]),
        };
        let is_tied_to_a_secret = expected.tok.is_some() || expected.dig.is_some();
        self.inputs.run(Issuer {
            jwks: argument::jwks(&jwks, &self.jwks)?,
            tables: Tables::new(),
            expected,
            value_marks: value.as_deref().and_then(exact::editor_marks),
            note: (!is_tied_to_a_secret).then_some(
                "No tok or value was given, so this does not show which secret the receipt is for.",
            ),
        })
    }

    fn dig(&self, value: &[u8]) -> Result<[u8; DIG_LEN], Fatal> {
        let key = self.digest_key.clone().or_else(|| env::var(DIGEST_KEY_VARIABLE).ok());
        let missing = || Fatal::Message(format!("--value-file needs --digest-key or {DIGEST_KEY_VARIABLE}"));
        Ok(receipt::dig(key.ok_or_else(missing)?.as_bytes(), value)
            .map_err(argument::refuse("--digest-key"))?)
    }
}

fn pol(path: &Path) -> Result<[u8; POL_LEN], Problem> {
    let policy = input::read_text(path, super::MAX_RECORD)?;
    Ok(receipt::pol(&policy, &mut input::zeroed(json::canonical_workspace_size(policy.len()))?)?)
}

struct Issuer<'a> {
    jwks: Jwks<'a>,
    tables: Tables<Es256Key>,
    expected: Expected<'a>,
    value_marks: Option<String>,
    note: Option<&'static str>,
}

type Outcome<'w> = Result<Receipt<'w>, Failure>;

impl Issuer<'_> {
    /// The records' places, gathered by the key that they name. That only saves time: each is still checked in full.
    fn by_key(&self, records: &[Record], workspace: &mut [u8]) -> Vec<(Option<Es256Key>, Vec<usize>)> {
        let mut groups: Vec<(_, Vec<_>)> = Vec::new();
        let mut keys_by_header = HashMap::new();
        for (place, Record { bytes, .. }) in records.iter().enumerate() {
            let header = &bytes[..memchr::memchr(b'.', bytes).unwrap_or(0)];
            let key = keys_by_header.entry(header).or_insert(None);
            *key = key.or_else(|| receipt::signing_key(bytes, &self.jwks, workspace).ok());
            match groups.iter_mut().find(|(group_key, _)| group_key == key) {
                Some((_, places)) => places.push(place),
                None => groups.push((*key, vec![place])),
            }
        }
        groups
    }

    fn verify<'w>(
        &self,
        tokens: &[&[u8]],
        key: Option<Es256Key>,
        mut room: &'w mut [u8],
    ) -> Vec<Outcome<'w>> {
        let Self { jwks, expected, .. } = self;
        match key.and_then(|key| self.tables.for_key(key, tokens.len())) {
            Some(key) => receipt::verify_batch(tokens.iter().copied(), jwks, &key, expected, room).collect(),
            None => {
                let verify = |token| receipt::verify(token, jwks, expected, share_for(&[token], &mut room));
                tokens.iter().copied().map(verify).collect()
            }
        }
    }

    fn explain(&self, failure: Failure) -> Problem {
        let is_about_the_value = matches!(failure.reason, Reason::ValueMismatch | Reason::CiphertextMismatch);
        Problem::with_detail(failure, self.value_marks.clone().filter(|_| is_about_the_value))
    }
}

/// Takes these tokens' share of a workspace.
fn share_for<'w>(tokens: &[&[u8]], workspace: &mut &'w mut [u8]) -> &'w mut [u8] {
    let size = receipt::workspace_size(tokens.iter().map(|token| token.len()).sum());
    workspace.split_off_mut(..size).unwrap_or_default()
}

impl Check for Issuer<'_> {
    const MAX_RECORD: u64 = super::MAX_RECORD;

    fn check(&self, records: &[Record], page: &mut Page) {
        let total_len = records.iter().map(|record| record.bytes.len()).sum();
        let mut workspace = &mut vec![0; receipt::workspace_size(total_len)][..];
        let mut outcomes = Vec::with_capacity(records.len());
        for (key, places) in self.by_key(records, workspace) {
            let tokens: Vec<_> = places.iter().map(|&place| records[place].bytes).collect();
            outcomes.extend(places.into_iter().zip(self.verify(
                &tokens,
                key,
                share_for(&tokens, &mut workspace),
            )));
        }
        outcomes.sort_by_key(|&(place, _)| place);
        for (record, (_, outcome)) in records.iter().zip(outcomes) {
            let outcome = outcome.map(|receipt| Shown(receipt, self.note.as_slice()));
            page.add(record.source, outcome.map_err(|failure| self.explain(failure)));
        }
    }

    fn expect(&mut self, records: usize) {
        self.tables.expect(records);
    }
}

impl Fields for Receipt<'_> {
    fn rows(&self) -> Vec<Row<'_>> {
        Vec::new()
    }

    fn document(&self) -> Option<(&'static str, Value<'_>)> {
        Some(("claims", self.claims()))
    }

    fn headline(&self) -> String {
        let [iat, typ, jti] = self.claims().pick(["iat", "typ", "jti"]).map(|it| it.unwrap_or(Value::NULL));
        format!("{} {} {}", time_cell(iat), json_cell(typ), json_cell(jti))
    }
}
