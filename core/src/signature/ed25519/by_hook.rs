//! Ed25519 by the firmware's hook, which alone can tell whether a key is on the curve.

use crate::signature::{Signature, hooked};
use crate::{Reason, hooks};
use curve25519_dalek::{EdwardsPoint, edwards::CompressedEdwardsY};

pub const IS_HOOKED: bool = true;

/// Libraries take a message in one piece, so its parts are joined on the stack. A PDR's take 183 bytes.
const MAX_JOINED_LEN: usize = 192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey([u8; 32]);

impl PublicKey {
    #[inline]
    pub const fn from_bytes(bytes: &[u8; 32]) -> Option<Self> {
        Some(Self(*bytes))
    }

    pub const fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// Only for filling tables, on which no verdict rests while there is a hook.
    pub fn point(&self) -> EdwardsPoint {
        CompressedEdwardsY(self.0).decompress().unwrap_or_default()
    }

    #[inline(never)]
    pub fn verify(&self, message: &[&[u8]], signature: &Signature) -> Result<(), Reason> {
        let mut joined = heapless::Vec::<u8, MAX_JOINED_LEN>::new();
        let message = match message {
            [whole] => whole,
            parts => {
                for part in parts {
                    joined.extend_from_slice(part).map_err(|_| Reason::InputTooLarge)?;
                }
                joined.as_slice()
            }
        };
        hooked::outcome(hooks::ed25519(message, signature, &self.0))
    }
}
