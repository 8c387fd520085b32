//! `kryverify webhook`.

use super::rows::{Cell, Fields, Row, Shown};
use super::{argument, exact};
use crate::input;
use crate::output::Status;
use crate::problem::{Fatal, Problem};
use crate::run::Printing;
use kryverify::json::Value;
use kryverify::receipt::webhook::{self, Delivery, Event};
use kryverify::{Failure, Reason};
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

const NOTES: &[&str] = &["A copy of this delivery passes too while it is fresh: remember its id."];

/// Verify a webhook delivery from ckrets (RFC 9421)
#[derive(clap::Args)]
pub struct Args {
    /// The request's body, byte for byte; `-` is standard input
    body: PathBuf,
    /// The request's headers, one "Name: value" a line
    #[arg(long, value_name = "FILE")]
    headers: PathBuf,
    /// The issuer's keys, saved from /.well-known/jwks.json
    #[arg(long, value_name = "FILE")]
    jwks: PathBuf,
    /// The URL that you registered with ckrets
    #[arg(long)]
    url: String,
    /// When the delivery arrived, in seconds since 1970 [default: the system's clock]
    #[arg(long, value_name = "SECONDS")]
    now: Option<u64>,
    #[command(flatten)]
    printing: Printing,
}

impl Args {
    pub fn run(self) -> Result<Status, Fatal> {
        self.printing.print_one(&self.body, |source, page| match exact::read(&self.body) {
            Ok(body) => page.add(source, self.verify(&body).map(|event| Shown(event, NOTES))),
            Err(problem) => page.refuse(source, problem),
        })
    }

    fn verify<'a>(&'a self, body: &'a [u8]) -> Result<Event<'a>, Problem> {
        let (headers, jwks) = (input::read_side_file(&self.headers)?, input::read_side_file(&self.jwks)?);
        let jwks = argument::jwks(&jwks, &self.jwks)?;
        let now = self.now.unwrap_or_else(|| UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
        let delivery = Delivery { url: self.url.as_bytes(), headers: split_headers(&headers)?, body };
        let explain = |failure: Failure| match failure.reason {
            Reason::BodyMismatch => Problem::with_detail(failure, exact::editor_marks(body)),
            Reason::SignatureMismatch => {
                Problem::new(failure, "the URL is signed too, character for character")
            }
            Reason::TooOld | Reason::TooNew | Reason::Expired => {
                Problem::new(failure, format!("checked at {}; --now sets that", Cell::Time(now)))
            }
            _ => failure.into(),
        };
        webhook::verify(delivery, &jwks, now).map_err(explain)
    }
}

type Header<'a> = (&'a [u8], &'a [u8]);

/// Names and values, from after any request line to the empty line before a body.
/// A folded value keeps its line break, for the verifier to judge.
fn split_headers(text: &[u8]) -> Result<Vec<Header<'_>>, Problem> {
    let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
    let (mut headers, mut number) = (Vec::new(), 1);
    for lines in text.chunk_by(|&byte, next| byte != b'\n' || matches!(next, b' ' | b'\t')) {
        if !headers.is_empty() && matches!(lines, [b'\n', ..] | [b'\r', b'\n', ..]) {
            break;
        }
        let header = lines.trim_ascii();
        match memchr::memchr(b':', header) {
            Some(colon) => headers.push((header[..colon].trim_ascii(), &header[colon + 1..])),
            None if header.is_empty() || (headers.is_empty() && header.starts_with(b"POST ")) => {}
            None => return Err(Problem::new(Reason::NotAHeader, format!("see line {number} of --headers"))),
        }
        number += memchr::memchr_iter(b'\n', lines).count();
    }
    Ok(headers)
}

impl Fields for Event<'_> {
    fn rows(&self) -> Vec<Row<'_>> {
        vec![("id", Cell::text(self.id())), ("created", Cell::Time(self.created()))]
    }

    fn document(&self) -> Option<(&'static str, Value<'_>)> {
        Some(("body", self.body()))
    }

    fn headline(&self) -> String {
        self.id().to_string()
    }
}
