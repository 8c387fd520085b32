//! The ten input files that `command_inputs` can name.

use super::directory::{ARTIFACT, Directory, Entry, MAX_DATA_LEN, MAX_DOCUMENT_LEN};
use super::expected::{Checked, Expected, object};
use super::path::Path;
use super::privacy::{self, Vocabulary};
use super::saved::Saved;
use super::text::Digest;
use super::{Cause, Fault, Workspace};
use crate::json::{self, Kind, Value};
use crate::{Failure, Reason};
use core::cell::OnceCell;

named! {
    pub(super) enum Input {
        UsageLog = "usage_log",
        Attestation = "attestation",
        MintLog = "mint_log",
        T1Manifest = "t1_manifest",
        ProviderExport = "provider_export",
        ProviderManifest = "provider_export_manifest",
        CorpusManifest = "corpus_manifest",
        OutsideReview = "outside_review",
        BuyerFeedback = "buyer_feedback",
        LegalReview = "legal_review",
    }
}

impl Input {
    pub const ALL: [Self; 10] = [
        Self::UsageLog,
        Self::Attestation,
        Self::MintLog,
        Self::T1Manifest,
        Self::ProviderExport,
        Self::ProviderManifest,
        Self::CorpusManifest,
        Self::OutsideReview,
        Self::BuyerFeedback,
        Self::LegalReview,
    ];
    pub const REVIEWS: [Self; 3] = [Self::OutsideReview, Self::BuyerFeedback, Self::LegalReview];

    /// The key under which other files give this one's digest.
    pub const fn digest_key(self) -> &'static str {
        match self {
            Self::UsageLog => "usage_log_sha256",
            Self::Attestation => "attestation_sha256",
            Self::T1Manifest => "t1_manifest_sha256",
            Self::ProviderExport => "provider_export_sha256",
            Self::ProviderManifest => "provider_export_manifest_sha256",
            Self::CorpusManifest => "corpus_manifest_sha256",
            Self::MintLog | Self::OutsideReview | Self::BuyerFeedback | Self::LegalReview => "",
        }
    }

    pub const fn max_len(self) -> usize {
        match self {
            Self::UsageLog | Self::Attestation | Self::MintLog | Self::T1Manifest | Self::ProviderExport => {
                MAX_DATA_LEN
            }
            _ => MAX_DOCUMENT_LEN,
        }
    }
}

/// An input that is not null in `command_inputs`.
pub(super) struct Named<'a> {
    pub input: Input,
    pub written: Saved<'a>,
    pub path: Path,
}

/// In the order of [`Input::ALL`].
pub(super) type Paths<'a> = [Option<Named<'a>>; Input::ALL.len()];

/// Resolves every path, before any input is looked at.
pub(super) fn paths(command_inputs: Saved<'_>) -> Result<Paths<'_>, Fault> {
    let mut paths = Paths::default();
    for (input, named) in Input::ALL.into_iter().zip(&mut paths) {
        let written = command_inputs.member(input.name());
        let written = written.map_err(|fault| fault.because(Reason::BadSetting))?;
        if !written.value.is_null() || input == Input::UsageLog {
            let path = Path::resolve(written.value).map_err(|fault| written.place(fault))?;
            *named = Some(Named { input, written, path });
        }
    }
    Ok(paths)
}

/// An input that is present.
pub(super) struct File<'a> {
    pub named: &'a Named<'a>,
    pub bytes: &'a [u8],
    pub digest: Digest,
    json: OnceCell<Result<Value<'a>, Failure>>,
}

impl<'a> File<'a> {
    /// The whole file as one JSON value.
    pub fn json(&self) -> Result<Value<'a>, Failure> {
        *self.json.get_or_init(|| json::parse_convertible(self.bytes))
    }

    pub fn reject(&self, fault: impl Into<Fault>) -> Fault {
        fault.into().in_file(self.named.path.name())
    }
}

/// The file's record.
impl Expected for File<'_> {
    fn check(&self, saved: Saved, workspace: &mut Workspace) -> Checked {
        object! { "path": self.named.written.value, "bytes": self.bytes.len(), "sha256": self.digest }
            .check(saved, workspace)
    }
}

pub(super) struct Inputs<'a> {
    paths: &'a Paths<'a>,
    files: [Option<File<'a>>; Input::ALL.len()],
}

impl<'a> Inputs<'a> {
    pub fn read<'e: 'a>(
        paths: &'a Paths<'a>,
        directory: &Directory<impl Iterator<Item = Entry<'e>> + Clone>,
    ) -> Result<Self, Fault> {
        let mut inputs = Self { paths, files: Default::default() };
        for (named, file) in paths.iter().zip(&mut inputs.files) {
            if let Some(named) = named
                && let Some(bytes) = directory.input_file(named.input, &named.path)?
            {
                *file = Some(File { named, bytes, digest: Digest::of([bytes]), json: OnceCell::new() });
            }
        }
        Ok(inputs)
    }

    pub fn named(&self, input: Input) -> Option<&Named<'a>> {
        self.paths.get(input as usize)?.as_ref()
    }

    pub fn file(&self, input: Input) -> Option<&File<'a>> {
        self.files.get(input as usize)?.as_ref()
    }

    /// The one input that every packet must have.
    pub fn usage_log(&self) -> Result<&File<'a>, Fault> {
        self.file(Input::UsageLog).ok_or_else(|| self.reject(Input::UsageLog, Reason::PacketFileMissing))
    }

    pub fn reject(&self, input: Input, fault: impl Into<Fault>) -> Fault {
        fault.into().in_file(self.named(input).map(|named| named.path.name()).unwrap_or_default())
    }

    pub fn digest(&self, input: Input) -> Option<&Digest> {
        self.file(input).map(|file| &file.digest)
    }

    /// The file, or why its check fails.
    pub fn present(&self, input: Input) -> Result<&File<'a>, Cause> {
        let problem = if self.named(input).is_some() { "the file is missing" } else { "none is named" };
        self.file(input).ok_or(Cause::new(problem).in_input(input))
    }

    /// The file's JSON value, or why its check fails.
    pub fn json(&self, input: Input) -> Result<Value<'a>, Cause> {
        self.present(input)?.json().map_err(|failure| Cause::from(failure).in_input(input))
    }

    /// The file's JSON object, or why its check fails.
    pub fn object(&self, input: Input) -> Result<Value<'a>, Cause> {
        let object = Some(self.json(input)?).filter(|value| value.kind() == Kind::Object);
        object.ok_or(Cause::new("the file is not a JSON object").in_input(input))
    }

    /// Passes if the file is JSON with no private text.
    pub fn scan(&self, input: Input, vocabulary: Vocabulary, workspace: &mut Workspace) -> Result<(), Cause> {
        let (file, value) = (self.present(input)?, self.json(input)?);
        privacy::Scan::new(file.bytes, vocabulary)
            .value(value, 0, workspace)
            .map_err(|cause| cause.in_input(input))
    }

    /// What an external packet owes beyond its gates.
    pub fn check_shareable(&self, artifact_name: &[u8], workspace: &mut Workspace) -> Result<(), Fault> {
        if artifact_name != ARTIFACT.as_bytes() {
            let hint = "The artifact of an external packet must be named artifact.json";
            return Err(Fault::from(Reason::BadInputPath).with_hint(hint));
        }
        if let Some(mint_log) = self.named(Input::MintLog) {
            return Err(mint_log.written.mismatch("null").because(Reason::PrivateFile));
        }
        // The gates have scanned the other files.
        for input in [Input::Attestation, Input::T1Manifest, Input::ProviderManifest, Input::CorpusManifest] {
            if let (Some(file), Err(cause)) =
                (self.file(input), self.scan(input, Vocabulary::Open, workspace))
            {
                return Err(file.reject(Failure { offset: cause.offset, ..Reason::PrivateText.into() }));
            }
        }
        Ok(())
    }
}
