//! The FinOps report and the reviewer checklist.

use crate::{CORPUS, agrees, check, refused, rewritten};
use kryverify::Reason;
use kryverify_vectors::mint::packet::{Draft, Files, Kind, Request};

const REPORT: &str = "finops_report.md";
const CHECKLIST: &str = "reviewer_checklist.json";

/// The packet with the report's line at `index` changed, doubled and removed.
fn with_line_spoiled(files: &Files, index: usize) -> [Files; 3] {
    let spoilers: [fn(&str) -> String; 3] =
        [|line| line.replace('\n', "0\n"), |line| line.repeat(2), |_| String::new()];
    spoilers.map(|spoil| {
        rewritten(files, REPORT, |report| {
            report
                .split_inclusive('\n')
                .enumerate()
                .map(|(at, line)| if at == index { spoil(line) } else { line.into() })
                .collect()
        })
    })
}

fn is_checked(files: &Files, index: usize) {
    for spoiled in with_line_spoiled(files, index) {
        refused(check(&spoiled), Reason::ReportMismatch, REPORT);
    }
}

fn lines(files: &Files) -> impl Iterator<Item = (usize, &str)> {
    str::from_utf8(&files[REPORT]).unwrap().lines().enumerate()
}

#[test]
fn every_line_of_an_external_report_is_checked() {
    for files in [Draft::default().build(), Draft::default().newer().build()] {
        lines(&files).for_each(|(index, _)| is_checked(&files, index));
    }
}

#[test]
fn a_demo_report_must_be_true_to_its_status_figures_claims_and_gates() {
    let is_prose =
        |line: &str| !line.contains(':') || line.starts_with("- Schema") || line.starts_with("- Basis");
    for files in [Draft::demo().build(), Draft::demo().newer().build()] {
        let stated = lines(&files).take_while(|(_, line)| *line != "## Validation Plan");
        stated.filter(|(_, line)| !is_prose(line)).for_each(|(index, _)| is_checked(&files, index));
        check(&rewritten(&files, REPORT, |report| format!("Dear reader,\n\n{report}\nYours\n"))).unwrap();
    }
}

#[test]
fn a_flipped_gate_line_is_shown_beside_the_true_one() {
    let flipped = rewritten(&Draft::demo().build(), REPORT, |it| {
        it.replace("Science gate: FAIL", "Science gate: PASS")
    });
    let message = refused(check(&flipped), Reason::ReportMismatch, REPORT).to_string();
    assert!(
        message.contains(r#"a line is "- Science gate: PASS", and should be "- Science gate: FAIL""#),
        "{message}"
    );
}

#[test]
fn large_figures_and_untidy_text_print_as_the_builder_prints_them() {
    let large =
        Draft::new(vec![Request::new("c", Kind::Displacement, [1, 123_456_789_012])]).with("tolerance", 1000);
    let untidy =
        large.set("legal_review", "/reviewer", " Example \u{2003}Counsel ").set(CORPUS, "/source", "real");
    let report = String::from_utf8(untidy.build()[REPORT].clone()).unwrap();
    for text in
        ["$2,950,617.2574", "1,000 records", ": Example Counsel via", "Corpus manifest: real; reference"]
    {
        assert!(report.contains(text), "{text}");
    }
    agrees(&untidy, "large and untidy");
}

#[test]
fn the_checklist_is_checked_in_every_packet_that_has_one() {
    let edits = [
        ("\"artifact_hash\": \"", "\"artifact_hash\": \"0", Some("/artifact/artifact_hash")),
        ("\"review_basis_sha256\": \"", "\"review_basis_sha256\": \"0", Some("/basis/review_basis_sha256")),
        (
            "\"tool_manifest_sha256\": \"",
            "\"tool_manifest_sha256\": \"0",
            Some("/basis/tool_manifest_sha256"),
        ),
        ("\"forbidden\"", "\"allowed\"", None),
        ("\"basis\"", "\"added\": 1, \"basis\"", None),
        ("\"basis\"", "basis", None),
    ];
    for files in [Draft::default().build(), Draft::demo().build()] {
        for (old, new, pointer) in edits {
            let edited = rewritten(&files, CHECKLIST, |text| text.replace(old, new));
            assert_eq!(refused(check(&edited), Reason::ChecklistMismatch, CHECKLIST).pointer(), pointer);
        }
    }
}

#[test]
fn a_planned_window_is_printed_only_if_both_bounds_are_text() {
    let draft = Draft::default().set(CORPUS, "/validation_plan/collection_window/until", 1_790_553_600);
    assert!(lines(&draft.build()).any(|(_, line)| line == "- Collection window: unavailable"));
    agrees(&draft, "text and a number");
}
