//! Applies the document's profile to its links and its envelope. The reader says when.

use super::action::{self, Log};
use super::anchor::Anchor;
use super::chain::Chain;
use super::field::{LINK_FIELDS, LinkValues, pick};
use super::ids::Entry;
use super::key::Key;
use super::savings::{self, Ledger, Policy, Receipt};
use super::{Attestation, Figures, Profile};
use crate::json::{Canonical, Cursor, Flat, Sorted, Str};
use crate::{Failure, Reason};

#[derive(Clone, Debug)]
enum Tally {
    /// The links have not begun.
    Unknown,
    Savings(Ledger),
    Action(Log),
}

/// What outlives a link's text.
enum Checked {
    Receipt(Receipt),
    Action { id: Key },
}

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub required_profile: Option<Profile>,
    pub policy: Policy,
    pub chain: Chain,
    tally: Tally,
    /// The first failed check. Reading goes on after it, since a syntax error would outrank it.
    pub failure: Option<Failure>,
    /// A link or the root repeats a key.
    pub repeated_key: bool,
    /// In a second pass: the digest of the root members on which the checking of links depends.
    foreseen: Option<[u8; 32]>,
}

fn profile_of(envelope: &Sorted) -> Profile {
    let [kind] = pick(envelope, ["kind"]);
    if kind.value.is_some_and(|kind| kind.is_str(action::KIND)) { Profile::Action } else { Profile::Savings }
}

/// Stands in where the workspace is full, which the stream reports in place of any failed check.
const FULL: Failure = Failure::new(Reason::WorkspaceTooSmall);

impl Rules {
    pub const fn new(required_profile: Option<Profile>, policy: Policy, anchor: Option<Anchor>) -> Self {
        let chain = Chain::new(anchor);
        Self {
            required_profile,
            policy,
            chain,
            tally: Tally::Unknown,
            failure: None,
            repeated_key: false,
            foreseen: None,
        }
    }

    /// Starts the chain from genesis, given the root members read so far.
    pub fn begin_links(&mut self, text: &mut Canonical) {
        self.chain = Chain::new(self.chain.anchor.map(Anchor::unseen));
        (self.tally, self.failure) = match text.members() {
            None => (Tally::Unknown, Some(FULL)),
            Some(envelope) if profile_of(&envelope) == Profile::Action => {
                (Tally::Action(Log::default()), None)
            }
            Some(envelope) => (
                Tally::Savings(Ledger::new(self.policy, &envelope)),
                Ledger::ensure_early_members(&envelope).err().map(Failure::from),
            ),
        };
    }

    /// Does that for a second pass, given all the root members of the first.
    pub fn foresee(&mut self, text: &mut Canonical) {
        self.begin_links(text);
        self.repeated_key = false;
        self.foreseen = text.members().map(|envelope| savings::digest_before_links(&envelope));
    }

    pub const fn begin_foreseen_links(&mut self, text: &Canonical) {
        if let Tally::Savings(ledger) = &mut self.tally {
            ledger.keep_names_at(text.cursor.len());
        }
    }

    /// Whether a root member with this key, coming after the links, bears on how they were checked.
    pub fn is_too_late(&self, key: Str) -> bool {
        match self.tally {
            Tally::Unknown => false,
            Tally::Savings(_) => savings::changes_what_was_sealed(key),
            Tally::Action(_) => key == "kind",
        }
    }

    /// The members of a link that the profile reads.
    pub const fn link_fields(&self) -> &'static [&'static str] {
        match self.tally {
            Tally::Unknown => &[],
            Tally::Savings(_) => &savings::FIELDS,
            Tally::Action(_) => &action::FIELDS,
        }
    }

    /// Checks the link whose members have just ended, and discards its text back to `before`.
    pub fn check_link(&mut self, text: &mut Canonical, before: &Cursor) -> Result<(), Failure> {
        let members = text.members().ok_or(FULL)?;
        self.repeated_key |= members.had_repeats;
        if let Tally::Savings(ledger) = &mut self.tally {
            ledger.seal.add_link(self.chain.links, &members);
        }
        let checked = self.check(&members.pick(self.link_fields()), members.text);
        text.discard_since(before);
        self.record(&checked?, text)
    }

    /// The same for a link that is in canonical form already.
    #[inline]
    pub fn check_flat_link(&mut self, link: &Flat<LINK_FIELDS>, text: &mut Canonical) -> Result<(), Failure> {
        if let Tally::Savings(ledger) = &mut self.tally {
            ledger.seal.add_canonical_link(self.chain.links, link.text);
        }
        let checked = self.check(&link.wanted, text.buffer)?;
        self.record(&checked, text)
    }

    fn check(&mut self, values: &LinkValues, workspace: &[u8]) -> Result<Checked, Failure> {
        Ok(match &mut self.tally {
            Tally::Savings(ledger) => {
                Checked::Receipt(ledger.check_link(values, &mut self.chain, workspace)?)
            }
            Tally::Action(log) => Checked::Action { id: log.check_link(values, &mut self.chain)? },
            Tally::Unknown => return Err(Reason::BadState.into()),
        })
    }

    #[inline]
    fn record(&mut self, checked: &Checked, text: &mut Canonical) -> Result<(), Failure> {
        let Self { chain, tally, .. } = self;
        match (tally, checked) {
            (Tally::Savings(ledger), Checked::Receipt(receipt)) => ledger.record(receipt, chain, text)?,
            (_, &Checked::Action { id }) => {
                chain.ids.add(&Entry { id, link: chain.links, tier: 0, value: Some(0.0) }, text);
            }
            _ => return Err(Reason::BadState.into()),
        }
        chain.links += 1;
        Ok(())
    }

    /// The verdict, once the whole root object has been read.
    pub fn finish(&mut self, text: &mut Canonical) -> Result<Attestation, Failure> {
        let envelope = text.members().ok_or(FULL)?;
        if self.foreseen.is_some_and(|foreseen| foreseen != savings::digest_before_links(&envelope)) {
            return Err(Reason::BadArgument.into());
        }
        let profile = profile_of(&envelope);
        if self.required_profile.is_some_and(|required| required != profile) {
            return Err(Reason::WrongProfile.in_field("kind"));
        }
        if profile == Profile::Action {
            action::check_version(&envelope)?;
        }
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        let Self { chain, tally, .. } = self;
        chain.ids.settle(text, |transfer, names| {
            if let Tally::Savings(ledger) = tally {
                ledger.promote(&transfer, names);
            }
        })?;

        let repeated_key = self.repeated_key || text.cursor.saw_repeated_key();
        let envelope = text.members().ok_or(FULL)?;
        let figures = match tally {
            Tally::Savings(ledger) => Figures::Savings(ledger.check_envelope(&envelope, chain)?),
            Tally::Action(log) => Figures::Action(log.check_envelope(&envelope, chain)?),
            Tally::Unknown => return Err(Reason::MissingField.in_field("links")),
        };
        let anchored_links = chain.anchor.map(|anchor| anchor.check(profile)).transpose()?;
        let mut head = [0; 32];
        hex::decode_to_slice(chain.head, &mut head).map_err(|_| Reason::BadState)?;
        Ok(Attestation { links: chain.links, head, anchored_links, repeated_key, figures })
    }
}
