//! `vectors/reports`: what the command prints for each case. The Go and Swift tests hold their JSON against it.
// A report can quote the system's words for a failed read, and Windows has others.
#![cfg(unix)]

use crate::{Folder, ROOT, cases};
use kryverify_vectors::case::{self, Case};
use std::path::Path;
use std::{env, fs};

/// The command for a packet's case, or `None` if it has an entry that only a caller of the library can describe.
fn packet_command(case: &Case) -> Option<(Folder, Vec<String>)> {
    let folder = Folder::new();
    let packet = folder.0.path().join("packet");
    fs::create_dir(&packet).unwrap();
    for ((name, kind), bytes) in case.all("name").zip(case.all("kind")).zip(case.all("bytes")) {
        let path = packet.join(str::from_utf8(name).unwrap());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        match kind {
            b"file" => fs::write(path, bytes).unwrap(),
            b"directory" => fs::create_dir_all(path).unwrap(),
            _ => return None,
        }
    }
    let mut args = vec!["packet", "packet", "--now", case.text("now").unwrap()];
    args.extend(case.text("require").into_iter().flat_map(|scope| ["--require", scope]));
    Some((folder, args.into_iter().map(String::from).collect()))
}

fn report(suite: &str, case: &Case) -> Case {
    let command = match suite {
        "packet" => packet_command(case),
        "authorship" | "registry" => Some(cases::command("attestation", case, Folder::new())),
        format => Some(cases::command(format, case, Folder::new())),
    };
    let named = Case::new(case.name());
    let Some((folder, args)) = command else { return named };
    named.with("report", folder.json(&args).stdout.trim_end())
}

/// With `KRYVERIFY_WRITE_REPORTS` set, as by `make generate`, this writes the files first.
#[test]
fn no_report_is_stale() {
    let vectors = Path::new(ROOT).join("vectors");
    for suite in "attestation authorship registry packet pdr nep413 merkle receipt webhook".split(' ') {
        let cases = case::read(&fs::read(vectors.join(format!("cases/{suite}.txt"))).unwrap());
        let printed = case::file(&Vec::from_iter(cases.iter().map(|case| report(suite, case))));
        let path = vectors.join(format!("reports/{suite}.txt"));
        if env::var_os("KRYVERIFY_WRITE_REPORTS").is_some() {
            fs::write(&path, &printed).unwrap();
        }
        assert!(fs::read(&path).unwrap() == printed, "{} is stale: run `make generate`", path.display());
    }
}
