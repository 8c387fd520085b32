//! Which of the texts beside an attestation a refusal is about.

use crate::{Failure, Reason};

/// A text that is checked with an attestation. A refusal's offset is in that text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SideFile {
    /// The attestation's anchor.
    Anchor,
    /// The signature file.
    Signature,
    /// The signer's key or the council's policy.
    Trusted,
    /// The registry's anchor.
    RegistryAnchor,
}

impl SideFile {
    /// `None` if the refusal is about the attestation or the registry itself.
    pub fn at_fault(failure: &Failure) -> Option<Self> {
        match failure.field?.split('.').next()? {
            _ if failure.reason == Reason::AnchorMismatch => Some(Self::Anchor),
            "anchor" => Some(Self::Anchor),
            "signature" => Some(Self::Signature),
            "signer" | "council" => Some(Self::Trusted),
            "registry_anchor" => Some(Self::RegistryAnchor),
            _ => None,
        }
    }
}
