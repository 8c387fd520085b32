//! Which request a receipt or a provider's row says it is about.

use crate::json::{Str, Value, lower_hex_hash};
use crate::packet::python::is_space;
use crate::sha256::Sha256;

/// In a receipt's `detail`, a request id follows this.
const MARKER: &[u8] = b"/openrouter:";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Identity {
    /// It names no request.
    Unclaimed,
    /// It tries to, but an id is malformed or two differ.
    Invalid,
    /// The SHA-256 of the id, which is all that a public T1 manifest gives.
    Digest([u8; 32]),
}

impl Identity {
    pub fn of_row(row: Value) -> Self {
        let [id, request_id] =
            row.pick(["id", "request_id"]).map(|id| id.map_or(Self::Unclaimed, Self::of_id));
        id.and(request_id)
    }

    pub fn of_receipt(receipt: Value) -> Self {
        let [id, digest, detail] =
            receipt.pick(["provider_request_id", "provider_request_id_sha256", "detail"]);
        let mut identity =
            id.map_or(Self::Unclaimed, Self::of_id).and(digest.map_or(Self::Unclaimed, Self::of_hex));
        let Some(detail) = detail else { return identity };
        // The marker has no quote in it, so an object or an array can be searched as if it were one long string.
        let mut rest = detail.as_str().unwrap_or(Str::new(detail.text())).code_points();
        let mut has_marker = false;
        while skip_past_marker(&mut rest) {
            has_marker = true;
            if detail.as_str().is_some() {
                identity = identity.and(Self::of_run(rest.clone()));
            }
        }
        if has_marker && identity == Self::Unclaimed { Self::Invalid } else { identity }
    }

    /// An id is text with no space around it.
    fn of_id(id: Value) -> Self {
        let is_trimmed = |id: &Str| {
            [id.chars().next(), id.chars().last()].iter().all(|end| end.is_some_and(|it| !is_space(it)))
        };
        let mut hash = Sha256::new();
        match id.as_str().filter(is_trimmed).map(|id| id.write_utf8(|piece| hash.update(piece))) {
            Some(Ok(())) => Self::Digest(hash.finalize()),
            _ => Self::Invalid,
        }
    }

    fn of_hex(hex: Value) -> Self {
        lower_hex_hash(hex).map_or(Self::Invalid, Self::Digest)
    }

    /// The id that runs up to the next `/`, whitespace or the end, unless that is empty.
    fn of_run(code_points: impl Iterator<Item = u32>) -> Self {
        let mut hash = None;
        for character in code_points.map(char::from_u32) {
            match character {
                None => return Self::Invalid,
                Some(end) if end == '/' || is_space(end) => break,
                Some(character) => {
                    hash.get_or_insert_with(Sha256::new).update(character.encode_utf8(&mut [0; 4]))
                }
            }
        }
        hash.map_or(Self::Unclaimed, |hash| Self::Digest(hash.finalize()))
    }

    /// All the ids of one receipt or row must agree.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unclaimed, only) | (only, Self::Unclaimed) => only,
            _ if self == other => self,
            _ => Self::Invalid,
        }
    }
}

fn skip_past_marker(code_points: &mut impl Iterator<Item = u32>) -> bool {
    let mut matched = 0;
    code_points.any(|code_point| {
        let is_at = |at: usize| MARKER.get(at).is_some_and(|&byte| u32::from(byte) == code_point);
        // The marker's first character is nowhere else in it, so a failed attempt hides no other.
        matched = if is_at(matched) { matched + 1 } else { usize::from(is_at(0)) };
        matched == MARKER.len()
    })
}
