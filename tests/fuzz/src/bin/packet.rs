//! A packet with one part replaced: the order of its entries and the workspace change no verdict.

#![no_main]

use kryverify::packet::{self, ARTIFACT, Entry, MAX_REPORT_LEN, Options, ReadPlan};
use kryverify::{json, report};
use kryverify_fuzz::seed::{Seed, seed};
use kryverify_fuzz::{check_with_less, choices, fields};
use kryverify_vectors::case::Case;
use kryverify_vectors::mint::packet::{Draft, Files, NOW};
use kryverify_vectors::mint::{json::canon, sha256_hex};
use kryverify_vectors::suites::packet::newer_draft;
use serde_json::Value;
use std::sync::LazyLock;

/// A part that is no file: the artifact's paths and settings.
const SETTINGS: &str = "command_inputs";

/// What only the newer rules read, and no vector has.
const NEWER_PARTS: [(&str, &[u8]); 3] = [
    (
        "usage_log.jsonl",
        br#"{"model":"gpt-5.6-sol","class":"search","custom_id":"","usage":{"prompt_tokens":9,"prompt_tokens_details":{"cached_tokens":4,"audio_tokens":null}}}
            {"model":"claude-opus-4-5","class":"search","input_tokens":1,"speed":"standard","context_window":"0-200k"}"#,
    ),
    (
        "provider_export.json",
        br#"[{"request_id":"gen-0","input_tokens":2600,"cache_read_input_tokens":5,"output_tokens":91000}]"#,
    ),
    (
        "t1_manifest.json",
        br#"[{"evidence_tier":"provider_metered","metered_tokens":[2600,91000],"provider_request_id":"gen-0","detail":"a/openrouter:gen-0 b"}]"#,
    ),
];

/// One packet for each way to reconcile under each rule set, with its artifact in canonical form and its hash blank.
static PACKETS: LazyLock<[Files; 5]> = LazyLock::new(|| {
    let (older, newer) = (Draft::default(), newer_draft());
    [older.clone(), older.aggregate(), newer.clone(), newer.clone().without_ids(), newer.aggregate()].map(
        |draft| {
            let mut files = draft.build();
            let artifact: Value = serde_json::from_slice(&files[ARTIFACT]).unwrap();
            let blank = canon(&artifact).replace(artifact["artifact_hash"].as_str().unwrap(), "");
            files.insert(ARTIFACT.into(), blank.into());
            files
        },
    )
});

libfuzzer_sys::fuzz_target!(init: seed(&["packet"], seeds), |input: &[u8]| run(input));

fn seeds(case: &Case) -> Vec<Seed> {
    let artifacts = [&PACKETS[0], &PACKETS[2]].map(|files| (ARTIFACT, &files[ARTIFACT][..]));
    let own = artifacts.into_iter().chain([(SETTINGS, settings(&PACKETS[1]))]).chain(NEWER_PARTS);
    let own = own.map(|(name, bytes)| (name.as_bytes(), bytes));
    let parts = case.all("name").zip(case.all("bytes")).chain(own);
    parts.map(|(name, bytes)| vec![name.into(), bytes.into()]).collect()
}

fn run(input: &[u8]) {
    let ([name, bytes], mut random) = (fields(input), choices(input));
    let files = replaced(random.choice(&*PACKETS).unwrap(), &String::from_utf8_lossy(name), bytes);
    let mut entries: Vec<_> = files.iter().map(|(name, bytes)| Entry::file(name.as_bytes(), bytes)).collect();
    let verify = |entries: &[Entry], workspace: &mut [u8]| {
        let outcome = packet::verify(entries.iter().copied(), &Options::at(NOW), workspace);
        let report = report::to_json(&outcome, &mut [0; MAX_REPORT_LEN - 1]).unwrap().to_string();
        assert!(json::parse(report.as_bytes()).is_ok());
        outcome.map(|_| report).map_err(|rejection| rejection.failure)
    };
    let outcome = verify(&entries, &mut vec![0; packet::workspace_size(entries.clone()) + 52 * bytes.len()]);
    if random.u8(..4) == 0 {
        ReadPlan::new(&files[ARTIFACT]).limit(name);
        random.shuffle(&mut entries);
        check_with_less(&outcome, random.usize(..4 * files[ARTIFACT].len() + 1), |workspace| {
            verify(&entries, workspace)
        });
    }
}

/// The artifact's record of the file and its own hash are made to match, or no parser would see the new bytes.
fn replaced(packet: &Files, name: &str, bytes: &[u8]) -> Files {
    let mut files = packet.clone();
    let text = String::from_utf8_lossy;
    let record =
        |bytes: &[u8]| format!(r#""bytes":{},"path":"{name}","sha256":"{}""#, bytes.len(), sha256_hex(bytes));
    let artifact = match name {
        ARTIFACT => text(bytes).into(),
        SETTINGS => text(&packet[ARTIFACT]).replacen(&*text(settings(packet)), &text(bytes), 1),
        _ => {
            let old = files.insert(name.into(), bytes.into()).unwrap_or_default();
            text(&packet[ARTIFACT]).replace(&record(&old), &record(bytes))
        }
    };
    let workspace = &mut vec![0; 4 * artifact.len()];
    let canonical = json::canonicalize(artifact.as_bytes(), workspace).unwrap_or_default();
    let hash = format!(r#""artifact_hash":"{}""#, sha256_hex(canonical));
    files.insert(ARTIFACT.into(), artifact.replace(r#""artifact_hash":"""#, &hash).into());
    files
}

fn settings(packet: &Files) -> &[u8] {
    json::parse(&packet[ARTIFACT]).unwrap().get(SETTINGS).unwrap().text()
}
