//! `kryverify attestation` and `kryverify canon`.

use crate::saved::encodings;
use crate::{Folder, Ran, sample};
use kryverify_tests::attestation::corpus_cases;
use kryverify_vectors::mint::json::{canon, indented, reversed};
use kryverify_vectors::mint::{action, savings};
use serde_json::{Value, json};
use std::io::Write;
use std::process::Stdio;

fn piped(args: &[&str], text: &str) -> Ran {
    let folder = Folder::new();
    let mut command = folder.command(args);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn every_verdict_of_the_corpus() {
    for case in corpus_cases() {
        let (folder, args) = crate::cases::command("attestation", &case, Folder::new());
        assert_eq!(folder.json(&args).report()["verdict"], case.text("verdict").unwrap(), "{}", case.name());
    }
}

#[test]
fn any_member_order_verifies_from_a_file_or_a_pipe() {
    // Long enough for a pipe to spill into a temporary file, and for its workspace to grow.
    let links = savings::producer_links(6000, 0.05, 1);
    for document in [savings::attestation(links), action::attestation(action::producer_links(50, 2))] {
        let clean = Folder::new().with("it", document.to_string()).run(&["attestation", "it"]);
        clean.says(0, "No anchor covers any link");
        for text in [indented(&document), canon(&document), indented(&reversed(&document))] {
            assert_eq!(Folder::new().with("it", &text).run(&["attestation", "it"]), clean);
            assert_eq!(piped(&["attestation", "-"], &text), clean);
        }
    }
}

#[test]
fn a_huge_link_gets_the_workspace_that_it_needs() {
    let link = savings::with(savings::link(1, 5.0), json!({ "note": "\u{e9}".repeat(1 << 20) }));
    piped(&["attestation", "-"], &savings::attestation(vec![link]).to_string()).says(0, "VERDICT: VALID");
}

#[test]
fn json_has_the_derived_figures() {
    let declared: Value = serde_json::from_str(&sample("savings.json")).unwrap();
    let report = Folder::new().json(&["attestation", "savings.json"]).report();
    assert_eq!([&report["receipts"], &report["total_kry"]], [&declared["receipts"], &declared["total_kry"]]);
    assert_eq!(report["veracity_floor"], declared["veracity"]["veracity_floor"]);
    assert_eq!(report["anchored_links"], Value::Null);
}

#[test]
fn each_line_gets_its_own_verdict_and_number() {
    let document = savings::attestation(savings::producer_links(3, 0.0, 3));
    let text = format!("{document}\n\n{{\n \t\n{}\n{{}}\n", reversed(&document));
    for bytes in encodings(&text) {
        let ran = Folder::new().with("all", bytes).json(&["attestation", "all", "--lines"]);
        let found: Vec<_> =
            ran.reports().iter().map(|report| json!([report["line"], report["verdict"]])).collect();
        assert_eq!(json!(found), json!([[1, "VALID"], [3, "PARSE_ERROR"], [5, "VALID"], [6, "INVALID"]]));
        assert_eq!(ran.status, 1);
    }
}

#[test]
fn nothing_to_check_is_no_success() {
    let folder = Folder::new().with("blank", "\n");
    folder.run(&["attestation"]).says(2, "<FILE>");
    folder.run(&["attestation", "blank"]).says(1, "empty_input");
    folder.run(&["attestation", "blank", "--lines"]).says(2, "holds no record");
    folder.run(&["attestation", "savings.json", "absent"]).says(2, "absent: NOT_CHECKED");
    folder.run(&["attestation", "savings.json", "--anchor", "absent"]).says(2, "absent");
}

#[test]
fn a_fault_in_the_anchor_names_its_file_and_a_short_anchor_its_reach() {
    let with_anchor = |anchor: String| {
        Folder::new().with("pin", anchor).run(&[
            "attestation",
            "action.json",
            "action.json",
            "--anchor",
            "pin",
        ])
    };
    let anchor = |count, tip: String| {
        json!({ "kind": "kry_action_anchor", "count": count, "chain_tip": tip }).to_string()
    };
    with_anchor("{\"count\": 1,}".into()).says(1, "see pin: A member name in double quotes was expected");
    with_anchor(anchor(1, "A".repeat(64))).says(1, "see pin: its tip must be 64 lower-case hex digits");
    with_anchor(anchor(1, "a".repeat(64))).says(1, "minted again: see pin");
    with_anchor(anchor(0, "0".repeat(64)))
        .says(0, "anchor of count 0 checks nothing. (unchecked: anchor, signer)");
    Folder::new().run(&["attestation", "-", "--anchor", "-"]).says(2, "only one file");
}

#[test]
fn the_covered_figures_come_first_and_a_count_that_is_no_position_is_named() {
    let attested = json!({ "evidence_tier": "tee_attested" });
    let links = vec![savings::link(1000, 1.0), savings::with(savings::link(1001, 99.0), attested)];
    let document = savings::attestation(links);
    let anchor = savings::with(savings::anchor(&document, 1), json!({ "count": 1000 }));
    let folder = Folder::new().with("it", document.to_string()).with("pin", anchor.to_string());
    let args = ["attestation", "it", "--anchor", "pin"];

    let sheet = folder.run(&args);
    let floors = sheet.stdout.lines().filter_map(|line| line.strip_prefix("veracity floor"));
    assert_eq!(Vec::from_iter(floors.map(str::trim)), ["0", "0.99"]);
    sheet.says(0, "count, 1000, is a seq and not a position: it names link 1 ");
    assert!(!sheet.stdout.contains("anchored"), "{sheet:?}");

    let report = folder.json(&args).report();
    let covered = json!({ "links": 1, "total_kry": 1.0, "anchored_kry": 0.0, "veracity_floor": 0.0 });
    assert_eq!([&report["at_anchor"], &report["anchor_count"]], [&covered, &json!(1000)]);
    assert_eq!(report["unchecked"], json!(["links_after_anchor", "signer"]));
    let several = folder.run(&[&args[..], &["it"]].concat());
    several.says(0, "anchor covers 1 receipts, 1 KRY; the whole chain has 2 receipts, 100 KRY");
    several.says(0, "(unchecked: links_after_anchor, signer)");
}

#[test]
fn a_wrong_total_names_its_tier_even_if_that_is_the_operators_own() {
    let own = savings::with(savings::link(1, 5.0), json!({ "evidence_tier": "notarised\u{1b}" }));
    let mut document = savings::attestation(vec![own]);
    document["veracity"]["by_tier"]["notarised\u{1b}"] = 6.0.into();
    piped(&["attestation", "-"], &document.to_string()).says(1, r#"the name is "notarised\u{1b}""#);
}

#[test]
fn several_records_or_a_compressed_file_get_one_refusal_that_says_so() {
    let two = format!("{0}\n{0}\n", savings::attestation(vec![]));
    let folder = Folder::new().with("two", two).with("gz", b"\x1f\x8b\x08\n\x00\n\x01");
    folder.run(&["attestation", "two"]).says(1, "give --lines");
    folder.run(&["attestation", "two", "--lines", "--jobs", "65535"]).says(0, "2 of 2 VALID");
    assert_eq!(folder.json(&["attestation", "gz", "--lines"]).report()["reason"], "gzip_input");
    for (option, status) in [("--anchor", 1), ("--multipliers", 2)] {
        let args = ["attestation", "savings.json", option, "gz"];
        folder.run(&args).says(status, "see gz: The input is compressed with gzip");
        assert_eq!(folder.json(&args).report()["side_file"], "gz");
    }
}

#[test]
#[cfg(unix)]
fn a_closed_output_is_no_success_but_a_discarded_one_is() {
    for (redirection, status) in [(">&-", 2), (">/dev/null", 0), ("1<>/dev/null", 0)] {
        let script = format!("\"$0\" attestation examples/records/savings.json {redirection}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_kryverify")]).current_dir(crate::ROOT);
        assert_eq!(shell.output().unwrap().status.code(), Some(status), "{redirection}");
    }
}

#[test]
fn multipliers_and_canon_input_may_be_saved_in_any_way() {
    let all = json!({ "multipliers": kryverify::attestation::PUBLISHED_MULTIPLIERS[..] });
    for bytes in encodings(&indented(&all)) {
        let folder = Folder::new().with("it", bytes);
        folder.run(&["attestation", "savings.json", "--multipliers", "it"]).says(0, "VERDICT: VALID");
        assert_eq!(folder.run(&["canon", "it"]).stdout, canon(&all));
    }
}

#[test]
fn canon_grows_its_workspace_and_prints_nothing_for_bad_input() {
    assert_eq!(piped(&["canon", "-"], &format!("\"{}\"", "\x7f".repeat(9000))).stdout.len(), 2 + 6 * 9000);
    let ran = piped(&["canon", "-"], "[1, 2,]");
    ran.says(1, "PARSE_ERROR: A JSON value was expected (byte 6)");
    assert_eq!(ran.stdout, "");
}
