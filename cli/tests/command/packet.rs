//! `kryverify packet`, run as a reviewer runs it.

use crate::{Folder, Ran};
use kryverify_tests::corpus;
use kryverify_vectors::mint::packet::{Cached, Draft, Files, Kind, NOW, Request, forged};
use serde_json::Value;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

impl Folder {
    /// A folder that holds a packet and nothing else.
    fn of(files: &Files) -> Self {
        files.iter().fold(Self(TempDir::new().unwrap()), |folder, (name, bytes)| {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            folder.with(name, bytes)
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs `kryverify packet`, and asserts the exit status and that the output holds all these words.
    #[track_caller]
    fn packet_says(&self, args: &[&str], status: i32, words: &[&str]) -> Ran {
        let ran = self.run(&[&["packet", "--now", &NOW.to_string()], args].concat());
        assert_eq!(ran.status, status, "{ran:?}");
        for words in words {
            ran.says(status, words);
        }
        ran
    }
}

#[test]
fn every_corpus_packet_gets_its_verdict() {
    ["packets", "packets-0.1.16"].into_iter().filter_map(corpus).for_each(|corpus| check_corpus(&corpus));
}

fn check_corpus(corpus: &Path) {
    let (expected, folder) = (fs::read(corpus.join("expected.json")).unwrap(), Folder::new());
    for (name, case) in serde_json::from_slice::<Value>(&expected).unwrap()["cases"].as_object().unwrap() {
        let (path, now) = (corpus.join(name), NOW.to_string());
        let ran = folder.json(&["packet", path.to_str().unwrap(), "--now", &now, "--require", "none"]);
        let (status, report) = (ran.status, ran.report());
        let is_valid = case["verdict"] == "VALID";
        assert_eq!((status, &report["verdict"]), (i32::from(!is_valid), &case["verdict"]), "{name}");
        for key in ["ship_scope", "gates", "claims"] {
            assert_eq!(&report[key], if is_valid { &case[key] } else { &Value::Null }, "{name}");
        }
    }
}

#[test]
fn it_takes_the_directory_or_its_artifact() {
    let folder = Folder::of(&Draft::default().with("usage_log", "logs/2026/usage.jsonl").build());
    let absolute = folder.path("artifact.json");
    let sheets = [".", "artifact.json", "logs/../", absolute.to_str().unwrap()].map(|path| {
        folder.packet_says(&[path], 0, &["external_verified_savings_candidate\nVERDICT: VALID\n"])
    });
    assert!(sheets.iter().all(|sheet| *sheet == sheets[0]));
    folder.packet_says(&["nowhere"], 2, &["nowhere", "NOT_CHECKED"]);
    folder.packet_says(&["logs"], 2, &["artifact.json", "NOT_CHECKED"]);
}

#[test]
fn a_scope_below_the_required_one_is_invalid_and_its_gates_are_shown() {
    let invalid_attestation =
        Draft::demo().set("attestation", "/receipts", 9).failing(&["attestation_verifies"]);
    for (draft, statuses) in
        [(Draft::default(), [0, 0]), (Draft::demo(), [0, 1]), (invalid_attestation, [1, 1])]
    {
        let folder = Folder::of(&draft.build());
        let verdict = ["VERDICT: VALID", "VERDICT: INVALID"][statuses[0] as usize];
        folder.packet_says(&["."], statuses[0], &[verdict, "kill gate", "readiness if claimed"]);
        folder.packet_says(&[".", "--require", "none"], 0, &["VERDICT: VALID"]);
        for (scope, status) in ["internal", "external"].into_iter().zip(statuses) {
            folder.packet_says(
                &[".", "--require", scope],
                status,
                &[[": met", ": NOT MET"][status as usize]],
            );
            folder.packet_says(
                &[".", "--require", scope, "--json"],
                status,
                &[&format!("\"requirement_met\":{}", status == 0), "\"gates\":{"],
            );
        }
    }
}

#[test]
fn a_reviewer_sees_causes_claims_dollars_and_weaknesses() {
    let draft =
        Draft::default().with("tolerance", 3).set("legal_review", "/evidence_source", "prompt: swordfish");
    let sheet = Folder::of(&draft.failing(&["legal_review_valid"]).build()).packet_says(
        &["."],
        0,
        &[
            "$4.7492",
            "legal_review_valid: legal_review: a string looks like part of a prompt or a raw payload (byte ",
            "claim blocked          external_verified_savings",
            "export confirms    2 calls, 148500 completion tokens (153000 with prompts)",
            "25.27% of the savings are only self-reported",
            "per-request tolerance, in tokens: 3",
        ],
    );
    assert!(!sheet.stdout.contains("swordfish"));
}

#[test]
fn a_reviewer_sees_the_rules_the_prompt_cache_and_why_receipts_went_unmatched() {
    let dear = Request::new("c", Kind::Listed(Cached::Untimed([0, 0, 1000])), [0, 5]);
    let displaced = Request::new("c", Kind::Displacement, [10, 100]);
    let mut draft = Draft::new(vec![displaced; 23]).and(dear).newer().failing(&["validation_plan_valid"]);
    draft.receipt_ids = vec![99];
    let folder = Folder::of(&draft.build());
    let words = [
        "rules                  kry 0.1.16",
        "estimated savings      $",
        "prompt-cache saving    -$0.001000, self-reported",
        "matched by           request_id",
        "22 with MISSING_RECEIPT_ID: the receipt has no request id\n    receipt            KRY-00000002 (byte ",
        "more               3, in the artifact's",
        "1 with NO_MATCHING_PROVIDER_ID",
    ];
    assert!(!folder.packet_says(&["."], 1, &words).stdout.contains("retained"));
    let report = folder.packet_says(&[".", "--json"], 1, &[]).report();
    assert_eq!(report["unmatched_by_reason"]["MISSING_RECEIPT_ID"], 22);
    assert_eq!(report["unmatched_receipts"][0]["reason"], "NO_MATCHING_PROVIDER_ID");
    assert_eq!(report["prompt_cache"]["self_reported_saving_usd"], -0.001);
    Folder::of(&Draft::demo().build()).packet_says(
        &["."],
        0,
        &["kry 0.1.2\n", "The producer chose these rules"],
    );
}

#[test]
fn a_mismatch_is_named_and_its_text_is_escaped() {
    let lie = forged(&Draft::demo().build(), |artifact| artifact["gates"]["\u{1B}[2J"] = 1.into());
    Folder::of(&lie).packet_says(
        &["."],
        1,
        &[r"/gates/\u{1b}[2J is 1, and should be absent", "VERDICT: INVALID"],
    );
}

#[test]
fn utf16_is_read_where_bytes_are_not_hashed_and_named_where_they_are() {
    let files = Draft::default().build();
    for (name, bytes) in &files {
        let text = format!("\u{FEFF}{}", str::from_utf8(bytes).unwrap().replace('\n', "\r\n"));
        let folder = Folder::of(&files);
        fs::write(folder.path(name), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
        match name.as_str() {
            "artifact.json" | "reviewer_checklist.json" | "finops_report.md" => {
                folder.packet_says(&["."], 0, &[])
            }
            _ => folder.packet_says(&["."], 1, &[name, "UTF-16"]),
        };
    }
}

#[test]
fn a_missing_or_oversized_file_is_named() {
    for name in ["artifact.json", "usage_log.jsonl", "legal_review.json", "finops_report.md"] {
        let folder = Folder::of(&Draft::default().build());
        File::create(folder.path(name)).unwrap().set_len(1 << 33).unwrap();
        folder.packet_says(&["."], 2, &[name, "input_too_large", "MiB"]);
        fs::remove_file(folder.path(name)).unwrap();
        folder.packet_says(&["."], if name == "artifact.json" { 2 } else { 1 }, &[name]);
    }
}

#[test]
fn a_file_that_is_no_input_is_not_read_and_a_deep_tree_is_refused() {
    let folder = Folder::of(&Draft::demo().build());
    File::create(folder.path("video.mp4")).unwrap().set_len(1 << 33).unwrap();
    folder.packet_says(&["."], 0, &[]);
    fs::create_dir_all(folder.path(&"d/".repeat(33))).unwrap();
    folder.packet_says(&["."], 2, &["d/d/d", "32 levels"]);
}

#[cfg(unix)]
#[test]
fn no_symlink_is_followed_and_no_pipe_is_opened() {
    let files = Draft::demo().with("usage_log", "logs/usage.jsonl").build();
    let outside = Folder::of(&files);
    for name in ["artifact.json", "attestation.json", "finops_report.md", "logs"] {
        let folder = Folder::of(&files);
        fs::rename(folder.path(name), folder.path("moved")).unwrap();
        std::os::unix::fs::symlink(outside.path(name), folder.path(name)).unwrap();
        folder.packet_says(&["."], 1, &[name, "not_a_file"]);
        fs::remove_file(folder.path(name)).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(folder.path(name)).status().unwrap().success());
        folder.packet_says(&["."], 1, &[name]);
    }
}

#[cfg(unix)]
#[test]
fn an_artifact_that_is_a_symlink_leads_to_no_other_packet() {
    let (outside, folder) = (Folder::of(&Draft::default().build()), Folder::of(&Files::new()));
    std::os::unix::fs::symlink(outside.path(""), folder.path("artifact.json")).unwrap();
    for path in [".", "artifact.json", "./artifact.json", "artifact.json/"] {
        folder.packet_says(&[path], 1, &["not_a_file"]);
    }
    // The directory that the user names is no part of the packet.
    fs::rename(folder.path("artifact.json"), folder.path("latest")).unwrap();
    folder.packet_says(&["latest"], 0, &[]);
}

#[cfg(unix)]
#[test]
fn an_unreadable_file_is_named() {
    use std::os::unix::{fs::PermissionsExt, process::CommandExt};
    use std::process::Command;
    const NOBODY: u32 = 65_534;

    let files = Draft::demo().build();
    let folder = Folder::of(&files);
    let allow =
        |name: &str, mode| fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
    // Another user may have no way into the build folder, so a copy of the command runs.
    assert!(
        Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_kryverify"))
            .arg(folder.path(""))
            .status()
            .unwrap()
            .success()
    );
    files.keys().map(String::as_str).chain(["", "kryverify"]).for_each(|name| allow(name, 0o755));
    allow("attestation.json", 0o000);
    let mut command = Command::new(folder.path("kryverify"));
    // Root can read any file.
    if File::open(folder.path("attestation.json")).is_ok() {
        command.uid(NOBODY);
    }
    let ran = Ran::from(command.arg("packet").arg(folder.path("")).output().unwrap());
    ran.says(2, "attestation.json: The input could not be read: Permission denied");
}

#[test]
fn leftovers_and_unconfirmed_savings_are_shown() {
    let folder = Folder::of(&Draft::demo().build()).with(".DS_Store", "");
    folder.packet_says(&["."], 0, &["ignored                .DS_Store", "metered_beyond_export"]);
    folder.packet_says(
        &[".", "--json"],
        0,
        &[r#""ignored":[".DS_Store"]"#, r#""metered_beyond_export":true"#],
    );
}

#[test]
fn an_archive_is_named_as_one_whatever_lies_beside_it() {
    let folder =
        Folder::of(&Files::new()).with("p.zip", b"PK\x03\x04\x14\0").with("p.tgz", b"\x1F\x8B\x08\0");
    fs::create_dir_all(folder.path(&"d/".repeat(33))).unwrap();
    folder.packet_says(&["p.zip"], 1, &["zip_input", "unpack"]);
    folder.packet_says(&["p.tgz"], 1, &["gzip_input", "unpack"]);
}

#[test]
fn an_aggregate_confirms_tokens_and_no_calls() {
    let folder = Folder::of(&Draft::default().aggregate().build());
    folder.packet_says(&["."], 0, &["export confirms    148500 completion tokens", "no single call"]);
    folder.packet_says(&[".", "--json"], 0, &[r#""confirmed_calls":null"#]);
}
