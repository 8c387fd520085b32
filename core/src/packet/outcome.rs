//! What a caller gets back: a [`Packet`] or a [`Rejection`].

use super::base::Fault;
use super::verdict::{Figures, Gate, ShipScope};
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
        let mut fault = Fault::from(Reason::ScopeTooLow);
        fault.rules = Some(figures.rules);
        Err(Rejection { fault, shortfall: Some((require.scope(), figures)) })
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
        write!(f, ": it is {ship_scope}, and {required} is required")?;
        // Only these two gates bring a packet down to `do_not_ship`.
        let is_decisive =
            |gate| *ship_scope > ShipScope::DoNotShip || matches!(gate, Gate::Product | Gate::Kill);
        let first = gates.blockers().find(|check| is_decisive(check.gate));
        let first = first.and_then(|check| Some((check.name, check.outcome.err()?)));
        first.iter().try_for_each(|(name, cause)| write!(f, " ({name}: {cause})"))
    }
}

impl core::error::Error for Rejection {}
