//! The input files that `command_inputs` names, and all else that a rule may look at.

use super::listing::{Entry, EntryKind, max_len};
use super::{directory::Directory, path::Path, rule_set::Rules, settings::Settings, stated::Stated};
use crate::json::{self, Kind, Value};
use crate::packet::base::{Cause, Digest, Fault, Input, Judgement, ensure};
use crate::packet::privacy::{Scan, Vocabulary};
use crate::{Failure, Reason, packet::python::Scratch};
use core::cell::OnceCell;

/// All that a rule may look at.
pub struct Context<'a> {
    pub rules: &'static Rules,
    pub settings: Settings<'a>,
    pub inputs: Inputs<'a>,
    /// Seconds since 1970.
    pub now: i64,
}

impl Context<'_> {
    /// Passes if the file is JSON with no private text.
    pub fn scan(&self, input: Input, vocabulary: Vocabulary, scratch: &mut Scratch) -> Judgement {
        let mut scan = Scan::new(self.inputs.file(input)?.bytes, vocabulary, self.rules.usage_details);
        scan.value(self.inputs.json(input)?, 0, scratch).map_err(|cause| cause.in_input(input))
    }
}

/// In the order of [`Input::ALL`].
pub struct Inputs<'a>([Option<NamedInput<'a>>; Input::ALL.len()]);

/// An input that is not null in `command_inputs`.
pub struct NamedInput<'a> {
    pub input: Input,
    pub written: Stated<'a>,
    pub path: Path,
    /// A missing file is no fault in itself. It fails the checks that need it, and the artifact must say so.
    pub file: Option<File<'a>>,
}

pub struct File<'a> {
    pub bytes: &'a [u8],
    pub digest: Digest,
    /// The whole file as one JSON value, once it has been asked for.
    pub parsed: OnceCell<Result<Value<'a>, Failure>>,
}

impl<'a> Inputs<'a> {
    /// Resolves every path before it looks at any file.
    pub fn read<'e: 'a>(
        command_inputs: Stated<'a>,
        directory: &Directory<impl Iterator<Item = Entry<'e>> + Clone>,
    ) -> Result<Self, Fault> {
        let mut inputs = Self(Default::default());
        for (input, named) in Input::ALL.into_iter().zip(&mut inputs.0) {
            let written = command_inputs.member(input.name()).map_err(|it| it.because(Reason::BadSetting))?;
            if !written.value.is_null() || input == Input::UsageLog {
                let path = Path::resolve(written.value).map_err(|fault| written.blame(fault, ""))?;
                *named = Some(NamedInput { input, written, path, file: None });
            }
        }
        directory.refuse_private_files()?;
        for NamedInput { input, path, file, .. } in inputs.0.iter_mut().flatten() {
            let detour = Fault::new(Reason::NotAFile, "An input's path has `..`, which could follow it");
            directory.refuse(detour, |entry| path.climbs && entry.kind == EntryKind::Symlink)?;
            let bytes = directory.file(path.name(), max_len(*input))?;
            *file = bytes.map(|bytes| File { bytes, digest: Digest::of([bytes]), parsed: OnceCell::new() });
        }
        Ok(inputs)
    }

    pub fn iter(&self) -> impl Iterator<Item = &NamedInput<'a>> + Clone {
        self.0.iter().flatten()
    }

    pub fn named(&self, input: Input) -> Option<&NamedInput<'a>> {
        self.0.get(input as usize)?.as_ref()
    }

    pub fn digest(&self, input: Input) -> Option<Digest> {
        self.file(input).ok().map(|file| file.digest)
    }

    /// The bytes of a file, or none if it is absent.
    pub fn bytes(&self, input: Input) -> &'a [u8] {
        self.file(input).map_or(&[], |file| file.bytes)
    }

    /// Places a fault in an input's file.
    pub fn blame(&self, input: Input, fault: impl Into<Fault>) -> Fault {
        fault.into().in_file(self.named(input).map_or(&[][..], |named| named.path.name()))
    }

    /// The file, or why a check that needs it fails.
    pub fn file(&self, input: Input) -> Result<&File<'a>, Cause> {
        let named = self.named(input).ok_or(Cause::new("none is named").in_input(input))?;
        named.file.as_ref().ok_or(Cause::new("the file is missing").in_input(input))
    }

    /// The same for its JSON value.
    pub fn json(&self, input: Input) -> Result<Value<'a>, Cause> {
        let File { bytes, parsed, .. } = self.file(input)?;
        parsed.get_or_init(|| json::parse_convertible(bytes)).map_err(|it| Cause::from(it).in_input(input))
    }

    /// The same for its JSON object.
    pub fn object(&self, input: Input) -> Result<Value<'a>, Cause> {
        let value = self.json(input)?;
        let is_object = ensure(value.kind() == Kind::Object, "the file is not a JSON object");
        is_object.map(|()| value).map_err(|cause| cause.in_input(input))
    }
}
