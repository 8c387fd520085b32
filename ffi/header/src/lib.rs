//! The committed files that are written from the sources: the C headers and the lists of reasons.

mod bindings;
mod declaration;
mod header;
mod outline;

use kryverify::Reason;
use std::error::Error;
use std::path::{Path, PathBuf};

fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each file's path and text.
pub fn files() -> Result<Vec<(PathBuf, String)>, Box<dyn Error>> {
    let (root, header) = (folder().join("../.."), header::main_header(folder())?);
    Ok(vec![
        (root.join("include/kryverify.h"), header.clone()),
        (root.join("include/kryverify_reasons.h"), header::reasons_header()),
        (root.join("docs/reasons.md"), reasons_page()),
        (root.join("ffi/go/noescape.go"), bindings::go_directives(&header, &go_sources()?)),
        // A Go module takes along no file outside its folder, and no symlink.
        (root.join("ffi/go/kryverify.h"), header),
        (root.join("ffi/go/kryverify_reasons.h"), header::reasons_header()),
        (root.join("ffi/go/reasons.go"), bindings::go_reasons()),
        (root.join("ffi/swift/Sources/KryVerify/Reasons.swift"), bindings::swift_reasons()),
    ])
}

/// The text of the Go package, without its tests.
fn go_sources() -> std::io::Result<String> {
    let mut sources = String::new();
    for entry in std::fs::read_dir(folder().join("../go"))? {
        let path = entry?.path();
        if path.to_str().is_some_and(|name| name.ends_with(".go") && !name.ends_with("_test.go")) {
            sources += &std::fs::read_to_string(path)?;
        }
    }
    Ok(sources)
}

fn reasons_page() -> String {
    let row = |reason: &Reason| {
        format!(
            "| {} | `{}` | {} | {} |\n",
            reason.code(),
            reason.name(),
            reason.verdict(),
            reason.sentence()
        )
    };
    include_str!("../reasons-intro.md").to_owned() + &Reason::ALL.iter().map(row).collect::<String>()
}

#[test]
fn the_committed_files_are_current() {
    for (path, text) in files().unwrap() {
        let committed = std::fs::read_to_string(&path).unwrap();
        assert!(committed == text, "{} is stale: run `make generate`", path.display());
    }
}

#[test]
fn the_header_can_be_read_from_top_to_bottom() {
    let header = header::main_header(folder()).unwrap();
    assert!(header.lines().count() <= 1500, "the header has outgrown one sitting");
    assert!(header.lines().take(100).any(|line| line.ends_with(");")), "the first function comes late");
}
