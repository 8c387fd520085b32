//! The committed files that are written from the sources: the C header and the lists of reasons.

mod bindings;

use kryverify::{Caveat, Reason};
use std::error::Error;
use std::path::{Path, PathBuf};

fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each file's path and text.
pub fn files() -> Result<Vec<(PathBuf, String)>, Box<dyn Error>> {
    let (root, header) = (folder().join("../.."), header()?);
    Ok(vec![
        (root.join("include/kryverify.h"), header.clone()),
        (root.join("docs/reasons.md"), reasons_page()),
        (root.join("ffi/go/noescape.go"), bindings::go_directives(&header, &go_sources()?)),
        // A Go module takes along no file outside its folder, and no symlink.
        (root.join("ffi/go/kryverify.h"), header),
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

fn header() -> Result<String, Box<dyn Error>> {
    let config = cbindgen::Config::from_file(folder().join("cbindgen.toml"))?;
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(folder().join("../src/lib.rs"))
        .generate()?
        .write(&mut header);

    // The reasons come from a macro, which cbindgen cannot see into.
    let typedef = "typedef int32_t kry_reason;\n";
    let define = |reason: &Reason| {
        let (name, verdict) = (reason.name().to_uppercase(), reason.verdict());
        format!("\n/** {verdict}: {}. */\n#define KRY_REASON_{name} {}", reason.sentence(), reason.code())
    };
    let reasons: String = Reason::ALL.iter().map(define).collect();
    let flags_typedef = "typedef uint32_t kry_unchecked;\n";
    let define_flag = |caveat: &Caveat| {
        let (name, sentence) = (caveat.name().to_uppercase(), caveat.sentence());
        format!("\n/** {sentence}. */\n#define KRY_UNCHECKED_{name} {:#x}u", caveat.flag())
    };
    let flags: String = Caveat::ALL.iter().map(define_flag).collect();
    Ok(String::from_utf8(header)?.replacen(typedef, &format!("{typedef}{reasons}\n"), 1).replacen(
        flags_typedef,
        &format!("{flags_typedef}{flags}\n"),
        1,
    ))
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
