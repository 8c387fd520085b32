//! `kryverify packet`, run as a reviewer runs it.

use kryverify_vectors::mint::packet::{Draft, Files, NOW, forged};
use serde_json::Value;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new(files: &Files) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, bytes) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), bytes).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs in the folder, and asserts the exit status and that the output holds all these words.
    #[track_caller]
    fn says(&self, args: &[&str], status: i32, words: &[&str]) -> String {
        let (code, output) = run(self.0.path(), args);
        assert!(code == status && words.iter().all(|words| output.contains(words)), "{code}: {output}");
        output
    }
}

fn run(folder: &Path, args: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kryverify"));
    command.args(["packet", "--now", &NOW.to_string()]).args(args).current_dir(folder).env("NO_COLOR", "1");
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn every_corpus_packet_gets_its_verdict() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus/packets");
    let Ok(expected) = fs::read(corpus.join("expected.json")) else {
        return eprintln!("note: no ../shared/corpus");
    };
    for (name, case) in serde_json::from_slice::<Value>(&expected).unwrap()["cases"].as_object().unwrap() {
        let (status, output) = run(&corpus, &[name, "--json"]);
        let report: Value = serde_json::from_str(&output).unwrap();
        let is_valid = case["verdict"] == "VALID";
        assert_eq!((status, &report["verdict"]), (i32::from(!is_valid), &case["verdict"]), "{name}");
        for key in ["ship_scope", "gates", "claims"] {
            assert_eq!(&report[key], if is_valid { &case[key] } else { &Value::Null }, "{name}");
        }
    }
}

#[test]
fn it_takes_the_directory_or_its_artifact() {
    let folder = Folder::new(&Draft::default().with("usage_log", "logs/2026/usage.jsonl").build());
    let absolute = folder.path("artifact.json");
    let sheets = [".", "artifact.json", "logs/../", absolute.to_str().unwrap()]
        .map(|path| folder.says(&[path], 0, &["external_verified_savings_candidate\nVERDICT: VALID\n"]));
    assert!(sheets.iter().all(|sheet| *sheet == sheets[0]));
    folder.says(&["nowhere"], 2, &["nowhere", "NOT_CHECKED"]);
    folder.says(&["logs"], 2, &["artifact.json", "NOT_CHECKED"]);
}

#[test]
fn require_turns_a_lower_scope_into_exit_1() {
    let invalid_attestation =
        Draft::demo().set("attestation", "/receipts", 9).failing(&["attestation_verifies"]);
    for (draft, statuses) in
        [(Draft::default(), [0, 0]), (Draft::demo(), [0, 1]), (invalid_attestation, [1, 1])]
    {
        let folder = Folder::new(&draft.build());
        folder.says(&["."], 0, &["VERDICT: VALID"]);
        for (scope, status) in ["internal", "external"].into_iter().zip(statuses) {
            folder.says(&[".", "--require", scope], status, &[[": met", ": NOT MET"][status as usize]]);
            folder.says(
                &[".", "--require", scope, "--json"],
                status,
                &[&format!("\"requirement_met\":{}", status == 0)],
            );
        }
    }
}

#[test]
fn a_reviewer_sees_causes_claims_dollars_and_weaknesses() {
    let draft =
        Draft::default().with("tolerance", 3).set("legal_review", "/evidence_source", "prompt: swordfish");
    let sheet = Folder::new(&draft.failing(&["legal_review_valid"]).build()).says(
        &["."],
        0,
        &[
            "$4.7492",
            "legal_review_valid: legal_review: a string looks like part of a prompt or a raw payload (byte ",
            "claim blocked          external_verified_savings",
            "25.27% of the savings are only self-reported",
            "per-request tolerance, in tokens: 3",
        ],
    );
    assert!(!sheet.contains("swordfish"));
}

#[test]
fn a_mismatch_is_named_and_its_text_is_escaped() {
    let lie = forged(&Draft::demo().build(), |artifact| artifact["gates"]["\u{1B}[2J"] = 1.into());
    Folder::new(&lie).says(&["."], 1, &[r"/gates/\u{1b}[2J is 1, and should be absent", "VERDICT: INVALID"]);
}

#[test]
fn utf16_is_read_where_bytes_are_not_hashed_and_named_where_they_are() {
    let files = Draft::default().build();
    for (name, bytes) in &files {
        let text = format!("\u{FEFF}{}", str::from_utf8(bytes).unwrap().replace('\n', "\r\n"));
        let folder = Folder::new(&files);
        fs::write(folder.path(name), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
        match name.as_str() {
            "artifact.json" | "reviewer_checklist.json" | "finops_report.md" => folder.says(&["."], 0, &[]),
            _ => folder.says(&["."], 1, &[name, "UTF-16"]),
        };
    }
}

#[test]
fn a_missing_or_oversized_file_is_named() {
    for name in ["artifact.json", "usage_log.jsonl", "legal_review.json", "finops_report.md"] {
        let folder = Folder::new(&Draft::default().build());
        File::create(folder.path(name)).unwrap().set_len(1 << 33).unwrap();
        folder.says(&["."], 2, &[name, "input_too_large", "MiB"]);
        fs::remove_file(folder.path(name)).unwrap();
        folder.says(&["."], if name == "artifact.json" { 2 } else { 1 }, &[name]);
    }
}

#[test]
fn a_file_that_is_no_input_is_not_read_and_a_deep_tree_is_refused() {
    let folder = Folder::new(&Draft::demo().build());
    File::create(folder.path("video.mp4")).unwrap().set_len(1 << 33).unwrap();
    folder.says(&["."], 0, &[]);
    fs::create_dir_all(folder.path(&"d/".repeat(33))).unwrap();
    folder.says(&["."], 2, &["d/d/d", "32 levels"]);
}

#[cfg(unix)]
#[test]
fn no_symlink_is_followed_and_no_pipe_is_opened() {
    let files = Draft::demo().with("usage_log", "logs/usage.jsonl").build();
    let outside = Folder::new(&files);
    for name in ["artifact.json", "attestation.json", "finops_report.md", "logs"] {
        let folder = Folder::new(&files);
        fs::rename(folder.path(name), folder.path("moved")).unwrap();
        std::os::unix::fs::symlink(outside.path(name), folder.path(name)).unwrap();
        folder.says(&["."], 1, &[name, "not_a_file"]);
        fs::remove_file(folder.path(name)).unwrap();
        assert!(Command::new("mkfifo").arg(folder.path(name)).status().unwrap().success());
        folder.says(&["."], 1, &[name]);
    }
}

#[cfg(unix)]
#[test]
fn an_unreadable_file_is_named() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new(&Draft::demo().build());
    fs::set_permissions(folder.path("attestation.json"), fs::Permissions::from_mode(0o000)).unwrap();
    if File::open(folder.path("attestation.json")).is_ok() {
        return eprintln!("note: this user can read any file");
    }
    folder.says(&["."], 2, &["attestation.json", "Permission denied"]);
}
