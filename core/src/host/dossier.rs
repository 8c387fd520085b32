//! An attestation together with the records that were checked beside it, as one report.

use super::error::Error;
use crate::Unchecked;
use crate::attestation::Attestation;
use crate::authorship::{Authorship, Signed};
use crate::registry::{Offer, Registry};
use crate::report::{Member, Object, Report, serialize_as_report};
use serde::ser::SerializeMap;

/// A valid attestation, and whatever else passed with it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dossier {
    /// The attestation's own figures.
    pub attestation: Attestation,
    /// Who signed it.
    pub authorship: Option<Authorship>,
    /// The settlement registry.
    pub registry: Option<Registry>,
    /// The offer that fits.
    pub offer: Option<Offer>,
}

impl Dossier {
    /// Adds a registry, and checks an offer of so many KRY by the party that the registry's options named.
    pub fn with_registry(self, registry: Registry, offer: Option<f64>) -> Result<Self, Error> {
        let offer =
            offer.map(|kry| super::registry::check_offer(&registry, &self.attestation, kry)).transpose()?;
        Ok(Self { registry: Some(registry), offer, ..self })
    }

    /// What all of these together leave open.
    pub fn unchecked(&self) -> Unchecked {
        self.attestation
            .unchecked
            .union(self.registry.map_or(Unchecked::NOTHING, |registry| registry.unchecked))
    }
}

impl From<Attestation> for Dossier {
    fn from(attestation: Attestation) -> Self {
        Self { attestation, authorship: None, registry: None, offer: None }
    }
}

impl From<Signed> for Dossier {
    fn from(signed: Signed) -> Self {
        Self { authorship: Some(signed.authorship().clone()), ..Self::from(*signed.attestation()) }
    }
}

serialize_as_report!(Dossier);

impl Report for Dossier {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        self.attestation.with_unchecked(self.unchecked()).members(object)?;
        self.authorship.as_ref().map(|authorship| Member("signature", Object(authorship))).members(object)?;
        self.registry.map(|registry| Member("registry", Object(registry))).members(object)?;
        self.offer.map(|offer| Member("offer", Object(offer))).members(object)
    }
}
