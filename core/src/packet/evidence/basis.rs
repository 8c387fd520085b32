//! The review basis: the inputs and settings that a reviewer saw, under one digest.

use crate::packet::base::{Digest, Input, Printed, Workspace, printed_or, spelling};
use crate::packet::files::{Context, Inputs, Settings};
use crate::{Failure, Reason, json::Value};
use core::fmt;

pub const SCHEMA: &str = "kry_review_basis/v1";

/// The files that other evidence can bind, and the key under which it gives the digest of each.
pub const BINDABLE: [(Input, &str); 6] = [
    (Input::UsageLog, "usage_log_sha256"),
    (Input::Attestation, "attestation_sha256"),
    (Input::ProviderExport, "provider_export_sha256"),
    (Input::ProviderManifest, "provider_export_manifest_sha256"),
    (Input::CorpusManifest, "corpus_manifest_sha256"),
    (Input::T1Manifest, "t1_manifest_sha256"),
];

/// The key and the digest of each of those files that is `wanted`.
pub fn bindings(
    inputs: &Inputs,
    wanted: impl Fn(Input) -> bool,
) -> impl Iterator<Item = (&'static str, Option<Digest>)> {
    BINDABLE
        .into_iter()
        .filter(move |(input, _)| wanted(*input))
        .map(|(input, key)| (key, inputs.digest(input)))
}

pub struct Basis<'w> {
    pub tool_manifest: Digest,
    /// `{config, inputs, schema}` in canonical form.
    pub preimage: Value<'w>,
    pub digest: Digest,
}

impl<'w> Basis<'w> {
    pub fn new(
        context: &Context,
        tool_manifest: Digest,
        workspace: &mut Workspace<'w>,
    ) -> Result<Self, Failure> {
        let preimage = Printed(|f| write_preimage(f, context, tool_manifest));
        // The longest tolerance has 640 digits, and all the rest takes under 1,000 bytes.
        let preimage = heapless::format!(2048; "{preimage}").map_err(|_| Reason::InputTooLarge)?;
        let preimage = workspace.canonical(preimage.as_bytes())?;
        Ok(Self { tool_manifest, preimage, digest: Digest::of([preimage.text()]) })
    }
}

/// `{:?}` prints a double as a JSON float, which the canonical form then spells as Python does.
fn write_preimage(f: &mut fmt::Formatter, context: &Context, tool_manifest: Digest) -> fmt::Result {
    write!(f, r#"{{"schema":"{SCHEMA}","inputs":{{"tool_manifest_sha256":"{tool_manifest}""#)?;
    for (key, digest) in bindings(&context.inputs, |_| true) {
        let digest = digest.map(|digest| Printed(move |f| write!(f, "\"{digest}\"")));
        write!(f, r#","{key}":{}"#, printed_or(digest, "null"))?;
    }
    let Settings { corpus, mode, tolerance, tolerance_pct, since, until, replay_pass_rate } =
        context.settings;
    let bound =
        |bound: Option<f64>| printed_or(bound.map(|it| Printed(move |f| write!(f, "{it:?}"))), "null");
    write!(f, r#"}},"config":{{"corpus":"{corpus}","mode":"{mode}","tolerance":{}"#, spelling(tolerance))?;
    write!(f, r#","tolerance_pct":{tolerance_pct:?},"replay_pass_rate":{replay_pass_rate:?}"#)?;
    write!(f, r#","since":{},"until":{}}}}}"#, bound(since), bound(until))
}
