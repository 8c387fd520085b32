//! The three hooks over Rust crates, standing in for a firmware's own cryptography.
//!
//! Under `--cfg kry_standalone` this is a static library that defines them for C.

#![no_std]
#![forbid(unsafe_code)]

use ed25519_dalek::Verifier;
use kryverify_hooks::Answer;
use p256::ecdsa::{self, signature::hazmat::PrehashVerifier};

/// `sha2`'s compression function.
pub fn sha256(state: &mut [u32; 8], blocks: &[[u8; 64]]) -> Answer {
    sha2::block_api::compress256(state, blocks);
    Answer::VALID
}

/// `ed25519-dalek`'s lax verify, which accepts a key or an R of small order, so that refusing those is left to us.
pub fn ed25519(message: &[u8], signature: &[u8; 64], key: &[u8; 32]) -> Answer {
    let Ok(key) = ed25519_dalek::VerifyingKey::from_bytes(key) else { return Answer::KEY_OFF_CURVE };
    key.verify(message, &signature.into()).map_or(Answer::INVALID, |()| Answer::VALID)
}

/// `p256`'s verify.
pub fn p256(digest: &[u8; 32], signature: &[u8; 64], key: &[u8; 65]) -> Answer {
    let Ok(key) = ecdsa::VerifyingKey::from_sec1_bytes(key) else { return Answer::KEY_OFF_CURVE };
    let outcome =
        ecdsa::Signature::from_slice(signature).and_then(|signature| key.verify_prehash(digest, &signature));
    outcome.map_or(Answer::INVALID, |()| Answer::VALID)
}

#[cfg(kry_standalone)]
kryverify_hooks::define!(sha256 = sha256, ed25519 = ed25519, p256 = p256);

#[cfg(kry_standalone)]
#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
