//! Ways to run an attestation through the library.

use kryverify::attestation::{self, Attestation, Options, Profile, Stream};
use kryverify::{Failure, Verdict};
use kryverify_vectors::case::Case;

/// What a verification gives.
pub type Outcome = Result<Attestation, Failure>;

/// An outcome's verdict.
pub fn verdict(outcome: &Outcome) -> Verdict {
    outcome.as_ref().map_or_else(Failure::verdict, |_| Verdict::Valid)
}

/// The one-call form, with the usual workspace or else the one that it asks for.
pub fn verify(document: &[u8], options: &Options) -> Outcome {
    match attestation::verify(document, options, &mut vec![0; attestation::workspace_size(document.len())]) {
        Err(Failure { workspace_needed: Some(size), .. }) => {
            attestation::verify(document, options, &mut vec![0; size])
        }
        outcome => outcome,
    }
}

/// One pass over `chunks`.
pub fn stream<'a>(
    chunks: impl IntoIterator<Item = &'a [u8]>,
    options: &Options,
    workspace: &mut [u8],
) -> Outcome {
    let mut stream = Stream::new(options, workspace);
    for chunk in chunks {
        stream.update(workspace, chunk);
    }
    stream.finish(workspace)
}

/// Calls `run` with a case's input and options.
pub fn with_options<T>(case: &Case, run: impl FnOnce(&[u8], &Options) -> T) -> T {
    let double = |digits| f64::from_be_bytes(hex::FromHex::from_hex(digits).unwrap());
    let listed = case.fields().filter(|(name, _)| *name == "multiplier");
    let multipliers: Vec<f64> = listed.map(|(_, digits)| double(digits)).collect();
    let options = Options {
        anchor: case.get("anchor"),
        profile: case
            .text("profile")
            .map(|name| if name == "action" { Profile::Action } else { Profile::Savings }),
        allow_legacy: case.get("allow_legacy").is_some(),
        multipliers: (!multipliers.is_empty()).then_some(&multipliers),
    };
    run(case.get("input").unwrap(), &options)
}

/// Every attestation of the outside corpus, with its `verdict`.
pub fn corpus_cases() -> Vec<Case> {
    use base64ct::{Base64, Encoding};
    use serde_json::value::RawValue;
    use std::{collections::HashMap, fs};

    let mut cases = Vec::new();
    for line in crate::corpus_lines("kry-edges.ndjson") {
        let text = |key: &str| line[key].as_str();
        let input = text("input")
            .map_or_else(|| Base64::decode_vec(text("input_base64").unwrap()).unwrap(), Vec::from);
        let case =
            Case::new(text("id").unwrap()).with("verdict", text("verdict").unwrap()).with("input", input);
        let case = text("anchor").into_iter().fold(case, |case, anchor| case.with("anchor", anchor));
        cases.push(if line["flags"][0] == "--allow-legacy" { case.with("allow_legacy", "1") } else { case });
    }
    let Some(folder) = crate::corpus("kry-v1.3") else { return cases };
    let manifest: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.join("manifest.json")).unwrap()).unwrap();
    for entry in manifest["vectors"].as_array().unwrap() {
        let Some(verdict) = entry["verdict"].as_str() else { continue };
        let name = format!("{}/{}.json", entry["category"].as_str().unwrap(), entry["id"].as_str().unwrap());
        // Raw, so that numbers keep their spelling.
        let vector: HashMap<String, Box<RawValue>> =
            serde_json::from_slice(&fs::read(folder.join(&name)).unwrap()).unwrap();
        let raw_text = || serde_json::from_str::<String>(vector["input_raw_text"].get()).unwrap();
        let input = vector.get("input").map_or_else(raw_text, |input| input.get().into());
        let case = Case::new(&name).with("verdict", verdict).with("input", input);
        cases.push(
            vector
                .get("input_anchor")
                .into_iter()
                .fold(case, |case, anchor| case.with("anchor", anchor.get())),
        );
    }
    let read = |name: String| fs::read(folder.join("../kry-producer").join(name)).unwrap();
    let produced = |name: &str, verdict| {
        Case::new(name).with("verdict", verdict).with("input", read(format!("{name}.json")))
    };
    cases.extend(
        ["savings", "action"]
            .map(|name| produced(name, "VALID").with("anchor", read(format!("{name}.anchor.json")))),
    );
    cases.push(produced("legacy-wildchat", "INVALID"));
    cases.push(produced("legacy-wildchat", "INVALID").with("allow_legacy", "1"));
    cases
}
