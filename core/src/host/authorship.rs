//! A signed attestation, from memory or from a reader.

use super::attestation::Check;
use super::error::Error;
use crate::attestation::Options;
use crate::authorship::{Algorithm, Proof, Signed, Stream, Trusted};
use crate::{Reason, json, saved};
use alloc::format;
use alloc::string::String;
use base64ct::{Base64, Encoding};

/// Verifies an attestation that is in memory, and its signature.
pub fn verify_signed(document: &[u8], proof: &Proof, options: &Options) -> Result<Signed, Error> {
    (proof, options).verify_in_memory(document)
}

/// As [`verify_reader`](super::verify_reader), with a signature. The bytes are taken exactly as they come.
#[cfg(feature = "std")]
pub fn verify_signed_reader(
    reader: impl std::io::Read,
    proof: &Proof,
    options: &Options,
) -> Result<Signed, Error> {
    super::readers::from_reader(reader, &(proof, options))
}

/// As [`verify_seekable`](super::verify_seekable), with a signature. The input may be of any size.
#[cfg(feature = "std")]
pub fn verify_signed_seekable(
    reader: impl std::io::Read + std::io::Seek,
    proof: &Proof,
    options: &Options,
) -> Result<Signed, Error> {
    super::readers::from_seekable(reader, &(proof, options))
}

impl Check for (&Proof<'_>, &Options<'_>) {
    type Stream = Stream;

    #[cfg(feature = "std")]
    const CONVERTS_TEXT: bool = false;

    fn workspace_to_start(&self) -> usize {
        self.0.workspace_size(self.1)
    }

    fn start(&self, workspace: &mut [u8]) -> Stream {
        Stream::new(self.0, self.1, workspace)
    }

    #[cfg(feature = "std")]
    fn attestation(stream: &Stream) -> &crate::attestation::Stream {
        stream.attestation()
    }

    fn explain(&self, stream: &Stream, error: Error) -> Error {
        let detail = match (error.failure.reason, self.0.trusted) {
            (Reason::SignerKeyLength | Reason::AlgorithmMismatch, Trusted::Signer(key)) => describe_key(key),
            (Reason::BadCouncil, Trusted::Council(policy)) => {
                json::parse_convertible(policy).err().map(|syntax| syntax.reason.sentence().into())
            }
            (Reason::BadSignerKey, Trusted::Signer(key)) if saved::trim(key).starts_with(b"{") => {
                Some("this is JSON, as a council's policy is".into())
            }
            (Reason::TooFewSigners, _) => {
                stream.shortfall().map(|[signed, must]| format!("{signed} signed, and {must} must"))
            }
            (Reason::ExpectedValue, _)
                if error.failure.offset == Some(0) && error.failure.field.is_none() =>
            {
                Some("a signed attestation is read exactly as it is, so it must be JSON in UTF-8".into())
            }
            _ => return self.1.explain(stream.attestation(), error),
        };
        Error { detail, ..error }
    }
}

fn describe_key(text: &[u8]) -> Option<String> {
    let mut digits = saved::trim(text).to_vec();
    let len = Base64::decode_in_place(&mut digits).ok()?.len();
    Some(match Algorithm::of_key_len(len) {
        Some(algorithm) => format!("this key has {len} bytes, so it is for {}", algorithm.name()),
        None => format!("this key has {len} bytes"),
    })
}
