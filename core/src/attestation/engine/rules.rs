//! Passes the links and the envelope to the document's profile. The reader says when.

use super::held_failure::HeldFailure;
use crate::attestation::action::{self, Log};
use crate::attestation::anchor::Anchor;
use crate::attestation::chain::Chain;
use crate::attestation::figures::{AtAnchor, Figures, Findings};
use crate::attestation::fingerprint::Fingerprint;
use crate::attestation::link::Link;
use crate::attestation::options::{HAS_ACTIONS, HAS_SAVINGS, Options, Profile};
use crate::attestation::preimage::HexHash;
use crate::attestation::savings::{self, Ledger, Receipt};
use crate::attestation::workspace::{IdRecord, Multipliers, Totals, Workspace};
use crate::json::{FieldFault, Sorted, Str};
use crate::{Caveat, Failure, Reason, Unchecked};

/// The most members that either profile reads in a link.
pub(super) const MAX_FIELDS: usize = {
    let (savings, action) = (savings::FIELD_NAMES.len(), action::FIELD_NAMES.len());
    if savings > action { savings } else { action }
};

/// What the links so far add up to.
#[derive(Clone, Debug)]
enum Tally {
    /// The links have not begun, or are of a profile that this build leaves out.
    Nothing,
    Savings(Ledger),
    Action(Log),
}

/// What is left of a checked link once its text is gone.
pub(super) enum CheckedLink {
    Receipt(Receipt),
    Action { id: Fingerprint },
}

#[derive(Clone, Debug)]
pub(super) struct Rules {
    required_profile: Option<Profile>,
    allows_legacy: bool,
    anchor: Option<Anchor>,
    chain: Chain,
    tally: Tally,
    /// The first failed check. Reading goes on after it, since a later syntax error would outrank it.
    pub failure: Option<HeldFailure>,
}

/// The document's profile, if this build has its rules.
pub(super) fn profile_of(root: &Sorted) -> Result<Profile, FieldFault> {
    let kind = root.field("kind");
    let is_action = kind.value.is_some_and(|kind| kind.is_str(action::KIND));
    match is_action {
        true if HAS_ACTIONS => Ok(Profile::Action),
        false if HAS_SAVINGS => Ok(Profile::Savings),
        _ => Err(kind.fault(Reason::ProfileNotBuilt)),
    }
}

impl Rules {
    pub const fn new() -> Self {
        Self {
            required_profile: None,
            allows_legacy: false,
            anchor: None,
            chain: Chain::new(),
            tally: Tally::Nothing,
            failure: None,
        }
    }

    /// Fails if the anchor is malformed, with all else set.
    pub fn set_options(&mut self, options: &Options) -> Result<(), Failure> {
        (self.required_profile, self.allows_legacy) = (options.profile, options.allow_legacy);
        if let Some(text) = options.anchor {
            self.anchor = Some(Anchor::parse(text)?);
        }
        Ok(())
    }

    pub const fn links_passed(&self) -> u32 {
        self.chain.links
    }

    /// Starts the chain afresh. `root` must hold the members that sort before `links`.
    pub fn begin_links(&mut self, root: &Sorted) {
        self.chain = Chain::new();
        if let Some(anchor) = &mut self.anchor {
            anchor.forget_links();
        }
        let can_begin = profile_of(root).and_then(|profile| match profile {
            Profile::Savings if HAS_SAVINGS => {
                self.tally = Tally::Savings(Ledger::new(self.allows_legacy, root));
                Ledger::ensure_early_members(root)
            }
            _ => {
                self.tally = Tally::Action(Log::default());
                Ok(())
            }
        });
        self.failure = can_begin.err().map(|fault| Failure::from(fault).into());
    }

    /// Whether a root member with this key should have been known when the links began.
    pub fn needed_before_links(&self, key: Str) -> bool {
        match self.tally {
            Tally::Savings(_) if HAS_SAVINGS => savings::is_sealed_before_links(key),
            _ => key == "kind",
        }
    }

    /// The members of a link that the profile reads.
    pub const fn field_names(&self) -> &'static [&'static str] {
        match self.tally {
            Tally::Savings(_) if HAS_SAVINGS => savings::FIELD_NAMES,
            Tally::Action(_) if HAS_ACTIONS => action::FIELD_NAMES,
            _ => &[],
        }
    }

    /// Every link comes through here, however it was read. [`Self::record`] follows once its text has been dropped.
    pub fn check_link(&mut self, link: &Link, multipliers: &Multipliers) -> Result<CheckedLink, Failure> {
        let (chain, anchor) = (&mut self.chain, self.anchor.as_mut());
        Ok(match &mut self.tally {
            _ if chain.links == u32::MAX => return Err(Reason::TooManyLinks.into()),
            Tally::Savings(ledger) if HAS_SAVINGS => {
                CheckedLink::Receipt(ledger.check_link(link, chain, anchor, multipliers)?)
            }
            Tally::Action(log) if HAS_ACTIONS => {
                CheckedLink::Action { id: log.check_link(link, chain, anchor)? }
            }
            _ => return Err(Reason::BadState.into()),
        })
    }

    #[inline]
    pub fn record(&mut self, checked: &CheckedLink, workspace: &mut Workspace) -> Result<(), Reason> {
        let position = self.chain.links;
        match (checked, &mut self.tally) {
            (CheckedLink::Receipt(receipt), Tally::Savings(ledger)) if HAS_SAVINGS => {
                ledger.record(receipt, position, workspace)?
            }
            // An action has neither a tier nor a value to promote.
            (&CheckedLink::Action { id }, _) if HAS_ACTIONS => {
                workspace.add_id(&IdRecord::receipt(id, position, 0, 0.0))
            }
            _ => return Err(Reason::BadState),
        }
        self.chain.links += 1;
        Ok(())
    }

    /// After the last link: checks that the ids are unique, and applies the promotions.
    #[inline(always)] // It has one caller, and firmware is smaller without the call.
    pub fn resolve_ids(&mut self, workspace: &mut Workspace) -> Result<(), Failure> {
        if let Some(failure) = self.failure {
            return Err(failure.into());
        }
        let Some((ids, totals)) = workspace.ids_and_totals() else {
            return Err(Failure::needs_workspace(workspace.size_for_ids()));
        };
        let covered_links =
            self.anchor.as_ref().and_then(|anchor| anchor.covered_links(Profile::Savings).ok());
        ids.resolve(|transfer| {
            if let Tally::Savings(ledger) = &mut self.tally {
                ledger.promote(transfer, covered_links.unwrap_or(0), totals);
            }
        })
    }

    /// Stands for all of a savings document but its own `attestation_hash`.
    pub fn seal(&self, root: &Sorted) -> Option<HexHash> {
        match &self.tally {
            Tally::Savings(ledger) if HAS_SAVINGS => Some(ledger.seal(root)),
            _ => None,
        }
    }

    /// These faults outrank those of any link, which was held to rules that may not be its own.
    pub fn check_profile(&self, profile: Profile, root: &Sorted) -> Result<(), FieldFault> {
        if self.required_profile.is_some_and(|required| required != profile) {
            return Err(FieldFault { reason: Reason::WrongProfile, field: "kind" });
        }
        if HAS_ACTIONS && profile == Profile::Action { action::check_version(root) } else { Ok(()) }
    }

    /// The verdict on a document whose links have all passed. If it is valid, `findings` are complete.
    pub fn judge(
        &mut self,
        profile: Profile,
        root: &Sorted,
        totals: Totals,
        findings: &mut Findings,
    ) -> Result<(), Failure> {
        let Self { chain, anchor, .. } = self;
        let mut covered = AtAnchor::NO_LINKS;
        let has_unbound_event_types = match &mut self.tally {
            Tally::Savings(ledger) if HAS_SAVINGS => {
                findings.figures =
                    Figures::Savings(ledger.check_envelope(root, totals, chain, &mut covered)?);
                ledger.has_unbound_event_types
            }
            Tally::Action(log) if HAS_ACTIONS => {
                findings.figures = Figures::Action(log.check_envelope(root, chain)?);
                false
            }
            _ => return Err(Reason::MissingField.in_field("links")),
        };
        if let Some(anchor) = anchor {
            (covered.links, covered.count) = (anchor.covered_links(profile)?, anchor.count);
            if HAS_ACTIONS && let Tally::Action(log) = &self.tally {
                covered = log.at_anchor(covered);
            }
            (findings.anchored_links, findings.at_anchor) = (Some(covered.links), Some(covered));
        }
        findings.unchecked = Unchecked::NOTHING
            .with(Caveat::Anchor, covered.links == 0)
            .with(Caveat::LinksAfterAnchor, (1..chain.links).contains(&covered.links))
            .with(Caveat::EventTypes, has_unbound_event_types)
            .with(Caveat::Signer, true);
        (findings.links, findings.repeated_key) = (chain.links, root.saw_repeated_key);
        hex::decode_to_slice(chain.head, &mut findings.head).map_err(|_| Reason::BadState.into())
    }

    /// The tier or event type whose declared total is wrong, if the failure could not name it.
    #[cfg(feature = "alloc")]
    pub fn name_at_fault(&self) -> Option<Str<'_>> {
        let Tally::Savings(ledger) = &self.tally else { return None };
        ledger.name_at_fault.as_ref()?.text().map(Str::new)
    }
}
