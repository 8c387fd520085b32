//! What a valid signed attestation shows.

use super::ml_dsa::Algorithm;
use crate::attestation::Attestation;
use crate::invariant::OrEmpty;
use crate::json::{self, Str};
use crate::sha256::Sha256;
use core::fmt;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The most members that a council may have. Each one who signs costs a pass of SHAKE-256 over the attestation.
pub const MAX_SIGNERS: usize = 64;

/// A longer name of a council's member is cut to this.
pub const MAX_NAME_BYTES: usize = 63;

/// An attestation that passed every check, and whose signature did too. Only the verifier can build one.
#[derive(Clone, Debug, PartialEq)]
pub struct Signed {
    pub(super) attestation: Attestation,
    pub(super) authorship: Authorship,
}

impl Signed {
    /// The attestation's figures. Its `unchecked` does not have `signer`.
    pub const fn attestation(&self) -> &Attestation {
        &self.attestation
    }

    /// Who signed it.
    pub const fn authorship(&self) -> &Authorship {
        &self.authorship
    }
}

/// Who signed an attestation, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Authorship {
    /// What was signed besides the file.
    pub scheme: Scheme,
    /// The parameter set of every signature.
    pub algorithm: Algorithm,
    /// The SHA-256 of the file.
    pub message_sha256: [u8; 32],
    /// How many had to sign, which is 1 for one signer.
    pub threshold: usize,
    /// How many could have, which is 1 for one signer.
    pub council_size: usize,
    /// All whose signatures hold, in the policy's order.
    pub signers: heapless::Vec<Signer, MAX_SIGNERS>,
}

/// A signature file's `scheme`, which says what stands before the attestation in the signed message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// One signer, over the file alone. The signature may have been made for any purpose.
    Bare,
    /// One signer, over a label and the file.
    Single,
    /// A council, over a label, the digest of its policy and the file.
    Council,
}

impl Scheme {
    pub(super) const ALL: [Self; 3] = [Self::Bare, Self::Single, Self::Council];

    /// Its name in a signature file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bare => "kry-pqc/v1",
            Self::Single => "kry-pqc/v2",
            Self::Council => "kry-pqc-threshold/v2",
        }
    }

    pub(super) const fn label(self) -> &'static [u8] {
        match self {
            Self::Bare => b"",
            Self::Single => b"kry-pqc/v2/single\0",
            Self::Council => b"kry-pqc/v2/threshold\0",
        }
    }
}

/// One trusted key.
#[derive(Clone, Copy, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Signer {
    fingerprint: [u8; 8],
    name_len: u8,
    name: [u8; MAX_NAME_BYTES],
}

impl Signer {
    pub(super) fn new(key: &[u8], name: Option<Str>) -> Self {
        let mut kept = heapless::String::<MAX_NAME_BYTES>::new();
        // This fails at the first character that does not fit, which ends the name.
        let _ = name.into_iter().flat_map(Str::chars).try_for_each(|character| kept.push(character));
        let mut name = [0; MAX_NAME_BYTES];
        name.get_mut(..kept.len()).or_empty().copy_from_slice(kept.as_bytes());
        let fingerprint = Sha256::digest(key).first_chunk().copied().or_empty();
        Self { fingerprint, name_len: kept.len() as u8, name }
    }

    /// The first 8 bytes of the key's SHA-256, which KRY writes in hex.
    pub const fn fingerprint(&self) -> &[u8; 8] {
        &self.fingerprint
    }

    /// What the policy calls this member, cut to [`MAX_NAME_BYTES`], or `""`. Escape it before it reaches a terminal.
    pub fn name(&self) -> &str {
        self.name.get(..self.name_len.into()).and_then(|name| str::from_utf8(name).ok()).unwrap_or_default()
    }

    pub(super) fn is_named_by(&self, fingerprint: Str) -> bool {
        fingerprint.code_points().eq(json::hex_digits::<16>(&self.fingerprint).map(u32::from))
    }
}

impl fmt::Debug for Signer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signer").field("fingerprint", &self.fingerprint).field("name", &self.name()).finish()
    }
}

#[cfg(feature = "serde")]
mod json_report {
    use super::{Authorship, Signed, Signer};
    use crate::report::{Hex, Object, Report, serialize_as_report};
    use serde::ser::{Serialize, SerializeMap, Serializer};

    serialize_as_report!(Signed);

    impl Report for Signed {
        fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
            self.attestation.members(object)?;
            object.serialize_entry("signature", &Object(&self.authorship))
        }
    }

    impl Report for Authorship {
        fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
            object.serialize_entry("scheme", self.scheme.name())?;
            object.serialize_entry("alg", self.algorithm.name())?;
            object.serialize_entry("message_sha256", &Hex(&self.message_sha256))?;
            object.serialize_entry("threshold", &self.threshold)?;
            object.serialize_entry("council_size", &self.council_size)?;
            object.serialize_entry("signers", self.signers.as_slice())
        }
    }

    impl Serialize for Signer {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut object = serializer.serialize_map(None)?;
            object.serialize_entry("fingerprint", &Hex(self.fingerprint()))?;
            object.serialize_entry("name", self.name())?;
            object.end()
        }
    }
}
