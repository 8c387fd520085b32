//! SHA-256 for every format. Whole blocks go to `sha2`'s compression function, or to the firmware's hook.

use crate::Reason;
use sha2::digest::array::Array;
use sha2::digest::block_api::BlockSizeUser;
use sha2::digest::block_buffer::EagerBuffer;
use sha2::digest::consts::{U32, U64};
use sha2::digest::{FixedOutput, HashMarker, Output, OutputSizeUser, Update};

/// The state before the first block (FIPS 180-4, section 5.3.3).
// A constant would share a section with all others of its length, and firmware would link them all.
pub(crate) static INITIAL_STATE: [u32; 8] =
    [0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19];

/// Takes blocks into `state`. Only a hook can fail.
#[inline]
pub(crate) fn try_compress(state: &mut [u32; 8], blocks: &[[u8; 64]]) -> Result<(), Reason> {
    #[cfg(feature = "hook-sha256")]
    if crate::CALLS_HOOKS {
        let is_done = crate::hooks::sha256(state, blocks) == crate::hooks::Answer::VALID;
        return if is_done { Ok(()) } else { Err(Reason::HardwareFailed) };
    }
    sha2::block_api::compress256(state, blocks);
    Ok(())
}

#[inline]
fn compress(state: &mut [u32; 8], blocks: &[[u8; 64]]) {
    // No digest can stand for a failure: a forger would declare that very digest. So the call must not return.
    assert!(try_compress(state, blocks).is_ok());
}

/// A hash that is being computed.
#[derive(Clone, Debug)]
pub(crate) struct Sha256 {
    state: [u32; 8],
    /// The bytes so far, in `state` and in `waiting`.
    len: u64,
    waiting: EagerBuffer<U64>,
}

#[allow(dead_code, reason = "a build of few formats does not call every method")]
impl Sha256 {
    #[inline]
    pub fn new() -> Self {
        Self { state: INITIAL_STATE, len: 0, waiting: EagerBuffer::default() }
    }

    pub fn new_with_prefix(prefix: impl AsRef<[u8]>) -> Self {
        Self::new().chain_update(prefix)
    }

    #[inline]
    pub fn digest(bytes: impl AsRef<[u8]>) -> [u8; 32] {
        let mut hash = Self::new();
        hash.update(bytes);
        hash.pad()
    }

    /// The bytes that would complete the current block, or 0.
    pub const fn to_next_block(&self) -> usize {
        (self.len.wrapping_neg() % 64) as usize
    }

    /// The hash of these parts, one after the other.
    pub fn digest_parts(parts: &[&[u8]]) -> [u8; 32] {
        let mut hash = Self::new();
        for part in parts {
            hash.update(part);
        }
        hash.pad()
    }

    #[inline(always)]
    pub fn update(&mut self, bytes: impl AsRef<[u8]>) {
        Update::update(self, bytes.as_ref());
    }

    #[inline(always)]
    pub fn chain_update(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.update(bytes);
        self
    }

    #[inline(always)]
    pub fn finalize(mut self) -> [u8; 32] {
        self.pad()
    }

    /// Ends the message, and gives its digest. It borrows the hash, since moving one costs firmware 112 bytes of stack.
    #[inline]
    fn pad(&mut self) -> [u8; 32] {
        let bits = 8 * self.len;
        self.waiting
            .len64_padding_be(bits, |block| compress(&mut self.state, core::slice::from_ref(&block.0)));
        for word in &mut self.state {
            *word = word.to_be();
        }
        zerocopy::transmute!(self.state)
    }
}

// With these traits, the `hmac` crate can use this type.

impl Default for Sha256 {
    fn default() -> Self {
        Self::new()
    }
}

impl Update for Sha256 {
    #[inline]
    fn update(&mut self, bytes: &[u8]) {
        self.len += bytes.len() as u64;
        self.waiting
            .digest_blocks(bytes, |blocks| compress(&mut self.state, Array::cast_slice_to_core(blocks)));
    }
}

impl FixedOutput for Sha256 {
    fn finalize_into(self, digest: &mut Output<Self>) {
        *digest = self.finalize().into();
    }
}

impl HashMarker for Sha256 {}

impl BlockSizeUser for Sha256 {
    type BlockSize = U64;
}

impl OutputSizeUser for Sha256 {
    type OutputSize = U32;
}

#[test]
fn every_length_cut_anywhere_hashes_as_in_sha2() {
    let message: [u8; 200] = core::array::from_fn(|index| index as u8);
    for (len, cut) in (0..=message.len()).flat_map(|len| (0..=len).map(move |cut| (len, cut))) {
        let expected = <sha2::Sha256 as sha2::Digest>::digest(&message[..len]);
        assert_eq!(Sha256::digest_parts(&[&message[..cut], &message[cut..len]]), expected.0);
    }
}
