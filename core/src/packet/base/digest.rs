//! SHA-256 digests, which a packet writes in lower-case hex.

use crate::invariant::OrEmpty;
use crate::json::{Value, hex_digits};
use crate::sha256::Sha256;
use core::fmt::{self, Display};

#[derive(Clone, Copy)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    /// The digest of these pieces, one after the other.
    pub fn of<'p>(pieces: impl IntoIterator<Item = &'p [u8]>) -> Self {
        Self(pieces.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize())
    }

    pub fn is_hex(&self, hex: &str) -> bool {
        hex_digits::<64>(&self.0) == hex.as_bytes()
    }

    /// Whether a value is this digest as a string, however that is escaped.
    pub fn is(&self, value: Value) -> bool {
        value.is_str(str::from_utf8(&hex_digits::<64>(&self.0)).or_empty())
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&hex_digits::<64>(&self.0)).or_empty())
    }
}
