//! The `dig` and `pol` claims that go with a value and a policy. A program that asks for neither links neither.

use crate::json::{self, Field, Value};
use crate::sha256::Sha256;
use crate::{Failure, Reason};
use base64ct::{Base64UrlUnpadded, Encoding};
use hmac::{KeyInit, Mac, SimpleHmac};

/// The length of `hmac-sha256:` and 32 bytes in base64url.
pub const DIG_LEN: usize = 55;
/// The length of `sha256:` and 32 bytes in hex.
pub const POL_LEN: usize = 71;

/// The `dig` claim for a value's exact bytes, given its `digestKey` as ckrets sends it, in base64url.
///
/// White space around the key is ignored. Where a receipt's `ce` is true, the value is the ciphertext.
pub fn dig(digest_key: &[u8], value: &[u8]) -> Result<[u8; DIG_LEN], Failure> {
    let mut key = [0; 64];
    let key = Base64UrlUnpadded::decode(crate::saved::trim(digest_key), &mut key)
        .ok()
        .filter(|key| !key.is_empty());
    let mac =
        key.and_then(|key| SimpleHmac::<Sha256>::new_from_slice(key).ok()).ok_or(Reason::BadDigestKey)?;
    let tag = mac.chain_update(value).finalize().into_bytes();
    labelled(b"hmac-sha256:", |rest| Base64UrlUnpadded::encode(&tag, rest).is_ok())
}

/// The `pol` claim for a policy: a JSON object of `audience`, `passphrase`, `reveals` and `ttl` in seconds.
///
/// [`json::canonical_workspace_size`] gives a workspace that is enough.
pub fn pol(policy: &[u8], workspace: &mut [u8]) -> Result<[u8; POL_LEN], Failure> {
    check_policy(policy).map_err(|failure| Failure { reason: Reason::BadPolicy, ..failure })?;
    let hash = json::commit(policy, workspace)?;
    labelled(b"sha256:", |rest| hex::encode_to_slice(hash, rest).is_ok())
}

fn check_policy(policy: &[u8]) -> Result<(), Failure> {
    let policy = json::parse(policy)?;
    let all @ [audience, passphrase, reveals, ttl] =
        Field::unique(policy, ["audience", "passphrase", "reveals", "ttl"])?;
    if !audience.required()?.is_null() {
        audience.string()?;
    }
    passphrase.read(Value::as_bool, Reason::BadPolicy)?;
    reveals.read(Value::as_u64, Reason::BadPolicy)?;
    ttl.read(Value::as_u64, Reason::BadPolicy)?;
    // A further member would look checked, and would not be.
    match policy.members().into_iter().flatten().nth(all.len()) {
        None => Ok(()),
        Some(_) => Err(Reason::BadPolicy.into()),
    }
}

fn labelled<const N: usize>(
    label: &[u8],
    encode: impl FnOnce(&mut [u8]) -> bool,
) -> Result<[u8; N], Failure> {
    let mut claim = [0; N];
    claim.iter_mut().zip(label).for_each(|(to, from)| *to = *from);
    if claim.get_mut(label.len()..).is_some_and(encode) { Ok(claim) } else { Err(Reason::NotVerified.into()) }
}
