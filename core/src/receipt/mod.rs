//! What ckrets signs with ES256: receipts, which are compact JWS, and [`webhook`] deliveries.
//!
//! ```
//! use kryverify::receipt::{self, Expected, Jwks};
//!
//! let jwks = Jwks::parse(include_bytes!("../../../examples/records/jwks.json"))?;
//! let token = include_bytes!("../../../examples/records/receipt.txt");
//! let mut workspace = vec![0; receipt::workspace_size(token.len())];
//! let receipt = receipt::verify(token, &jwks, &Expected::issuer("https://ckrets.ai"), &mut workspace)?;
//! assert!(receipt.claims().get("typ").is_some_and(|event| event.is_str("reveal")));
//! # Ok::<(), kryverify::Failure>(())
//! ```

#[cfg(feature = "receipt")]
mod claims;
#[cfg(feature = "receipt")]
mod digests;
#[cfg(not(target_os = "none"))]
mod index;
mod jwks;
#[cfg(feature = "receipt")]
mod jws;
mod repeats;
#[cfg(feature = "receipt")]
mod text;
#[cfg(feature = "receipt")]
mod verify;
#[cfg(feature = "webhook")]
pub mod webhook;

pub use jwks::{Jwks, KeyUse};
#[cfg(all(feature = "receipt", not(target_os = "none")))]
pub use verify::verify_cached;
#[cfg(all(feature = "receipt", feature = "std"))]
pub(crate) use verify::verify_together;
#[cfg(feature = "receipt")]
pub use {
    claims::{Expected, Receipt},
    digests::{DIG_LEN, POL_LEN, dig, pol},
    text::decode,
    verify::{kid, signing_key, verify, verify_batch, verify_prepared, workspace_size},
};

use crate::Reason;
use crate::signature::Signature;

/// Room for any P-256 signature in DER, so that one can be named as such.
const MAX_DER_LEN: usize = 72;

/// The 64 bytes of r and s, from what a base64 decoder made of them.
fn fixed_signature(decoded: Result<&[u8], base64ct::Error>) -> Result<Signature, Reason> {
    match decoded {
        Ok(bytes) => bytes.try_into().map_err(|_| match bytes {
            // A SEQUENCE that fills the rest, and starts with an INTEGER.
            [0x30, len, rest @ ..] if usize::from(*len) == rest.len() && rest.starts_with(&[2]) => {
                Reason::DerSignature
            }
            _ => Reason::SignatureLength,
        }),
        Err(base64ct::Error::InvalidLength) => Err(Reason::SignatureLength),
        Err(base64ct::Error::InvalidEncoding) => Err(Reason::BadBase64),
    }
}
