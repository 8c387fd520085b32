//! Choosing a key from a JSON Web Key Set (RFC 7517).

#[cfg(not(target_os = "none"))]
use super::index::{self, Index};
use super::repeats::{BYTES_PER_MEMBER, refuse_repeats};
use crate::json::{self, Elements, Field, Str, Value};
use crate::signature::Es256Key;
use crate::{Failure, Reason};
use base64ct::{Base64UrlUnpadded, Encoding};
use core::cmp::Ordering;

/// Several times the members that RFC 7517 and RFC 7518 define for a key. With a bound, the search for a repeated
/// member fits on the stack, and needs no workspace.
const MAX_KEY_MEMBERS: usize = 64;

/// The keys that the caller trusts. Each is read only when a record names it.
#[derive(Clone, Debug)]
pub struct Jwks<'a> {
    keys: Keys<'a>,
}

#[derive(Clone, Debug)]
enum Keys<'a> {
    Listed(Elements<'a>),
    #[cfg(not(target_os = "none"))]
    Indexed(Index<'a>),
}

/// What a key signs. A key for one use never counts for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyUse {
    /// `use` is `sig`, or absent.
    Receipts,
    /// `use` is `ckrets-event`.
    Webhooks,
}

impl<'a> Jwks<'a> {
    /// Reads `{"keys": [...]}`.
    pub fn parse(document: &'a [u8]) -> Result<Self, Failure> {
        listed_keys(document).map(|keys| Self { keys: Keys::Listed(keys) })
    }

    /// The first P-256 key with this `kid` whose `use`, `alg` and `key_ops` allow this use. If that one is broken, no
    /// other is tried.
    pub fn key(&self, kid: &str, key_use: KeyUse) -> Result<Es256Key, Failure> {
        self.find(&|candidate| candidate.code_points().cmp(kid.chars().map(u32::from)), key_use)
    }

    /// `compare` tells how a key's kid sorts beside the one that is wanted.
    pub(super) fn find(
        &self,
        compare: &dyn Fn(Str<'_>) -> Ordering,
        key_use: KeyUse,
    ) -> Result<Es256Key, Failure> {
        match &self.keys {
            Keys::Listed(keys) => first_suitable(keys.clone(), compare, key_use),
            #[cfg(not(target_os = "none"))]
            Keys::Indexed(index) => first_suitable(index.keys_with(compare), compare, key_use),
        }
    }
}

/// For a JWKS that serves many calls. Reading one takes time in proportion to its length, and an index does not.
#[cfg(not(target_os = "none"))]
impl<'a> Jwks<'a> {
    /// The memory that [`Self::write_index`] needs for any JWKS of this length.
    pub const fn index_size(document_len: usize) -> usize {
        index::size(document_len)
    }

    /// Copies a JWKS to the start of `memory` with an index by `kid`, and returns the length of both.
    pub fn write_index(document: &[u8], memory: &mut [u8]) -> Result<usize, Failure> {
        index::write(document, listed_keys(document)?, memory)
    }

    /// The JWKS that [`Self::write_index`] left in `memory`. The format is not for storing.
    pub fn from_index(memory: &'a [u8]) -> Result<Self, Failure> {
        Ok(Self { keys: Keys::Indexed(Index::open(memory).ok_or(Reason::NotPrepared)?) })
    }
}

fn listed_keys(document: &[u8]) -> Result<Elements<'_>, Failure> {
    let keys = json::parse(document).and_then(|root| {
        let [keys] = Field::unique(root, ["keys"])?;
        Ok(keys.read(Value::elements, Reason::BadJwks)?)
    });
    keys.map_err(|failure| Failure { reason: Reason::BadJwks, ..failure })
}

#[inline]
fn first_suitable<'a>(
    keys: impl Iterator<Item = Value<'a>>,
    compare: &dyn Fn(Str<'_>) -> Ordering,
    key_use: KeyUse,
) -> Result<Es256Key, Failure> {
    let mut reason = Reason::UnknownKid;
    for key in keys {
        let [kid, kty, crv, usage, operations, alg, x, y] =
            key.pick(["kid", "kty", "crv", "use", "key_ops", "alg", "x", "y"]);
        if !kid.and_then(Value::as_str).is_some_and(|kid| compare(kid).is_eq()) {
            continue;
        }
        let is = |member: Option<Value<'_>>, text| member.is_some_and(|value| value.is_str(text));
        let is_for_this_use = match key_use {
            KeyUse::Receipts => usage.is_none() || is(usage, "sig"),
            KeyUse::Webhooks => is(usage, "ckrets-event"),
        };
        let is_es256 = is(kty, "EC") && is(crv, "P-256") && (alg.is_none() || is(alg, "ES256"));
        if is_for_this_use && is_es256 && operations.is_none_or(lists_verify) {
            refuse_ambiguous(key)?;
            return read_key(x, y);
        }
        reason = Reason::UnsuitableKey;
    }
    Err(reason.in_field("kid"))
}

// Out of line, these two are never on the stack together.
#[inline(never)]
fn refuse_ambiguous(key: Value<'_>) -> Result<(), Reason> {
    refuse_repeats(key, &mut [0; MAX_KEY_MEMBERS * BYTES_PER_MEMBER]).map_err(|_| Reason::AmbiguousKey)
}

#[inline(never)]
fn read_key(x: Option<Value<'_>>, y: Option<Value<'_>>) -> Result<Es256Key, Failure> {
    Es256Key::from_coordinates(&coordinate(x, "x")?, &coordinate(y, "y")?)
}

fn lists_verify(operations: Value<'_>) -> bool {
    operations.elements().is_some_and(|mut list| list.any(|operation| operation.is_str("verify")))
}

fn coordinate(value: Option<Value<'_>>, name: &'static str) -> Result<[u8; 32], Failure> {
    let (mut text, mut bytes) = ([0; 88], [0; 66]);
    let text = value.and_then(|value| value.as_str()?.unescape(&mut text).ok());
    let bytes = text.and_then(|text| Base64UrlUnpadded::decode(text.as_bytes(), &mut bytes).ok());
    let bytes = bytes.ok_or(Reason::BadCoordinate.in_field(name))?;
    bytes.try_into().map_err(|_| Reason::CoordinateLength.in_field(name))
}
