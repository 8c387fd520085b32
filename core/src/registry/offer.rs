//! Whether a party has enough KRY left to make an offer.

use super::figures::Registry;
use crate::attestation::{Attestation, Figures};
use crate::{Failure, Reason};

/// An offer may pass what is available by this much, since the totals are rounded.
const TOLERANCE: f64 = 0.01;

/// What a party has minted and what it has settled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Balance {
    /// The `total_kry` of a valid savings attestation.
    pub minted: f64,
    /// The party's total in a valid registry.
    pub settled: f64,
}

/// An offer that fits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Offer {
    /// What is offered.
    pub kry: f64,
    /// What the party has settled.
    pub settled: f64,
    /// What it has left before this offer.
    pub available: f64,
}

impl Balance {
    /// From an attestation's total, which an action attestation lacks, and a party's, which needs a party to be named.
    pub fn of(minted: Option<f64>, settled: Option<f64>) -> Result<Self, Failure> {
        let settled = settled.ok_or(Reason::PartyNeeded.in_field("party"))?;
        Ok(Self { minted: minted.ok_or(Reason::WrongProfile.in_field("kind"))?, settled })
    }

    /// What the party has left, which may be less than nothing.
    pub fn available(&self) -> f64 {
        self.minted - self.settled
    }

    /// Checks an offer of `kry` against these two figures. [`Registry::check_offer`] takes them from verified records.
    pub fn check_offer(&self, kry: f64) -> Result<Offer, Failure> {
        if !(kry.is_finite() && kry > 0.0) {
            return Err(Reason::BadOffer.in_field("offer"));
        }
        if kry <= self.available() + TOLERANCE {
            Ok(Offer { kry, settled: self.settled, available: self.available() })
        } else {
            Err(Reason::OfferTooLarge.in_field("offer"))
        }
    }
}

impl Registry {
    /// The balance of the party that the options named, if `attestation` is that party's, which nothing here shows.
    pub fn balance(&self, attestation: &Attestation) -> Result<Balance, Failure> {
        let minted =
            if let Figures::Savings(savings) = attestation.figures { Some(savings.total_kry) } else { None };
        Balance::of(minted, self.settled)
    }

    /// Checks that `kry` fits the [balance](Self::balance).
    pub fn check_offer(&self, attestation: &Attestation, kry: f64) -> Result<Offer, Failure> {
        self.balance(attestation)?.check_offer(kry)
    }
}

#[cfg(feature = "serde")]
impl crate::report::Report for Offer {
    fn members<M: serde::ser::SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("kry", &self.kry)?;
        object.serialize_entry("settled", &self.settled)?;
        object.serialize_entry("available", &self.available)
    }
}

#[cfg(feature = "serde")]
crate::report::serialize_as_report!(Offer);
