//! Signed KRY attestations, which bare-metal archives leave out.

use crate::attestation::{kry_attestation, kry_attestation_options, read_options};
use crate::call::{self, Slot};
use crate::report::{kry_report, kry_result};
use core::ffi::{c_char, c_void};
use kryverify::authorship::{self, Proof, Signed, Signer, Stream, Trusted};
use kryverify::{Reason, attestation};

type Feed = crate::feed::Feed<Stream>;

/// The most members that a council may have.
pub const KRY_MAX_SIGNERS: usize = 64;
/// The most stack that a call in this section takes. A new thread on musl has less, unless it asks for more.
pub const KRY_SIGNED_MAX_STACK: usize = 409_600;

const _: () =
    assert!(KRY_MAX_SIGNERS == authorship::MAX_SIGNERS && KRY_SIGNED_MAX_STACK == authorship::MAX_STACK);

/// A signature file, and whom it must be from. Exactly one of `signer` and `council` is not NULL, and it must never
/// come from the same source as the signature.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_signed_proof {
    /// The JSON text that came with the attestation.
    pub signature: *const u8,
    /// Its length.
    pub signature_len: usize,
    /// The text of a key file: an ML-DSA public key in base64.
    pub signer: *const u8,
    /// Its length.
    pub signer_len: usize,
    /// The JSON text of a council's policy.
    pub council: *const u8,
    /// Its length.
    pub council_len: usize,
}

/// A trusted key whose signature holds.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_signer {
    /// The first 8 bytes of the key's SHA-256, which KRY writes in hex.
    pub fingerprint: [u8; 8],
    /// What the policy calls this member, cut to fit, or "". Always ends in a NUL, and may hold terminal codes.
    pub name: [c_char; 64],
}

/// A valid attestation, and who signed it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_signed_attestation {
    /// Its figures. Their `unchecked` does not have `KRY_UNCHECKED_SIGNER`.
    pub attestation: kry_attestation,
    /// The SHA-256 of the file.
    pub message_sha256: [u8; 32],
    /// Such as "kry-pqc/v2". Always ends in a NUL.
    pub scheme: [c_char; 24],
    /// Such as "ML-DSA-65". Always ends in a NUL.
    pub alg: [c_char; 12],
    /// How many had to sign, which is 1 for one signer.
    pub threshold: u32,
    /// How many could have, which is 1 for one signer.
    pub council_size: u32,
    /// How many did.
    pub signers_len: u32,
    /// Who they are, in the policy's order.
    pub signers: [kry_signer; KRY_MAX_SIGNERS],
}

/// The state of a signed attestation that arrives in pieces. It holds no pointers, so it may be copied between calls.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_signed_stream {
    /// Private.
    pub opaque: [u64; 2048],
}

impl From<Signed> for kry_signed_attestation {
    fn from(signed: Signed) -> Self {
        let authorship = signed.authorship();
        let signer = |signer: Option<&Signer>| kry_signer {
            fingerprint: signer.map_or([0; 8], |signer| *signer.fingerprint()),
            name: c_text(signer.map_or("", Signer::name)),
        };
        Self {
            attestation: (*signed.attestation()).into(),
            message_sha256: authorship.message_sha256,
            scheme: c_text(authorship.scheme.name()),
            alg: c_text(authorship.algorithm.name()),
            threshold: authorship.threshold as u32,
            council_size: authorship.council_size as u32,
            signers_len: authorship.signers.len() as u32,
            signers: core::array::from_fn(|position| signer(authorship.signers.get(position))),
        }
    }
}

fn c_text<const N: usize>(text: &str) -> [c_char; N] {
    let mut bytes = text.bytes().take(N - 1);
    core::array::from_fn(|_| bytes.next().unwrap_or(0) as c_char)
}

unsafe fn read_proof<'a>(proof: *const kry_signed_proof) -> Result<Proof<'a>, Reason> {
    // SAFETY: the caller passes NULL or a readable struct, whose pointers are each NULL or readable for their length.
    unsafe {
        let proof = call::optional(proof)?.ok_or(Reason::NullPointer)?;
        let signer = call::optional_input(proof.signer, proof.signer_len)?.map(Trusted::Signer);
        let council = call::optional_input(proof.council, proof.council_len)?.map(Trusted::Council);
        let trusted = signer.xor(council).ok_or(Reason::BadArgument)?;
        Ok(Proof { signature: call::input(proof.signature, proof.signature_len)?, trusted })
    }
}

/// As `kry_attestation_workspace_size`, with room for the proof. With length 0, it is what starting a stream needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_signed_workspace_size(
    json_len: usize,
    proof: *const kry_signed_proof,
    options: *const kry_attestation_options,
) -> usize {
    // SAFETY: the caller passes NULL or readable structs.
    let to_start =
        unsafe { read_proof(proof).and_then(|proof| Ok(proof.workspace_size(&read_options(options)?))) };
    attestation::workspace_size(json_len).saturating_add(to_start.unwrap_or(0))
}

/// As `kry_verify_attestation`, and checks an ML-DSA signature over the exact bytes of `json`. If the report's field
/// starts with "signature", "signer" or "council", its offset is in that text.
///
/// `KRY_VALID` also shows that the trusted key or council signed this very file. It does not show when, nor that they
/// signed no other chain.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_verify_signed_attestation(
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    out: *mut kry_signed_attestation,
    json: *const u8,
    json_len: usize,
    proof: *const kry_signed_proof,
    options: *const kry_attestation_options,
) -> kry_result {
    // SAFETY: the caller passes writable outputs and workspace that overlap nothing, and inputs readable for their lengths.
    unsafe {
        call::conclude(report, out, || {
            let (json, proof, options) =
                (call::input(json, json_len)?, read_proof(proof)?, read_options(options)?);
            let size = attestation::workspace_size(json.len()) + proof.workspace_size(&options);
            call::workspace(work, work_len)?
                .grow_for(size, |workspace| authorship::verify(json, &proof, &options, workspace))
                .map(Into::into)
        })
    }
}

/// As `kry_attestation_init`, for a signed attestation of any size. `proof` is not needed afterwards, so the workspace
/// must have `kry_signed_workspace_size(0, proof, options)` bytes already.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_signed_init(
    stream: *mut kry_signed_stream,
    work: *mut c_void,
    work_len: usize,
    proof: *const kry_signed_proof,
    options: *const kry_attestation_options,
) {
    // SAFETY: the caller passes a writable state and workspace that overlap nothing, and a readable proof and options.
    unsafe {
        Slot::init(stream, || {
            let (proof, options) = (read_proof(proof)?, read_options(options)?);
            let (workspace, size) = (call::workspace(work, work_len)?, proof.workspace_size(&options));
            Ok(Feed::new(workspace, size, |workspace| Stream::new(&proof, &options, workspace)))
        });
    }
}

/// As `kry_attestation_workspace_wanted`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_signed_workspace_wanted(
    stream: *mut kry_signed_stream,
    chunk_len: usize,
) -> usize {
    // SAFETY: the caller passes a state that no other thread is using.
    unsafe { Feed::workspace_wanted(stream, chunk_len) }
}

/// As `kry_attestation_update`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_signed_update(
    stream: *mut kry_signed_stream,
    work: *mut c_void,
    work_len: usize,
    chunk: *const u8,
    chunk_len: usize,
) -> bool {
    // SAFETY: the caller passes its state and workspace, which overlap nothing, and `chunk_len` readable bytes.
    unsafe { Feed::update(stream, (work, work_len), (chunk, chunk_len)) }
}

/// As `kry_attestation_final`, with the report that `kry_verify_signed_attestation` gives for the same bytes.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn kry_signed_final(
    stream: *mut kry_signed_stream,
    work: *mut c_void,
    work_len: usize,
    report: *mut kry_report,
    out: *mut kry_signed_attestation,
) -> kry_result {
    // SAFETY: the caller passes its state and workspace, and writable outputs, none of which overlap.
    unsafe { call::conclude(report, out, || Feed::finish(stream, work, work_len).map(Into::into)) }
}

/// As `kry_attestation_rewind`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kry_signed_rewind(stream: *mut kry_signed_stream) -> bool {
    // SAFETY: the caller passes a state that no other thread is using.
    unsafe { Feed::rewind(stream) }
}
