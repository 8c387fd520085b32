//! The text of `include/kryverify.h`.

use kryverify::Reason;
use std::error::Error;
use std::path::{Path, PathBuf};

fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Where the header is committed.
pub fn path() -> PathBuf {
    folder().join("../../include/kryverify.h")
}

/// The header as the sources now give it.
pub fn generate() -> Result<String, Box<dyn Error>> {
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
    Ok(String::from_utf8(header)?.replacen(typedef, &format!("{typedef}{reasons}\n"), 1))
}

#[test]
fn the_committed_header_is_current() {
    let committed = std::fs::read_to_string(path()).unwrap();
    assert!(committed == generate().unwrap(), "include/kryverify.h is stale: run `make generate`");
}
