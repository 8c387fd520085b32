//! A nonce, a key or a signature, in each of the ways that NEAR's tools and JavaScript write bytes in JSON.

use crate::json::{Field, Str, Value};
use crate::signature::{Ed25519Key, decode_base58};
use crate::{Reason, spelling};

/// One byte more than the longest spelling of a signature, which is `0x` and hex, so that longer text is still
/// refused after being cut to this length.
type ShortText = heapless::Vec<u8, { 2 + 2 * 64 + 1 }>;

/// As much of the string as fits, or nothing if it has no UTF-8 form.
fn start_of(string: Str<'_>) -> ShortText {
    let mut text = ShortText::new();
    let written = string.write_utf8(|piece| {
        let room = text.capacity() - text.len();
        _ = text.extend_from_slice(piece.get(..room).unwrap_or(piece));
    });
    if written.is_ok() { text } else { ShortText::new() }
}

/// Exactly `N` bytes, up to 64.
pub(super) fn read<const N: usize>(value: Value<'_>) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    fill(value, &mut bytes).map(|()| bytes)
}

fn fill(value: Value<'_>, bytes: &mut [u8]) -> Option<()> {
    if let Some(mut text) = value.as_str().map(start_of) {
        let is_read = match text.strip_prefix(b"ed25519:") {
            Some(base58) => decode_base58(base58, bytes),
            None => spelling::decode_exactly(&mut text, bytes),
        };
        return is_read.then_some(());
    }
    let mut numbers = match value.elements() {
        Some(numbers) => numbers,
        // Node.js writes a Buffer as `{"type": "Buffer", "data": [...]}`.
        None => match Field::unique(value, ["type", "data"]).ok()?.map(|member| member.value) {
            [Some(kind), Some(data)] if kind.is_str("Buffer") => data.elements()?,
            _ => return fill_by_index(value, bytes),
        },
    };
    for byte in bytes {
        *byte = as_byte(numbers.next()?)?;
    }
    numbers.next().is_none().then_some(())
}

/// JavaScript writes a Uint8Array as `{"0": n, "1": n, ...}`. A tool that sorts names puts "10" before "2".
fn fill_by_index(object: Value<'_>, bytes: &mut [u8]) -> Option<()> {
    let mut seen = 0_u64;
    for (name, number) in object.members()? {
        let index = match *name.spelling() {
            [ones @ b'0'..=b'9'] => ones - b'0',
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => 10 * (tens - b'0') + (ones - b'0'),
            _ => return None,
        };
        *bytes.get_mut(usize::from(index))? = as_byte(number)?;
        seen |= 1_u64.checked_shl(index.into()).filter(|bit| seen & bit == 0)?;
    }
    (seen.count_ones() as usize == bytes.len()).then_some(())
}

fn as_byte(number: Value<'_>) -> Option<u8> {
    number.as_u64()?.try_into().ok()
}

/// Requires that a document's `publicKey` is `key`.
pub(super) fn require_key(named: Value<'_>, key: &Ed25519Key) -> Result<(), Reason> {
    let named = key_data(named)?;
    let as_text = match named.as_str().map(|string| Ed25519Key::decode_exact(&start_of(string))) {
        Some(Err(failure)) if failure.reason == Reason::UnsupportedKeyType => return Err(failure.reason),
        decoded => decoded.and_then(Result::ok),
    };
    // Unpadded base64 can also be read as base58, so both readings are compared.
    match [as_text, read(named)] {
        readings if readings.contains(&Some(*key.as_bytes())) => Ok(()),
        [None, None] => Err(Reason::BadPublicKey),
        _ => Err(Reason::KeyMismatch),
    }
}

/// The bytes inside near-api-js's `{"ed25519Key": {"data": bytes}}`, or its older `{"keyType": 0, "data": bytes}`.
fn key_data(named: Value<'_>) -> Result<Value<'_>, Reason> {
    // Its other types of key are named in the same way, as `secp256k1Key` is.
    let mut typed =
        named.members().into_iter().flatten().filter(|(name, _)| name.spelling().ends_with(b"Key"));
    let (object, is_wrapped) = match typed.next() {
        Some((name, _)) if name != "ed25519Key" => return Err(Reason::UnsupportedKeyType),
        Some(_) if typed.next().is_some() || named.get("data").is_some() => return Err(Reason::BadPublicKey),
        Some((_, inner)) => (inner, true),
        None => (named, false),
    };
    match Field::unique(object, ["keyType", "data"]).map(|fields| fields.map(|field| field.value)) {
        Ok([Some(key_type), _]) if key_type.as_u64() != Some(0) => Err(Reason::UnsupportedKeyType),
        Ok([key_type, Some(data)]) if is_wrapped || key_type.is_some() => Ok(data),
        _ => Ok(named),
    }
}
