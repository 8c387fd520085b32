//! What ends the verification of a packet.

use super::{cause::Cause, names::RuleSet, print::Excerpt};
use crate::{Failure, Reason, Verdict};
use core::fmt::{self, Display};

/// That a part of the packet is as it must be.
pub type Checked = Result<(), Fault>;

/// What is wrong with a packet, and where.
///
/// Its texts come from the packet, cut to a few hundred bytes: escape them before they reach a terminal.
/// Text that the privacy scan would find is withheld.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The reason. An offset counts from the start of [`Self::file`].
    pub failure: Failure,
    /// More about the cause, as a sentence with no full stop.
    pub hint: Option<&'static str>,
    /// The packet names another revision of the builder, whose rules may differ from these.
    pub unknown_toolchain: bool,
    /// The rules that the packet was held to, if it came as far as that.
    pub rules: Option<RuleSet>,
    file: Excerpt<255>,
    pub(crate) pointer: Excerpt<255>,
    saved: Excerpt<127>,
    derived: Excerpt<127>,
    /// Why a check fails that the artifact reports as passed.
    cause: Option<Cause>,
}

impl Fault {
    /// The verdict that the reason implies.
    pub const fn verdict(&self) -> Verdict {
        self.failure.verdict()
    }

    /// The entry at fault, relative to the packet's directory.
    pub fn file(&self) -> Option<&str> {
        self.file.get()
    }

    /// The JSON pointer to the value at fault, in the artifact or the checklist.
    pub fn pointer(&self) -> Option<&str> {
        self.pointer.get()
    }

    /// What stands at the pointer, or the report's line: a scalar as JSON, anything else in words.
    pub fn saved(&self) -> Option<&str> {
        self.saved.get()
    }

    /// What should stand there, in the same form.
    pub fn derived(&self) -> Option<&str> {
        self.derived.get()
    }

    pub(crate) fn new(failure: impl Into<Failure>, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..failure.into().into() }
    }

    /// That a token count fits in 64 bits is this verifier's limit and not the format's, so it is no verdict.
    pub(crate) fn count_too_large(offset: u64) -> Self {
        Self::new(Failure::new(Reason::InputTooLarge).at(offset), "A token count must be below 2^64")
    }

    /// Places the fault in an entry, unless it already lies in another.
    pub(crate) fn in_file(self, name: impl AsRef<[u8]>) -> Self {
        if self.file().is_some() { self } else { Self { file: Excerpt::of_name(name.as_ref()), ..self } }
    }

    /// Gives the fault the reason of the step that met it. Its own reason becomes the hint, if that says more.
    pub(crate) fn because(mut self, reason: Reason) -> Self {
        // Not knowing must never turn into a verdict.
        if self.verdict() != Verdict::NotChecked {
            let own = core::mem::replace(&mut self.failure.reason, reason);
            let says_more = own != reason && own != Reason::ArtifactMismatch;
            self.hint = self.hint.or(says_more.then(|| own.sentence()));
        }
        self
    }

    pub(crate) const fn with_cause(mut self, cause: Option<Cause>) -> Self {
        self.cause = cause;
        self
    }

    /// Adds what the packet has, and what it should have. Long values are shown from near their first difference.
    pub(crate) fn contrasting(self, saved: impl Display, derived: impl Display) -> Self {
        const LEAD_IN: usize = 48;
        let whole = [Excerpt::<1024>::of(saved), Excerpt::of(derived)];
        let [saved, derived] = whole.each_ref().map(|text| text.get().unwrap_or(""));
        let alike = saved.bytes().zip(derived.bytes()).take_while(|(left, right)| left == right).count();
        let start = if alike > 2 * LEAD_IN { alike - LEAD_IN } else { 0 };
        let [saved, derived] = [saved, derived].map(|text| {
            let rest = (start..=alike).find_map(|at| text.get(at..)).unwrap_or(text);
            Excerpt::of(format_args!("{}{rest}", if start > 0 { "…" } else { "" }))
        });
        Self { saved, derived, ..self }
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        let (hint, rules, file, pointer, saved, derived, cause) = Default::default();
        Self { failure, hint, unknown_toolchain: false, rules, file, pointer, saved, derived, cause }
    }
}

impl From<Reason> for Fault {
    fn from(reason: Reason) -> Self {
        Failure::new(reason).into()
    }
}

/// For example `artifact.json: The artifact differs from the one that its inputs give: /savings_report/records
/// is 6, and should be 5`.
impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file().iter().try_for_each(|file| write!(f, "{file}: "))?;
        self.failure.fmt(f)?;
        match (self.failure.reason, self.pointer(), self.saved(), self.derived()) {
            // Here the file is at fault, so the artifact's value is the one that should hold.
            (Reason::InputChanged, Some(pointer), Some(recorded), Some(actual)) => {
                let measure = if pointer.ends_with("/bytes") { "size in bytes" } else { "SHA-256" };
                write!(f, ": its {measure} is {actual}, but the artifact has {recorded} at {pointer}")?;
            }
            (reason, pointer, saved, derived) => {
                let unnamed = if reason == Reason::ReportMismatch { "a line" } else { "the root" };
                pointer
                    .or(saved.and(Some(unnamed)))
                    .iter()
                    .try_for_each(|subject| write!(f, ": {subject}"))?;
                saved.iter().try_for_each(|saved| write!(f, " is {saved}"))?;
                derived.iter().try_for_each(|derived| write!(f, ", and should be {derived}"))?;
            }
        }
        self.hint.iter().try_for_each(|hint| write!(f, ". {hint}"))?;
        self.cause.iter().try_for_each(|cause| write!(f, " ({cause})"))?;
        if self.unknown_toolchain {
            f.write_str(". The packet comes from an unknown toolchain, whose rules may differ")?;
        }
        Ok(())
    }
}
