//! The review basis: the inputs and settings that a reviewer saw, under one digest.

use super::Workspace;
use super::expected::{Expected, object};
use super::inputs::{Input, Inputs};
use super::settings::Settings;
use super::text::{Digest, Printed, printed_or, spelling};
use crate::{Failure, Reason, json};
use core::fmt;

const SCHEMA: &str = "kry_review_basis/v1";
const FILES: [Input; 6] = [
    Input::UsageLog,
    Input::Attestation,
    Input::ProviderExport,
    Input::ProviderManifest,
    Input::CorpusManifest,
    Input::T1Manifest,
];

/// The two digests that stand for no file.
pub(super) struct Basis {
    pub tool_manifest: Digest,
    pub digest: Digest,
}

impl Basis {
    pub fn new(
        tool_manifest: Digest,
        inputs: &Inputs,
        settings: &Settings,
        workspace: &mut Workspace,
    ) -> Result<Self, Failure> {
        let preimage = Printed(|f| write_preimage(f, &tool_manifest, inputs, settings));
        // The longest tolerance has 640 digits, and all the rest takes under 1,000 bytes.
        let preimage = heapless::format!(2048; "{preimage}").map_err(|_| Reason::InputTooLarge)?;
        let digest = Digest(workspace.lend(|free| json::commit(preimage.as_bytes(), free))?);
        Ok(Self { tool_manifest, digest })
    }

    pub fn expected(&self, inputs: &Inputs, settings: &Settings) -> impl Expected {
        object! {
            "schema": SCHEMA,
            "inputs": object! {
                "tool_manifest_sha256": self.tool_manifest,
                ..FILES.map(|input| (input.digest_key(), inputs.digest(input)))
            },
            "config": object! {
                "corpus": settings.corpus.name(),
                "mode": settings.mode.name(),
                "tolerance": settings.tolerance,
                "tolerance_pct": settings.tolerance_pct,
                "since": settings.since,
                "until": settings.until,
                "replay_pass_rate": settings.replay_pass_rate,
            },
            "sha256": self.digest,
        }
    }
}

/// `{:?}` prints a double as a JSON float, which the canonical form then spells as Python does.
fn write_preimage(
    f: &mut fmt::Formatter,
    tool: &Digest,
    inputs: &Inputs,
    settings: &Settings,
) -> fmt::Result {
    write!(f, r#"{{"schema":"{SCHEMA}","inputs":{{"tool_manifest_sha256":"{tool}""#)?;
    for input in FILES {
        let digest = inputs.digest(input).map(|digest| Printed(move |f| write!(f, "\"{digest}\"")));
        write!(f, r#","{}":{}"#, input.digest_key(), printed_or(digest, "null"))?;
    }
    let (corpus, mode, tolerance) =
        (settings.corpus.name(), settings.mode.name(), spelling(settings.tolerance));
    write!(f, r#"}},"config":{{"corpus":"{corpus}","mode":"{mode}","tolerance":{tolerance}"#)?;
    let floats = [
        ("tolerance_pct", Some(settings.tolerance_pct)),
        ("since", settings.since),
        ("until", settings.until),
        ("replay_pass_rate", Some(settings.replay_pass_rate)),
    ];
    for (name, float) in floats {
        let float = float.map(|float| Printed(move |f| write!(f, "{float:?}")));
        write!(f, r#","{name}":{}"#, printed_or(float, "null"))?;
    }
    f.write_str("}}")
}
