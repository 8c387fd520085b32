//! What a caller learns when a packet is not valid.

use super::Cause;
use crate::{Failure, Reason, Verdict};
use core::fmt::{self, Display, Write};

/// Text of at most `N` bytes. What does not fit gives way to an ellipsis.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Excerpt<const N: usize> {
    text: heapless::String<N>,
    cut: bool,
}

impl<const N: usize> Excerpt<N> {
    pub fn of(text: impl Display) -> Self {
        let mut excerpt = Self::default();
        excerpt.append(text);
        excerpt
    }

    /// An entry's name, with any bytes that are not UTF-8 as escapes.
    pub fn of_name(name: &[u8]) -> Self {
        let mut excerpt = Self::default();
        for chunk in name.utf8_chunks() {
            excerpt.append(format_args!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()));
        }
        excerpt
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn append(&mut self, text: impl Display) {
        const ELLIPSIS: char = '…';
        if !self.cut && write!(self, "{text}").is_err() {
            self.cut = true;
            while self.text.push(ELLIPSIS).is_err() && self.text.pop().is_some() {}
        }
    }

    fn get(&self) -> Option<&str> {
        Some(self.text.as_str()).filter(|text| !text.is_empty())
    }
}

impl<const N: usize> Write for Excerpt<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| self.text.push(character)).map_err(|_| fmt::Error)
    }
}

/// Why a packet is not valid, and where.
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
    file: Excerpt<255>,
    pub(super) pointer: Excerpt<255>,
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

    /// The same fault, placed in an entry unless it already names one.
    pub(super) fn in_file(mut self, name: impl AsRef<[u8]>) -> Self {
        if self.file().is_none() {
            self.file = Excerpt::of_name(name.as_ref());
        }
        self
    }

    pub(super) fn because(mut self, reason: Reason) -> Self {
        // Not knowing must never turn into a verdict.
        if self.verdict() != Verdict::NotChecked {
            // What is malformed says how.
            let detail =
                (self.failure.reason != Reason::ArtifactMismatch).then(|| self.failure.reason.sentence());
            self.hint = self.hint.or(detail.filter(|_| self.failure.reason != reason));
            self.failure.reason = reason;
        }
        self
    }

    pub(super) fn is(self, saved: impl Display) -> Self {
        Self { saved: Excerpt::of(saved), ..self }
    }

    pub(super) fn should_be(self, derived: impl Display) -> Self {
        Self { derived: Excerpt::of(derived), ..self }
    }

    /// Both values, from shortly before their first difference if that would otherwise be cut off.
    pub(super) fn contrasting(self, saved: impl Display, derived: impl Display) -> Self {
        const LEAD_IN: usize = 48;
        let [saved, derived] = [Excerpt::<1024>::of(saved).text, Excerpt::of(derived).text];
        let alike = saved.bytes().zip(derived.bytes()).take_while(|(left, right)| left == right).count();
        let start = alike.checked_sub(LEAD_IN).filter(|_| alike > 2 * LEAD_IN);
        match start.and_then(|start| (start..alike).find_map(|at| saved.get(at..).zip(derived.get(at..)))) {
            Some((saved, derived)) => self.is(format_args!("…{saved}")).should_be(format_args!("…{derived}")),
            None => self.is(saved).should_be(derived),
        }
    }

    pub(super) fn with_cause(self, cause: Option<Cause>) -> Self {
        Self { cause, ..self }
    }

    pub(super) const fn with_hint(mut self, hint: &'static str) -> Self {
        self.hint = Some(hint);
        self
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self {
            failure,
            hint: None,
            unknown_toolchain: false,
            file: Excerpt::default(),
            pointer: Excerpt::default(),
            saved: Excerpt::default(),
            derived: Excerpt::default(),
            cause: None,
        }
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
        if let Some(file) = self.file() {
            write!(f, "{file}: ")?;
        }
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
