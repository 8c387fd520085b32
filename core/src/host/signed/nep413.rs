//! Wallet messages.

use crate::host::Error;
use crate::nep413::{self, Challenge, Reply, Signed};
use crate::report::{Member, Report, Text, serialize_as_report};
use crate::signature::{Ed25519Key, Verifier};
use crate::{Failure, Reason};
use base64ct::{Base64, Encoding};
use core::fmt::Display;
use serde::ser::{Error as _, SerializeMap};

/// As [`nep413::verify_reply`], with the likely cause of a refusal.
pub fn verify_wallet_reply<'d, 'c>(
    document: &'d [u8],
    key: &impl Verifier<Ed25519Key>,
    challenge: &Challenge<'c>,
) -> Result<Reply<'d, 'c>, Error> {
    nep413::verify_reply(document, key, challenge).map_err(|failure| explain(failure, document, challenge))
}

/// As [`verify_wallet_reply`] for each document, in order, and sooner once the key has earned tables in `cache`.
#[cfg(feature = "std")]
pub fn verify_wallet_reply_batch<'d, 'c>(
    documents: &[&'d [u8]],
    key: &Ed25519Key,
    cache: &crate::host::HeapKeyCache<Ed25519Key>,
    challenge: &Challenge<'c>,
) -> alloc::vec::Vec<Result<Reply<'d, 'c>, Error>> {
    let outcomes = super::batches::under_key(
        cache,
        key,
        documents,
        |document| nep413::verify_reply(document, &cache.verifier(key), challenge),
        |batch, key, outcomes| {
            outcomes.extend(nep413::verify_replies_together(batch.iter().copied(), key, *challenge))
        },
    );
    let explained = |(outcome, document): (Result<_, _>, &&[u8])| {
        outcome.map_err(|failure| explain(failure, document, challenge))
    };
    outcomes.into_iter().zip(documents).map(explained).collect()
}

fn explain(failure: Failure, document: &[u8], challenge: &Challenge<'_>) -> Error {
    let lacks_callback = || challenge.callback_url.is_none() && !nep413::names_callback(document);
    if failure.reason == Reason::SignatureMismatch && lacks_callback() {
        Error::new(
            failure,
            "no callback URL was given, and a web wallet signs one, by default the page's address",
        )
    } else {
        failure.into()
    }
}

impl<T: Copy + Display> Report for Signed<T> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let (payload, mut digits) = (self.payload(), [0; 44]);
        object.serialize_entry("signed_message", &Text(payload.message))?;
        object.serialize_entry("recipient", &Text(payload.recipient))?;
        object.serialize_entry(
            "nonce",
            Base64::encode(payload.nonce, &mut digits).map_err(M::Error::custom)?,
        )?;
        payload.callback_url.map(|url| Member("callback_url", Text(url))).members(object)?;
        object.serialize_entry("unchecked", &self.unchecked())
    }
}

serialize_as_report!(Reply<'_, '_>);
serialize_as_report!(nep413::Verified<'_>);
