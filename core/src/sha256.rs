//! SHA-256 for every format, so that where it comes from is decided in one place.

use sha2::Digest;

/// A hash that is being computed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sha256(sha2::Sha256);

#[allow(dead_code, reason = "a build of few formats does not call every method")]
impl Sha256 {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn new_with_prefix(prefix: impl AsRef<[u8]>) -> Self {
        Self::new().chain_update(prefix)
    }

    pub fn digest(bytes: impl AsRef<[u8]>) -> [u8; 32] {
        Self::new_with_prefix(bytes).finalize()
    }

    pub fn update(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.update(bytes);
    }

    pub fn chain_update(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.update(bytes);
        self
    }

    pub fn finalize(self) -> [u8; 32] {
        self.0.finalize().into()
    }
}
