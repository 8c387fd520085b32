//! `kryverify webhook`.

use super::argument;
use super::sheet::{self, Time};
use crate::input;
use crate::output::{Sheet, Status, Summary};
use crate::problem::Fatal;
use crate::run::Printing;
use kryverify::host::Error;
use kryverify::json::Value;
use kryverify::receipt::webhook::{Delivery, Event};
use kryverify::{Reason, host};
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

/// Verify a webhook delivery from ckrets (RFC 9421)
#[derive(clap::Args)]
pub struct Args {
    /// The request's body, byte for byte; `-` is standard input
    body: PathBuf,
    /// The request's headers: "Name: value" lines, the output of curl -v, or a JSON object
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
        self.printing.print_one(&self.body, |source, page| match argument::exact_bytes(&self.body) {
            Ok(body) => page.add(source, self.verify(&body)),
            Err(error) => page.refuse(source, error),
        })
    }

    fn verify<'a>(&'a self, body: &'a [u8]) -> Result<Event<'a>, Error> {
        let (headers, jwks) = (input::read_side_file(&self.headers)?, input::read_side_file(&self.jwks)?);
        let jwks = argument::jwks(&jwks, &self.jwks)?;
        let now = self.now.unwrap_or_else(|| UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
        let headers = host::split_headers(&headers).map_err(|why| why.in_file(&self.headers))?;
        let delivery = Delivery { url: self.url.as_bytes(), headers, body };
        host::verify_webhook(delivery, &jwks, now).map_err(|error| match error.failure.reason {
            Reason::TooOld | Reason::TooNew | Reason::Expired => {
                Error::new(error.failure, format!("checked at {}; --now sets that", Time(now)))
            }
            _ => argument::blame_jwks(error, &self.jwks),
        })
    }
}

impl Summary for Event<'_> {
    fn summarise(&self, sheet: &mut Sheet) {
        sheet::report_rows(sheet, self);
        sheet::document_rows(sheet, "body", self.body());
        sheet.note("A copy of this delivery passes too while it is fresh: remember its id.");
    }

    fn document(&self) -> Option<(&'static str, Value<'_>)> {
        Some(("body", self.body()))
    }
}
