//! Packets on disk, for every interface that lists a directory itself. `README.md` describes the fields.
//!
//! Each case is a few changes to a copy of `examples/records/packet`, which passes every gate.

use crate::case::Case;

const LOG: &str = "usage_log.jsonl";
/// The sample has this many files.
const SAMPLE_ENTRIES: usize = 12;

/// What to make, at which path, and its argument.
type Change<'a> = (&'a str, &'a str, &'a str);

fn changed(name: &str, changes: &[Change]) -> Case {
    changes.iter().fold(Case::new(name), |case, (kind, path, argument)| {
        case.with("kind", kind).with("name", path).with("bytes", argument)
    })
}

fn refused(name: &str, changes: &[Change], verdict: &str, reason: &str, entry: &str) -> Case {
    changed(name, changes).expect(verdict, reason).with("entry", entry)
}

/// One change, for which its own entry is at fault.
fn invalid(name: &str, change: Change, reason: &str) -> Case {
    refused(name, &[change], "INVALID", reason, change.1)
}

fn leftovers() -> Vec<Case> {
    let left = [
        ("file", ".DS_Store", ""),
        ("file", "._artifact.json", ""),
        ("file", ".gitattributes", "* -text"),
        ("sparse", "Thumbs.db", "1073741824"),
        ("directory", "__MACOSX", ""),
        ("file", "__MACOSX/._usage_log.jsonl", ""),
        ("file", "desktop.ini", ""),
    ];
    let all = left.iter().fold(changed("leftovers", &left), |case, (_, name, _)| case.with("ignored", name));
    let in_folder = |name, kind, path, reason| {
        refused(name, &[("directory", "__MACOSX", ""), (kind, path, "..")], "INVALID", reason, path)
    };
    vec![
        all.expect("VALID", "verified"),
        invalid("another hidden file", ("file", ".hidden", ""), "unbound_entry"),
        invalid("a longer name than a leftover's", ("file", ".DS_Store.txt", ""), "unbound_entry"),
        invalid("a folder with a leftover's name", ("directory", "Thumbs.db", ""), "unbound_entry"),
        invalid("a file named __MACOSX", ("file", "__MACOSX", ""), "unbound_entry"),
        invalid("a symlink with a leftover's name", ("symlink", ".DS_Store", LOG), "not_a_file"),
        invalid("a pipe with a leftover's name", ("special", "desktop.ini", ""), "not_a_file"),
        in_folder("a symlink in __MACOSX", "symlink", "__MACOSX/._up", "not_a_file"),
        in_folder("a private file in __MACOSX", "file", "__MACOSX/ledger.json", "private_file"),
    ]
}

fn links_and_pipes() -> Vec<Case> {
    let moved = |name| [("moved", name, ".DS_Store"), ("symlink", name, ".DS_Store")];
    let replaced = |kind| [("absent", LOG, ""), (kind, LOG, "")];
    vec![
        refused("an input is a symlink to its own bytes", &moved(LOG), "INVALID", "not_a_file", LOG),
        refused(
            "the artifact is a symlink",
            &moved("artifact.json"),
            "INVALID",
            "not_a_file",
            "artifact.json",
        ),
        refused("an input is a pipe", &replaced("special"), "INVALID", "not_a_file", LOG),
        refused("an input is a directory", &replaced("directory"), "INVALID", "not_a_file", LOG),
        invalid("a symlink to the folder above", ("symlink", "up", ".."), "not_a_file"),
        invalid("an input is missing", ("absent", LOG, ""), "packet_file_missing"),
    ]
}

/// At each limit the directory is listed and judged, and one past it is not.
fn limits() -> Vec<Case> {
    let nested = |levels| vec!["d"; levels].join("/");
    let crowded = |entries: usize| (entries - SAMPLE_ENTRIES - 1).to_string();
    let too_large = |name, change| changed(name, &[change]).expect("NOT_CHECKED", "input_too_large");
    vec![
        refused("32 levels", &[("directory", &nested(32), "")], "INVALID", "unbound_entry", "d"),
        too_large("33 levels", ("directory", &nested(33), "")),
        refused("50,000 entries", &[("crowd", "d", &crowded(50_000))], "INVALID", "unbound_entry", "d"),
        too_large("50,001 entries", ("crowd", "d", &crowded(50_001))),
        too_large("an input of 1 GiB", ("sparse", LOG, "1073741824")).with("entry", LOG),
    ]
}

/// The suite.
pub fn cases() -> Vec<Case> {
    let unchanged = Case::new("the sample").expect("VALID", "verified");
    [vec![unchanged], leftovers(), links_and_pipes(), limits()].into_iter().flatten().collect()
}
