//! What a caller gets back: a [`Packet`] or a [`Rejection`].

use super::claims::Claim;
use super::fault::Fault;
use super::gates::{Gates, ShipScope};
use super::leftovers::Ignored;
use super::readiness::Readiness;
use super::reconciliation::Reconciled;
use super::savings::Savings;
use super::weakness::{Metered, Weaknesses};
use crate::{Failure, Reason};
use core::fmt::{self, Display};
use core::ops::Deref;

/// The lowest ship scope that a caller accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Require {
    /// Any scope, even `do_not_ship`: the artifact need only be truthful.
    None,
    /// The savings add up, and nothing triggers the kill gate.
    #[default]
    Internal,
    /// Every gate passes.
    External,
}

impl Require {
    /// The lowest scope that meets this requirement.
    pub const fn scope(self) -> ShipScope {
        match self {
            Self::None => ShipScope::DoNotShip,
            Self::Internal => ShipScope::Internal,
            Self::External => ShipScope::External,
        }
    }
}

/// What a packet's input files give. Nothing here is taken from the artifact on trust.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figures {
    /// How far the packet may be shared.
    pub ship_scope: ShipScope,
    /// Every check of the four gates.
    pub gates: Gates,
    /// What may be claimed.
    pub claims: [Claim; 8],
    /// The savings that the usage log gives.
    pub savings: Savings,
    /// The calls behind the `provider_metered` savings, and how much of them the provider confirms.
    pub metered: Metered,
    /// How the metered receipts compare with the provider's export.
    pub reconciliation: Reconciled,
    /// The share of the receipts that the provider's export confirms, if the two could be compared.
    pub independent_agreement: Option<f64>,
    /// The readiness label that the packet would have if its claims were allowed. Only `claims` says if they are.
    pub readiness: Readiness,
    /// What no gate looks at, and a reviewer should.
    pub weaknesses: Weaknesses,
    /// Entries that an operating system left behind, which were not read.
    pub ignored: Ignored,
    /// Whether the tool manifest is that of the revision whose rules these are.
    pub known_toolchain: bool,
    /// The hash that the checklist and the report refer to.
    pub artifact_hash: [u8; 32],
}

/// A packet whose artifact truthfully reports its inputs, and whose ship scope is the required one or higher.
///
/// Only the verifier can build one. Read its [`Figures`] as its own fields: `packet.ship_scope`.
#[derive(Clone, Debug, PartialEq)]
pub struct Packet(Figures);

impl Packet {
    /// Holds the figures of a truthful artifact against the caller's requirement.
    pub(super) fn requiring(require: Require, figures: Figures) -> Result<Self, Rejection> {
        if figures.ship_scope >= require.scope() {
            return Ok(Self(figures));
        }
        Err(Rejection { fault: Reason::ScopeTooLow.into(), shortfall: Some((require.scope(), figures)) })
    }
}

impl Deref for Packet {
    type Target = Figures;

    fn deref(&self) -> &Figures {
        &self.0
    }
}

/// Why a packet is not valid. Read its [`Fault`] as its own: `rejection.failure`, `rejection.file()`.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    fault: Fault,
    /// The required scope, and the figures that fall short of it.
    shortfall: Option<(ShipScope, Figures)>,
}

/// No figure is NaN, since each equals a number in the artifact.
impl Eq for Rejection {}

impl Rejection {
    /// With [`Reason::ScopeTooLow`]: the gates that fail, and all else that was derived.
    pub fn figures(&self) -> Option<&Figures> {
        self.shortfall.as_ref().map(|(_, figures)| figures)
    }

    /// With [`Reason::ScopeTooLow`]: the scope that the packet does not reach.
    pub fn required_scope(&self) -> Option<ShipScope> {
        self.shortfall.as_ref().map(|(required, _)| *required)
    }

    /// The same rejection, placed in an entry unless it already names one.
    #[must_use]
    pub fn in_file(self, name: impl AsRef<[u8]>) -> Self {
        Self { fault: self.fault.in_file(name), ..self }
    }
}

impl Deref for Rejection {
    type Target = Fault;

    fn deref(&self) -> &Fault {
        &self.fault
    }
}

impl<F: Into<Fault>> From<F> for Rejection {
    fn from(fault: F) -> Self {
        Self { fault: fault.into(), shortfall: None }
    }
}

impl AsRef<Failure> for Rejection {
    fn as_ref(&self) -> &Failure {
        &self.fault.failure
    }
}

impl Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fault.fmt(f)?;
        let Some((required, Figures { ship_scope, gates, .. })) = &self.shortfall else { return Ok(()) };
        write!(f, ": it is {}, and {} is required", ship_scope.name(), required.name())?;
        match gates.first_to_block(*ship_scope).map(|check| (check.name, check.outcome)) {
            Some((name, Err(cause))) => write!(f, " ({name}: {cause})"),
            _ => Ok(()),
        }
    }
}

impl core::error::Error for Rejection {}
