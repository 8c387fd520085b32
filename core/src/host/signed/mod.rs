//! Signed records as people hold them: any spelling goes in, and a refusal comes with its likely cause in words.

#[cfg(all(feature = "std", any(feature = "nep413", feature = "receipt")))]
mod batches;
#[cfg(all(feature = "std", any(feature = "pdr", feature = "receipt", feature = "webhook")))]
mod key_sets;
#[cfg(feature = "nep413")]
mod nep413;
#[cfg(feature = "pdr")]
mod pdr;
#[cfg(feature = "receipt")]
mod receipt;
#[cfg(any(feature = "receipt", feature = "webhook"))]
mod signed_json;
#[cfg(feature = "webhook")]
mod webhook;

#[cfg(all(feature = "std", any(feature = "pdr", feature = "receipt", feature = "webhook")))]
pub use key_sets::*;
#[cfg(feature = "nep413")]
pub use nep413::*;
#[cfg(all(feature = "pdr", feature = "std"))]
pub use pdr::hash_work;
#[cfg(feature = "pdr")]
pub use pdr::{PdrVerifier, decode_keys};
#[cfg(feature = "receipt")]
pub use receipt::{Receipt, ReceiptVerifier};
#[cfg(feature = "webhook")]
pub use webhook::{split_headers, verify_webhook};

/// Exactly `N` bytes, such as a nonce or a signature, from hex or base64. White space is ignored.
#[cfg(any(feature = "pdr", feature = "nep413"))]
pub fn decode_bytes<const N: usize>(text: &str) -> Option<[u8; N]> {
    let mut digits = crate::saved::trim(text.as_bytes()).to_vec();
    digits.retain(|byte| !byte.is_ascii_whitespace());
    let mut bytes = [0; N];
    crate::spelling::decode_exactly(&mut digits, &mut bytes).then_some(bytes)
}

/// Why bytes that must be exact may not match: the marks that they bear of having been compressed or saved as text.
#[cfg(any(feature = "receipt", feature = "webhook"))]
fn editor_marks(bytes: &[u8]) -> Option<alloc::string::String> {
    let marks = match bytes {
        _ if crate::saved::refuse_compressed(bytes).is_err() => "is compressed",
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "is in UTF-16",
        [0xEF, 0xBB, 0xBF, ..] => "starts with a byte-order mark",
        [.., b'\r', b'\n'] => "ends with CRLF",
        [.., b'\n'] => "ends with a newline",
        _ => return None,
    };
    Some(alloc::format!("this file {marks}"))
}

/// Whether the JWKS lacks the key that a record names, or holds one that cannot be used.
#[cfg(any(feature = "receipt", feature = "webhook"))]
pub const fn is_about_the_jwk(failure: &crate::Failure) -> bool {
    use crate::Reason::{
        AmbiguousKey, BadCoordinate, CoordinateLength, KeyOffCurve, UnknownKid, UnsuitableKey,
    };
    matches!(
        failure.reason,
        UnknownKid | UnsuitableKey | AmbiguousKey | BadCoordinate | CoordinateLength | KeyOffCurve
    )
}

/// Names the key at fault. The name comes from an input that is not verified, so a long one is cut.
#[cfg(any(feature = "receipt", feature = "webhook"))]
fn name_kid(kid: impl Iterator<Item = char>) -> alloc::string::String {
    const MAX_SHOWN: usize = 128;
    alloc::format!("the kid is \"{}\"", kid.take(MAX_SHOWN).collect::<alloc::string::String>())
}
