//! A settlement registry from a reader, and an offer against it.

use super::error::Error;
use super::growing::{CHUNK, Growing};
use super::side_file::SideFile;
use super::text::as_text;
use crate::attestation::Attestation;
use crate::registry::{self, Offer, Options, Registry, Stream};
use crate::saved::offset_in;
use crate::{Failure, Reason, json};
use alloc::format;
use alloc::string::String;
use std::io::Read;

/// Verifies a settlement registry from any reader, holding one line at a time, the totals and the grant ids.
///
/// The text may be UTF-8, or UTF-16 with a byte-order mark. The refusal of an entry gives its line.
pub fn verify_registry(reader: impl Read, options: &Options) -> Result<Registry, Error> {
    let first_size = options.workspace_size() + registry::workspace_size(CHUNK);
    let mut growing = Growing::new(first_size, |workspace| Stream::new(options, workspace))?;
    let verdict = growing.verify_once(&mut as_text(reader), |_, _| Ok(()));
    verdict.map_err(|error| match (options.anchor, SideFile::at_fault(&error.failure)) {
        (Some(anchor), Some(_)) => {
            Error { detail: anchor_flaw(anchor, &error.failure, &mut growing), ..error }
        }
        _ if error.failure.offset.is_none() => error,
        _ => {
            let is_not_one_object =
                matches!(error.failure.reason, Reason::UnexpectedEnd | Reason::TrailingData);
            let detail =
                is_not_one_object.then(|| "a registry has one whole JSON object on each line".into());
            Error { line: Some(growing.stream.line()), detail, ..error }
        }
    })
}

/// As [`Registry::check_offer`], with the figures in the refusal of an offer that is too large.
pub fn check_offer(registry: &Registry, attestation: &Attestation, kry: f64) -> Result<Offer, Error> {
    let balance = registry.balance(attestation).map_err(|failure| match failure.reason {
        Reason::WrongProfile => Error::new(failure, "only a savings attestation can back an offer"),
        _ => failure.into(),
    })?;
    balance.check_offer(kry).map_err(|failure| {
        let (minted, settled, left) = (balance.minted, balance.settled, balance.available());
        let figures =
            format!("{kry} KRY is offered; of {minted} minted, {settled} is settled and {left} is left");
        Error::with_detail(failure, (failure.reason == Reason::OfferTooLarge).then_some(figures))
    })
}

/// The anchor's fault of syntax, or the party at the failure's offset.
fn anchor_flaw(anchor: &[u8], failure: &Failure, growing: &mut Growing<Stream>) -> Option<String> {
    const MAX_SHOWN: usize = 128;
    let root = match json::parse_convertible(anchor) {
        Ok(root) => root,
        Err(syntax) => return Some(syntax.reason.sentence().into()),
    };
    let is_at_fault =
        |party: json::Str| Some(offset_in(anchor, party.spelling()) as u64 - 1) == failure.offset;
    let (party, anchored) = root.get("settled")?.members()?.find(|(party, _)| is_at_fault(*party))?;
    let name: String = party.chars().take(MAX_SHOWN).collect();
    Some(match anchored.as_f64().zip(growing.stream.settled(&mut growing.workspace, party)) {
        Some((anchored, settled)) if failure.reason == Reason::SettledBelowAnchor => {
            format!("the anchor has {anchored} for \"{name}\", and the registry {settled}")
        }
        _ => format!("the party is \"{name}\""),
    })
}
