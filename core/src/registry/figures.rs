//! What a valid registry shows.

use crate::Unchecked;

/// A registry that passed every check.
///
/// Only the verifier can build or change one. Read its [`Findings`] as its own fields: `registry.entries`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Registry(pub(super) Findings);

impl core::ops::Deref for Registry {
    type Target = Findings;

    fn deref(&self) -> &Findings {
        &self.0
    }
}

/// All that a valid registry shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// The number of entries.
    pub entries: u64,
    /// The distinct parties in them.
    pub parties: u32,
    /// The grant ids in them, which all differ.
    pub grants: u32,
    /// The hash of the last entry, or zeros if there is none.
    pub head: [u8; 32],
    /// The parties for which the anchor gives a total above 0. Each has settled at least that.
    pub anchored_parties: u32,
    /// What the party in the options has settled. `None` if they named none.
    pub settled: Option<f64>,
    /// What this VALID leaves open.
    pub unchecked: Unchecked,
}

#[cfg(feature = "serde")]
impl crate::report::Report for Registry {
    fn members<M: serde::ser::SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("entries", &self.entries)?;
        object.serialize_entry("parties", &self.parties)?;
        object.serialize_entry("grants", &self.grants)?;
        object.serialize_entry("head", &crate::report::Hex(&self.head))?;
        object.serialize_entry("anchored_parties", &self.anchored_parties)?;
        object.serialize_entry("settled", &self.settled)?;
        object.serialize_entry("unchecked", &self.unchecked)
    }
}

#[cfg(feature = "serde")]
crate::report::serialize_as_report!(Registry);
