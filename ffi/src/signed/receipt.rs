//! ckrets receipts.

use super::es256::key_set;
use super::span::kry_span;
use super::{arguments, batch, prepared};
use crate::call;
use crate::report::{kry_report, kry_result};
use crate::unchecked::kry_unchecked;
use core::ffi::c_void;
use core::ptr;
use kryverify::receipt::{self, Expected, Receipt};
use kryverify::{Failure, Reason, json};

/// The length of a `dig` claim.
pub const KRY_RECEIPT_DIG_LEN: usize = 55;
/// The length of a `pol` claim.
pub const KRY_RECEIPT_POL_LEN: usize = 71;

const _: () = assert!(KRY_RECEIPT_DIG_LEN == receipt::DIG_LEN && KRY_RECEIPT_POL_LEN == receipt::POL_LEN);

/// What a receipt must say. The issuer is required. Any other pointer that is NULL, with length 0, asks for no
/// check; so to compare with something that may be empty, pass a pointer that is not NULL. A check of a claim that
/// the receipt lacks fails.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_receipt_options {
    /// `iss`: the origin whose JWKS the caller holds, such as "https://ckrets.ai".
    pub issuer: *const u8,
    /// Its length.
    pub issuer_len: usize,
    /// `tok`, whose derivation is unpublished.
    pub tok: *const u8,
    /// Its length.
    pub tok_len: usize,
    /// `dig`: the `KRY_RECEIPT_DIG_LEN` bytes from `kry_receipt_dig`.
    pub dig: *const u8,
    /// `pol`: the `KRY_RECEIPT_POL_LEN` bytes from `kry_receipt_pol`.
    pub pol: *const u8,
    /// `typ`: the event, such as "reveal". With NULL a denial passes too.
    pub typ: *const u8,
    /// Its length.
    pub typ_len: usize,
}

/// The options as `core` takes them.
struct Checks<'a> {
    expected: Expected<'a>,
    typ: Option<&'a str>,
}

impl Checks<'_> {
    /// # Safety
    ///
    /// `options` is NULL or readable, and so is each pointer in it for its length, for as long as the result lives.
    unsafe fn read(options: *const kry_receipt_options) -> Result<Self, Failure> {
        // SAFETY: each pointer is read for the length that the struct gives it.
        unsafe {
            let options = arguments::required(options)?;
            call::usable(options.issuer).map_err(|reason| reason.in_field("issuer"))?;
            let expected = Expected {
                issuer: arguments::text(options.issuer, options.issuer_len, "issuer")?,
                tok: call::optional_input(options.tok, options.tok_len)?,
                dig: call::optional(options.dig.cast::<[u8; KRY_RECEIPT_DIG_LEN]>())?.map(|dig| &dig[..]),
                pol: call::optional(options.pol.cast::<[u8; KRY_RECEIPT_POL_LEN]>())?.map(|pol| &pol[..]),
            };
            Ok(Self { expected, typ: arguments::optional_text(options.typ, options.typ_len, "typ")? })
        }
    }

    /// Checks the event of a receipt that met `expected`, and gives the span of its claims.
    fn finish(&self, receipt: Receipt<'_>, work: *mut c_void) -> Result<kry_span, Failure> {
        if let Some(event) = self.typ {
            receipt.require_typ(event)?;
        }
        Ok(kry_span::of(receipt.claims().text(), work.cast()))
    }
}

/// # Safety
///
/// `work` is NULL or leads to `work_len` writable bytes, which nothing else uses during `'a`.
unsafe fn workspace_for<'a>(
    input_len: usize,
    work: *mut c_void,
    work_len: usize,
) -> Result<&'a mut [u8], Reason> {
    // SAFETY: the caller has `work_len` writable bytes at `work`, which overlap no other argument.
    Ok(unsafe { call::workspace(work, work_len) }?.zeroed(receipt::workspace_size(input_len)))
}

/// Writes the bare token of a receipt to `token`, with no NUL, and its length to `written`. The input may stand in
/// quotes, follow "Bearer ", be wrapped over lines or be a reply. `token` must be as long as the input. Verifies
/// nothing. Returns false, with the cause in `report`, if it cannot.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_receipt_decode(
    token: *mut u8,
    token_len: usize,
    report: *mut kry_report,
    written: *mut usize,
    input: *const u8,
    input_len: usize,
) -> bool {
    // SAFETY: the caller lets us read `input`, and write `token`, `report` and `written`, each for its stated size.
    // What is written overlaps no other argument.
    unsafe {
        arguments::attempt_text((token, token_len), input_len, report, written, |room| {
            receipt::decode(call::input(input, input_len)?, room).map(<[u8]>::len)
        })
    }
}

/// What a receipt that is valid under these options leaves open: `KRY_UNCHECKED_SECRET`, unless they give `tok` or `dig`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_receipt_unchecked(options: *const kry_receipt_options) -> kry_unchecked {
    // SAFETY: `options` is NULL or readable, and so is each pointer in it for its length.
    let expected = unsafe { Checks::read(options) }.map_or(Expected::issuer(""), |checks| checks.expected);
    expected.unchecked().flags()
}

/// A workspace size that is enough for a receipt of this length, or for a batch of this total length.
/// A usual receipt needs no more than its own length.
#[unsafe(no_mangle)]
pub extern "C" fn kry_receipt_workspace_size(receipt_len: usize) -> usize {
    receipt::workspace_size(receipt_len)
}

/// Writes the `dig` claim that goes with a value's exact bytes, with no NUL. `digest_key` is the `digestKey` as
/// ckrets sends it, in base64url. Where `ce` is true, the value is the ciphertext. Returns false, with the cause
/// in `report`, for a malformed key.
///
/// cbindgen:ptrs-as-arrays=[[dig;55]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_receipt_dig(
    report: *mut kry_report,
    dig: *mut u8,
    digest_key: *const u8,
    digest_key_len: usize,
    value: *const u8,
    value_len: usize,
) -> bool {
    // SAFETY: the caller lets us read `digest_key` and `value`, and write `report` and `dig`, each for its stated
    // size. What is written overlaps no other argument.
    unsafe {
        arguments::attempt(report, dig.cast(), || {
            receipt::dig(call::input(digest_key, digest_key_len)?, call::input(value, value_len)?)
        })
    }
}

/// Writes the `pol` claim that goes with a policy, with no NUL. The policy is a JSON object of exactly `audience`
/// (a string or null), `passphrase`, `reveals` and `ttl` in seconds. `kry_canonical_workspace_size` gives a
/// workspace that is enough. Returns false, with the cause in `report`, for a malformed policy.
///
/// cbindgen:ptrs-as-arrays=[[pol;71]]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_receipt_pol(
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    pol: *mut u8,
    policy: *const u8,
    policy_len: usize,
) -> bool {
    // SAFETY: the caller lets us read `policy`, and write `work`, `report` and `pol`, each for its stated size. What
    // is written overlaps no other argument.
    unsafe {
        arguments::attempt(report, pol.cast(), || {
            let workspace =
                call::workspace(work, work_len)?.zeroed(json::canonical_workspace_size(policy_len));
            receipt::pol(call::input(policy, policy_len)?, workspace)
        })
    }
}

/// Verifies a receipt under the key of `jwks` that it names. `receipt` is the token, with or without white space
/// around it, or a reply with a `receipt` member; `kry_receipt_decode` reads other spellings. `options` is required.
/// `claims` gets the span in `work` of the claims, a JSON object with no repeated member: see `kry_json_member`.
///
/// `KRY_VALID` shows that the issuer recorded this event. It does not show what became of the secret, and `exp`
/// and `aud` are not enforced: they describe the secret.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_receipt(
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    claims: *mut kry_span,
    receipt: *const u8,
    receipt_len: usize,
    jwks: *const u8,
    jwks_len: usize,
    options: *const kry_receipt_options,
) -> kry_result {
    // SAFETY: the caller lets us read `receipt`, `jwks` and `options` (with all that `options` points to), and write
    // `work`, `report` and `claims`, each for its stated size. What is written overlaps no other argument.
    unsafe {
        call::conclude(report, claims, || {
            let (jwks, checks) = (key_set(jwks, jwks_len)?, Checks::read(options)?);
            let (receipt, workspace) =
                (call::input(receipt, receipt_len)?, workspace_for(receipt_len, work, work_len)?);
            checks.finish(receipt::verify(receipt, &jwks, &checks.expected, workspace)?, work)
        })
    }
}

/// As `kry_verify_receipt`, under keys from `kry_issuer_keys_init`, which earn tables in a cache from `kry_issuer_cache_init`.
#[cfg(not(target_os = "none"))]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_receipt_cached(
    cache: *mut c_void,
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    claims: *mut kry_span,
    receipt: *const u8,
    receipt_len: usize,
    keys: *const c_void,
    keys_len: usize,
    options: *const kry_receipt_options,
) -> kry_result {
    use super::key_sets;
    // SAFETY: the caller passes readable inputs, a workspace and outputs that overlap nothing, and a cache and keys that
    // only this library has written.
    unsafe {
        call::conclude(report, claims, || {
            let (cache, jwks) = (key_sets::cache(cache)?, key_sets::issuer_keys(keys, keys_len)?);
            let (checks, receipt) = (Checks::read(options)?, call::input(receipt, receipt_len)?);
            let workspace = workspace_for(receipt_len, work, work_len)?;
            checks.finish(receipt::verify_cached(receipt, &jwks, cache, &checks.expected, workspace)?, work)
        })
    }
}

/// Gives the span in `work` of the JSON string that a token has as its `kid`, to name a key that the JWKS lacks.
/// Verifies nothing. Returns false, with the cause in `report`, if the token or its header is malformed.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_receipt_kid(
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    kid: *mut kry_span,
    receipt: *const u8,
    receipt_len: usize,
) -> bool {
    // SAFETY: the caller lets us read `receipt`, and write `work`, `report` and `kid`, each for its stated size. What
    // is written overlaps no other argument.
    unsafe {
        arguments::attempt(report, kid, || {
            let (receipt, workspace) =
                (call::input(receipt, receipt_len)?, workspace_for(receipt_len, work, work_len)?);
            receipt::kid(receipt, workspace).map(|kid| kry_span::of_string(kid, work.cast()))
        })
    }
}

/// As `kry_es256_prepare`, for the key that a receipt names. This does not verify the receipt.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_receipt_prepare(
    prepared: *mut c_void,
    prepared_len: usize,
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    receipt: *const u8,
    receipt_len: usize,
    jwks: *const u8,
    jwks_len: usize,
) -> bool {
    // SAFETY: the caller lets us read `receipt` and `jwks`, and write `prepared`, `work` and `report`, each for its
    // stated size. What is written overlaps no other argument.
    unsafe {
        let key = || {
            let (receipt, workspace) =
                (call::input(receipt, receipt_len)?, workspace_for(receipt_len, work, work_len)?);
            receipt::signing_key(receipt, &key_set(jwks, jwks_len)?, workspace)
        };
        arguments::attempt(report, ptr::null_mut(), || prepared::write(prepared, prepared_len, key()))
    }
}

/// As `kry_verify_receipt`, and sooner if the receipt names the key that was prepared.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_receipt_prepared(
    prepared: *const c_void,
    prepared_len: usize,
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    claims: *mut kry_span,
    receipt: *const u8,
    receipt_len: usize,
    jwks: *const u8,
    jwks_len: usize,
    options: *const kry_receipt_options,
) -> kry_result {
    // SAFETY: the caller lets us read `receipt`, `jwks` and `options` (with all that `options` points to), and write
    // `work`, `report` and `claims`, each for its stated size. What is written overlaps no other argument. `prepared`
    // is unchanged since it was filled.
    unsafe {
        call::conclude(report, claims, || {
            let key = prepared::open(prepared, prepared_len)?;
            let (jwks, checks) = (key_set(jwks, jwks_len)?, Checks::read(options)?);
            let (receipt, workspace) =
                (call::input(receipt, receipt_len)?, workspace_for(receipt_len, work, work_len)?);
            checks.finish(receipt::verify_prepared(receipt, &jwks, &key, &checks.expected, workspace)?, work)
        })
    }
}

/// As `kry_verify_receipt_prepared` for each of `count` receipts, by the rules of `kry_verify_pdr_batch`.
/// The claims of every valid one stay in `work`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_receipt_batch(
    prepared: *const c_void,
    prepared_len: usize,
    work: *mut c_void,
    work_len: usize,
    reports: *mut kry_report,
    claims: *mut kry_span,
    receipts: *const u8,
    receipts_len: usize,
    lengths: *const u32,
    count: usize,
    jwks: *const u8,
    jwks_len: usize,
    options: *const kry_receipt_options,
) -> kry_result {
    // SAFETY: the caller lets us read `receipts`, `lengths`, `jwks` and `options` (with all that `options` points to),
    // and write `work`, `reports` and `claims`, each for its stated size. What is written overlaps no other argument.
    // `prepared` is unchanged since it was filled.
    unsafe {
        batch::conclude(reports, claims, count, |reports| {
            let key = prepared::open(prepared, prepared_len)?;
            let (jwks, checks) = (key_set(jwks, jwks_len)?, Checks::read(options)?);
            let receipts = arguments::pieces(receipts, receipts_len, lengths, count)?;
            let outcomes = receipt::verify_batch(
                receipts,
                &jwks,
                &key,
                &checks.expected,
                workspace_for(receipts_len, work, work_len)?,
            );
            reports.write(outcomes.map(|receipt| checks.finish(receipt?, work)));
            Ok(())
        })
    }
}
