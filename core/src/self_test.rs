//! Known answers, good and forged, for whatever cryptography is linked. OpenSSL made the signatures.

use crate::sha256::{INITIAL_STATE, try_compress};
#[cfg(any(feature = "ed25519", feature = "es256"))]
use crate::signature::{Signature, Verifier, from_hex};
use crate::{Failure, Reason};

/// Just too long to share a block with SHA-256's padding.
const MESSAGE: &[u8; 56] = b"Known answers, to show that the cryptography is sound...";

/// Checks SHA-256, and each signature scheme that is built. Firmware with hooks should call it once at start-up.
///
/// A failure is [`Reason::SelfTestFailed`], and its field names the hook: `sha256`, `ed25519` or `p256`.
pub fn self_test() -> Result<(), Failure> {
    let require = |passes: bool, hook| passes.then_some(()).ok_or(Reason::SelfTestFailed.in_field(hook));
    // This comes first, since a hook that fails any other hash stops the program.
    require(sha256_passes() == Ok(true), "sha256")?;
    #[cfg(feature = "ed25519")]
    require(ed25519_passes(), "ed25519")?;
    #[cfg(feature = "es256")]
    require(p256_passes(), "p256")?;
    Ok(())
}

/// Hashes two blocks at once, in the middle of a hash that takes them one by one.
fn sha256_passes() -> Result<bool, Reason> {
    const DIGEST: [u32; 8] =
        [0x381b54cc, 0xd47e6ac9, 0xcd119a8b, 0xac65a53b, 0x814f416e, 0x1014744e, 0xf77c1ae4, 0x6b967e80];
    // The blocks start at an odd address, as they can in a record.
    #[repr(align(2))]
    struct Aligned([u8; 129]);
    let Aligned([_, padded @ ..]) = &mut Aligned([0; 129]);
    padded[..56].copy_from_slice(MESSAGE);
    padded[56] = 0x80;
    padded[126..].copy_from_slice(&(8 * 56_u16).to_be_bytes());

    let (blocks, [one_by_one, at_once]) = (padded.as_chunks().0, &mut [INITIAL_STATE; 2]);
    let (first, second) = blocks.split_at(1);
    try_compress(one_by_one, first)?;
    try_compress(at_once, blocks)?;
    try_compress(one_by_one, second)?;
    Ok([*one_by_one, *at_once] == [DIGEST; 2])
}

#[cfg(feature = "ed25519")]
fn ed25519_passes() -> bool {
    const KEY: [u8; 32] = from_hex("027a9a26347fb1be6ac7fcdd5b7c2eb0064d6afc3bbd5b2e2b624b0858bf9bdc");
    const SIGNATURE: Signature = from_hex(concat!(
        "636352205654ba6125a2ee1ee154dd22e6e25f9e99cd92039c7803126d17c315",
        "fcd6cf9fc933ae9c42b5620f3b4ec18be5997b7a1adf676d5a789b02872d8707"
    ));
    crate::signature::Ed25519Key::from_bytes(&KEY).is_ok_and(|key| tells_good_from_forged(&key, &SIGNATURE))
}

/// The signature has a high s, which some wallets' libraries refuse and half of all honest receipts have.
#[cfg(feature = "es256")]
fn p256_passes() -> bool {
    const X: [u8; 32] = from_hex("7fe7671b09ce6da0dd9b33aac1b8c9cf92f5ad5e45614ae31dbff5702e513a62");
    const Y: [u8; 32] = from_hex("b06e9a9a4db14a8fbc2290fdb43755919490214feb19b7cf5bcdbf7da009d8a8");
    const SIGNATURE: Signature = from_hex(concat!(
        "062e98cca2ba909bec1c3d32e6e79d98864429fdf9e1100f394a142b335552e2",
        "ece20f308c34236c3c74abaa78a8bfca8dc6eb6867e93b7c13e575606e871b52"
    ));
    crate::signature::Es256Key::from_coordinates(&X, &Y)
        .is_ok_and(|key| tells_good_from_forged(&key, &SIGNATURE))
}

/// The forgeries break no rule of ours, so that it is the hook that has to refuse them.
#[cfg(any(feature = "ed25519", feature = "es256"))]
fn tells_good_from_forged<K>(key: &dyn Verifier<K>, signature: &Signature) -> bool {
    let refusal =
        |message: &[u8], signature| key.verify(&[message], signature).err().map(|failure| failure.reason);
    let mut changed = *signature;
    changed[48] ^= 1;
    refusal(&MESSAGE[..55], signature) == Some(Reason::SignatureMismatch)
        && refusal(MESSAGE, signature).is_none()
        && refusal(MESSAGE, &changed) == Some(Reason::SignatureMismatch)
}

#[test]
fn the_built_in_cryptography_passes() {
    assert_eq!(self_test(), Ok(()));
}
