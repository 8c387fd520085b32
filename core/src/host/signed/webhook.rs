//! ckrets webhooks.

use super::signed_json::SignedJson;
use super::{editor_marks, is_about_the_jwk, name_kid};
use crate::host::Error;
use crate::receipt::Jwks;
use crate::receipt::webhook::{self, Delivery, Event};
use crate::report::{Member, Report, Text, serialize_as_report};
use crate::{Failure, Reason};
use alloc::{format, string::String, vec, vec::Vec};
use serde::ser::SerializeMap;

/// The names and values of the headers that a delivery needs, from text that [`webhook::split_headers`] takes.
pub fn split_headers(text: &[u8]) -> Result<[(String, Vec<u8>); 5], Error> {
    match webhook::split_headers(text, &mut vec![0; text.len()]) {
        Ok(headers) => Ok(headers.map(|(name, value)| (String::from_utf8_lossy(name).into(), value.into()))),
        Err(failure) => {
            let line = |offset| 1 + text.iter().take(offset as usize).filter(|&&byte| byte == b'\n').count();
            Err(Error::with_detail(failure, failure.offset.map(|offset| format!("line {}", line(offset)))))
        }
    }
}

/// As [`webhook::verify`], with the likely cause of a refusal. The headers may be any pairs of strings or bytes, such
/// as an `http::HeaderMap` or what [`split_headers`] returns.
pub fn verify_webhook<'a>(
    delivery: Delivery<'a, impl IntoIterator<Item = (impl AsRef<[u8]>, impl AsRef<[u8]>)>>,
    jwks: &Jwks<'_>,
    now: u64,
) -> Result<Event<'a>, Error> {
    explained(delivery, |delivery| webhook::verify(delivery, jwks, now))
}

#[cfg(feature = "std")]
impl super::key_sets::IssuerKeys {
    /// As [`verify_webhook`], under the keys that this set has at the time.
    pub fn verify_webhook<'a>(
        &self,
        delivery: Delivery<'a, impl IntoIterator<Item = (impl AsRef<[u8]>, impl AsRef<[u8]>)>>,
        now: u64,
    ) -> Result<Event<'a>, Error> {
        explained(delivery, |delivery| {
            self.with_current(|jwks| webhook::verify_cached(delivery, jwks, self.cache(), now))?
        })
    }
}

fn explained<'a>(
    Delivery { url, headers, body }: Delivery<
        'a,
        impl IntoIterator<Item = (impl AsRef<[u8]>, impl AsRef<[u8]>)>,
    >,
    verify: impl FnOnce(Delivery<'a, Vec<webhook::Header<'_>>>) -> Result<Event<'a>, Failure>,
) -> Result<Event<'a>, Error> {
    let headers: Vec<_> = headers.into_iter().collect();
    let headers = || headers.iter().map(|(name, value)| (name.as_ref(), value.as_ref()));
    verify(Delivery { url, headers: headers().collect(), body }).map_err(|failure| {
        let cause = match failure.reason {
            Reason::BodyMismatch => editor_marks(body),
            Reason::SignatureMismatch => Some("the URL is signed too, character for character".into()),
            _ if is_about_the_jwk(&failure) => webhook::kid(headers()).map(|kid| name_kid(kid.chars())),
            _ => None,
        };
        Error::with_detail(failure, cause)
    })
}

/// Without the body, so that a printer can add it exactly as it was signed. `Serialize` includes it.
impl Report for Event<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("id", &Text(self.id()))?;
        object.serialize_entry("created", &self.created())
    }
}

fn with_body(event: &Event<'_>) -> impl Report {
    (Reason::Verified, (event, Member("body", SignedJson(event.body()))))
}

serialize_as_report!(Event<'_>, with_body);
