//! Webhook deliveries from ckrets: HTTP message signatures (RFC 9421) in the one shape that it sends.

mod headers;

pub use headers::{Header, split_headers};

use super::{Jwks, KeyUse, MAX_DER_LEN, fixed_signature};
use crate::json::{self, Field, Str, Value};
use crate::sha256::Sha256;
use crate::signature::{Es256Key, Prepared, Signature, Slot, Verifier};
use crate::{Failure, Reason};
use base64ct::{Base64, Encoding};
use headers::one_line;

/// The age, in seconds, beyond which a delivery counts as a replay.
pub const MAX_AGE: u64 = 300;
/// How far apart, in seconds, the two clocks may be.
pub const CLOCK_SKEW: u64 = 60;

const COMPONENTS: &str = r#"("@method" "@target-uri" "content-digest" "content-type" "webhook-id")"#;
const ALGORITHM_AND_TAG: &str = r#"";alg="ecdsa-p256-sha256";tag="ckrets-webhook""#;
const MAX_TIME_DIGITS: usize = 12;

/// A POST as the receiver got it.
#[derive(Clone, Copy, Debug)]
pub struct Delivery<'a, Headers> {
    /// The URL that the receiver registered with ckrets, not one rebuilt from the request.
    pub url: &'a [u8],
    /// Every header as a pair of name and value, repeats included.
    pub headers: Headers,
    /// The body's exact bytes.
    pub body: &'a [u8],
}

/// A delivery whose signature holds and is fresh.
#[derive(Clone, Copy, Debug)]
pub struct Event<'a> {
    id: Str<'a>,
    created: u64,
    body: Value<'a>,
}

impl<'a> Event<'a> {
    /// The event's id. Within [`MAX_AGE`], only remembering it stops a replay.
    pub const fn id(&self) -> Str<'a> {
        self.id
    }

    /// When the delivery was signed, in seconds since 1970.
    pub const fn created(&self) -> u64 {
        self.created
    }

    /// The body, which is an object.
    pub const fn body(&self) -> Value<'a> {
        self.body
    }
}

/// Checks a delivery's signature, its body, and its age at `now`, in seconds since 1970.
pub fn verify<'a, 'h>(
    delivery: Delivery<'a, impl IntoIterator<Item = Header<'h>>>,
    jwks: &Jwks<'_>,
    now: u64,
) -> Result<Event<'a>, Failure> {
    verify_by(delivery, jwks, now, |key, message, signature| key.verify(message, signature))
}

/// As [`verify`], and sooner if the delivery names the prepared key. The JWKS alone decides which keys count.
pub fn verify_prepared<'a, 'h>(
    delivery: Delivery<'a, impl IntoIterator<Item = Header<'h>>>,
    jwks: &Jwks<'_>,
    prepared: &Prepared<Es256Key, impl AsRef<[Slot<Es256Key>]>>,
    now: u64,
) -> Result<Event<'a>, Failure> {
    verify_by(delivery, jwks, now, |key, message, signature| {
        prepared.or_plain(key).verify(message, signature)
    })
}

/// As [`verify`], and sooner once the key has earned tables in `cache`.
#[cfg(not(target_os = "none"))]
pub fn verify_cached<'a, 'h>(
    delivery: Delivery<'a, impl IntoIterator<Item = Header<'h>>>,
    jwks: &Jwks<'_>,
    cache: &crate::signature::KeyCache<Es256Key, impl crate::signature::TableMemory<Es256Key>>,
    now: u64,
) -> Result<Event<'a>, Failure> {
    verify_by(delivery, jwks, now, |key, message, signature| cache.verifier(key).verify(message, signature))
}

fn verify_by<'a, 'h>(
    Delivery { url, headers, body }: Delivery<'a, impl IntoIterator<Item = Header<'h>>>,
    jwks: &Jwks<'_>,
    now: u64,
    check_signature: impl FnOnce(&Es256Key, &[&[u8]], &Signature) -> Result<(), Failure>,
) -> Result<Event<'a>, Failure> {
    let [digest, content_type, webhook_id, input, signature] = headers::find(headers)?;
    let parameters = Parameters::parse(input).ok_or(Reason::HeaderShape.in_field("signature-input"))?;
    let signature = parse_signature(signature).map_err(|reason| reason.in_field("signature"))?;
    #[rustfmt::skip]
    let signed: [&[u8]; 11] = [
        b"\"@method\": POST",
        b"\n\"@target-uri\": ", one_line(url, "url")?,
        b"\n\"content-digest\": ", digest,
        b"\n\"content-type\": ", content_type,
        b"\n\"webhook-id\": ", webhook_id,
        b"\n\"@signature-params\": ", parameters.text.as_bytes(),
    ];
    check_signature(&jwks.key(parameters.key_id, KeyUse::Webhooks)?, &signed, &signature)?;
    check_digest(digest, body).map_err(|reason| reason.in_field("content-digest"))?;
    parameters.check_age(now)?;

    let body = json::parse(body)?;
    let [id] = Field::unique(body, ["id"])?;
    id.ensure_text(
        str::from_utf8(webhook_id).map_err(|_| id.fault(Reason::EventIdMismatch))?,
        Reason::EventIdMismatch,
    )?;
    Ok(Event { id: id.string()?, created: parameters.created, body })
}

/// The `keyid` in a delivery's headers. This verifies nothing.
pub fn kid<'h>(headers: impl IntoIterator<Item = Header<'h>>) -> Option<&'h str> {
    let [.., input, _] = headers::find(headers).ok()?;
    Parameters::parse(input).map(|parameters| parameters.key_id)
}

/// `Signature-Input`, after its label.
struct Parameters<'h> {
    text: &'h str,
    created: u64,
    expires: u64,
    key_id: &'h str,
}

impl<'h> Parameters<'h> {
    fn parse(header: &'h [u8]) -> Option<Self> {
        let text = str::from_utf8(header).ok()?.strip_prefix("sig1=")?;
        let (created, rest) = text.strip_prefix(COMPONENTS)?.strip_prefix(";created=")?.split_once(';')?;
        let (expires, rest) = rest.strip_prefix("expires=")?.split_once(';')?;
        let key_id = rest.strip_prefix("keyid=\"")?.strip_suffix(ALGORITHM_AND_TAG)?;
        let is_plain =
            key_id.bytes().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\'));
        is_plain.then_some(Self { text, created: seconds(created)?, expires: seconds(expires)?, key_id })
    }

    fn check_age(&self, now: u64) -> Result<(), Failure> {
        if self.created.saturating_sub(now) > CLOCK_SKEW {
            Err(Reason::TooNew.in_field("created"))
        } else if now.saturating_sub(self.created) > MAX_AGE {
            Err(Reason::TooOld.in_field("created"))
        } else if now.saturating_sub(self.expires) > CLOCK_SKEW {
            Err(Reason::Expired.in_field("expires"))
        } else {
            Ok(())
        }
    }
}

fn seconds(digits: &str) -> Option<u64> {
    let is_plain = digits.len() <= MAX_TIME_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| is_plain)
}

/// The base64 in `label=:base64:`.
fn byte_sequence<'h>(header: &'h [u8], opening: &[u8]) -> Result<&'h [u8], Reason> {
    header.strip_prefix(opening).and_then(|rest| rest.strip_suffix(b":")).ok_or(Reason::HeaderShape)
}

fn parse_signature(header: &[u8]) -> Result<Signature, Reason> {
    fixed_signature(Base64::decode(byte_sequence(header, b"sig1=:")?, &mut [0; MAX_DER_LEN]))
}

fn check_digest(header: &[u8], body: &[u8]) -> Result<(), Reason> {
    match Base64::decode(byte_sequence(header, b"sha-256=:")?, &mut [0; 32]) {
        Ok(digest) if *digest == Sha256::digest(body) => Ok(()),
        Ok(_) => Err(Reason::BodyMismatch),
        Err(_) => Err(Reason::HeaderShape),
    }
}
