//! A signature and its attestation, checked over the same bytes in one reading.
//!
//! ```text
//! | the trusted keys | the signatures in their names | the attestation's own workspace |
//! ```
//!
//! An attestation may need a second pass. The signatures are over the first, and each pass must have the SHA-256 that
//! the signature file states, so both passes were over the same bytes.

use super::figures::{Authorship, MAX_SIGNERS, Scheme, Signed, Signer};
use super::ml_dsa::MessageHash;
use super::signature_file::{self, Candidate, Claim, MESSAGE_SHA256, SIGNATURE, SIGNATURES};
use super::trusted::{self, Member, Terms, Trusted};
use crate::attestation::{self, MIN_WORKSPACE, Options};
use crate::held_failure::{FieldNames, HeldFailure};
use crate::sha256::Sha256;
use crate::{Caveat, Failure, Reason, Streaming, json};
use zerocopy::FromBytes;

/// The most that a signature file, a key file or a policy may hold. The largest council needs under half of it.
pub const MAX_PROOF_BYTES: usize = 1 << 20;

/// A signature file, and whom it must be from.
#[derive(Clone, Copy, Debug)]
pub struct Proof<'a> {
    /// The JSON text that came with the attestation.
    pub signature: &'a [u8],
    /// The caller's key or policy.
    pub trusted: Trusted<'a>,
}

impl Proof<'_> {
    /// The workspace that [`Stream::new`] needs. For [`verify`], add [`attestation::workspace_size`].
    pub fn workspace_size(&self, options: &Options) -> usize {
        let for_attestation = MIN_WORKSPACE + options.multipliers.map_or(0, size_of_val);
        match self.ensure_within_limit() {
            Ok(()) => {
                self.trusted.workspace_size()
                    + signature_file::workspace_size(self.signature)
                    + for_attestation
            }
            Err(_) => for_attestation,
        }
    }

    fn ensure_within_limit(&self) -> Result<(), Failure> {
        let texts = [(self.trusted.text(), self.trusted.field()), (self.signature, signature_file::WHOLE)];
        let too_large = texts.into_iter().find(|(text, _)| text.len() > MAX_PROOF_BYTES);
        too_large.map_or(Ok(()), |(_, field)| Err(Reason::ProofTooLarge.in_field(field)))
    }
}

/// Verifies a whole attestation and its signature.
pub fn verify(
    document: &[u8],
    proof: &Proof,
    options: &Options,
    workspace: &mut [u8],
) -> Result<Signed, Failure> {
    let mut stream = Stream::new(proof, options, workspace);
    stream.workspace_to_start += attestation::workspace_size(document.len());
    stream.verify_whole(workspace, document)
}

#[derive(Clone, Copy, Debug)]
struct Fields;

impl FieldNames for Fields {
    fn all() -> impl Iterator<Item = &'static str> {
        trusted::FIELD_NAMES.into_iter().chain(signature_file::FIELD_NAMES)
    }
}

/// Verifies an attestation and its signature as the attestation arrives, whatever its size. See [`Streaming`].
///
/// Give it the file's exact bytes, with no change of encoding or line ends.
#[derive(Clone, Debug)]
pub struct Stream {
    attestation: attestation::Stream,
    /// Or the verdict, once no input can change it.
    signatures: Result<Signatures, HeldFailure<Fields>>,
    /// What a refusal for lack of workspace names, besides what the attestation asks for.
    workspace_to_start: usize,
    file_hash: Sha256,
    is_first_pass: bool,
    /// After a council fell short: how many signed, and how many must.
    shortfall: Option<[usize; 2]>,
}

#[derive(Clone, Debug)]
struct Signatures {
    terms: Terms,
    claim: Claim,
    /// One for each member in whose name there is a candidate, with the member's position.
    hashes: heapless::Vec<(u8, MessageHash), MAX_SIGNERS>,
}

impl Stream {
    /// Starts a verification. Nothing that `proof` or `options` points to is needed afterwards, so the workspace must
    /// have [`Proof::workspace_size`] already.
    pub fn new(proof: &Proof, options: &Options, workspace: &mut [u8]) -> Self {
        let signatures = Signatures::new(proof, workspace);
        let kept = signatures.as_ref().map_or(0, Signatures::workspace_kept);
        Self {
            attestation: attestation::Stream::new(options, workspace.get_mut(kept..).unwrap_or_default()),
            signatures: signatures.map_err(Into::into),
            workspace_to_start: proof.workspace_size(options),
            file_hash: Sha256::new(),
            is_first_pass: true,
            shortfall: None,
        }
    }

    /// The attestation's own stream, which tells the progress.
    pub const fn attestation(&self) -> &attestation::Stream {
        &self.attestation
    }

    /// After [`Reason::TooFewSigners`]: how many members signed, and how many must.
    pub const fn shortfall(&self) -> Option<[usize; 2]> {
        self.shortfall
    }

    fn workspace_kept(&self) -> usize {
        self.signatures.as_ref().map_or(0, Signatures::workspace_kept)
    }

    fn stop(&mut self, failure: Failure) -> Failure {
        self.signatures = Err(failure.into());
        failure
    }

    fn judge(&mut self, workspace: &mut [u8]) -> Result<Signed, Failure> {
        let signatures = self.signatures.as_ref().map_err(|&held| Failure::from(held))?;
        // This comes first, since saving a file again can also break its chain or its syntax, and this names the cause.
        if core::mem::take(&mut self.file_hash).finalize() != signatures.claim.message_sha256 {
            return Err(self.stop(match self.is_first_pass {
                true => Reason::NotTheSignedFile.in_field(MESSAGE_SHA256),
                false => Reason::ChangedBetweenPasses.into(),
            }));
        }
        let Some((kept, rest)) = workspace.split_at_mut_checked(signatures.workspace_kept()) else {
            return Err(self.stop(Reason::WorkspaceShrank.into()));
        };
        let attestation = self.attestation.finish(rest)?;
        let authorship = signatures.find_signers(kept)?;
        if authorship.signers.len() < authorship.threshold {
            self.shortfall = Some([authorship.signers.len(), authorship.threshold]);
            return Err(match authorship.scheme {
                Scheme::Council => Reason::TooFewSigners.in_field(SIGNATURES),
                Scheme::Bare | Scheme::Single => Reason::SignatureMismatch.in_field(SIGNATURE),
            });
        }
        Ok(Signed {
            attestation: attestation.with_unchecked(attestation.unchecked.without(Caveat::Signer)),
            authorship,
        })
    }
}

impl Streaming for Stream {
    type Verified = Signed;

    fn workspace_wanted(&self, chunk_len: usize) -> usize {
        self.attestation.workspace_wanted(chunk_len).saturating_add(self.workspace_kept())
    }

    fn update(&mut self, workspace: &mut [u8], chunk: &[u8]) -> bool {
        let Ok(signatures) = &mut self.signatures else { return false };
        self.file_hash.update(chunk);
        let rest = workspace.get_mut(signatures.workspace_kept()..).unwrap_or_default();
        if self.attestation.update(rest, chunk) && self.is_first_pass {
            signatures.hashes.iter_mut().for_each(|(_, hash)| hash.update(chunk));
        }
        true
    }

    fn finish(&mut self, workspace: &mut [u8]) -> Result<Signed, Failure> {
        let verdict = self.judge(workspace).map_err(|failure| match failure.reason {
            Reason::WorkspaceTooSmall => {
                let for_attestation = failure.workspace_needed.unwrap_or(0);
                Failure::needs_workspace(for_attestation.saturating_add(self.workspace_to_start))
            }
            _ => failure,
        });
        if !self.attestation.clone().rewind() {
            self.stop(Reason::BadState.into());
        }
        verdict
    }

    fn rewind(&mut self) -> bool {
        let is_needed = self.signatures.is_ok() && self.attestation.rewind();
        self.is_first_pass &= !is_needed;
        is_needed
    }
}

impl Signatures {
    fn new(proof: &Proof, workspace: &mut [u8]) -> Result<Self, Failure> {
        proof.ensure_within_limit()?;
        let terms = proof.trusted.read(workspace)?;
        let (members, rest) = <[Member]>::mut_from_prefix_with_elems(workspace, terms.members)
            .map_err(|_| Reason::WorkspaceTooSmall)?;
        let claim = signature_file::read(proof.signature, &terms, members, rest)?;

        let mut signatures = Self { terms, claim, hashes: heapless::Vec::new() };
        let (members, candidates) = signatures.kept_in(workspace)?;
        for (position, member) in (0..).zip(members) {
            if candidates.iter().any(|candidate| candidate.member == position) {
                let hash = signatures.start_message(member).ok_or(Reason::SignerKeyLength)?;
                signatures.hashes.push((position, hash)).map_err(|_| Reason::TooManySigners)?;
            }
        }
        Ok(signatures)
    }

    /// The hash of what is signed before the file.
    fn start_message(&self, member: &Member) -> Option<MessageHash> {
        let mut hash = MessageHash::new(self.terms.algorithm, member.key(self.terms.algorithm))?;
        hash.update(self.claim.scheme.label());
        if let Some(policy) = &self.terms.policy {
            hash.update(&json::hex_digits::<64>(policy));
            hash.update(&[0]);
        }
        Some(hash)
    }

    const fn workspace_kept(&self) -> usize {
        self.terms.members * size_of::<Member>() + self.claim.candidates * size_of::<Candidate>()
    }

    fn kept_in<'w>(&self, workspace: &'w [u8]) -> Result<(&'w [Member], &'w [Candidate]), Reason> {
        let members = <[Member]>::ref_from_prefix_with_elems(workspace, self.terms.members);
        let (members, rest) = members.map_err(|_| Reason::WorkspaceShrank)?;
        let candidates = <[Candidate]>::ref_from_prefix_with_elems(rest, self.claim.candidates);
        Ok((members, candidates.map_err(|_| Reason::WorkspaceShrank)?.0))
    }

    /// Once the whole file is hashed, finds who signed it.
    fn find_signers(&self, workspace: &[u8]) -> Result<Authorship, Failure> {
        let Terms { algorithm, threshold, members: council_size, .. } = self.terms;
        let Claim { scheme, message_sha256, .. } = self.claim;
        let (members, candidates) = self.kept_in(workspace)?;
        let has_signed = |(position, hash): &(u8, MessageHash)| {
            let member = members.get(usize::from(*position))?;
            let theirs = candidates.iter().filter(|candidate| candidate.member == *position);
            let mut theirs = theirs.map(|candidate| candidate.signature(algorithm));
            hash.is_signed(algorithm, member.key(algorithm), &mut theirs).then_some(member.signer)
        };
        let signers: heapless::Vec<Signer, MAX_SIGNERS> = self.hashes.iter().filter_map(has_signed).collect();
        Ok(Authorship { scheme, algorithm, message_sha256, threshold, council_size, signers })
    }
}
