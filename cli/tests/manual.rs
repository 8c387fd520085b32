//! Every `console` block of the README and the manual prints what it shows, and every link leads to a file.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let manual = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|page| page.unwrap().path());
    manual
        .chain([Path::new(ROOT).join("README.md")])
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// A line of `...` stands for any lines.
fn shows(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| shows(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && shows(rest, &printed[1..]),
    }
}

fn run(command: &str) -> String {
    let folder = Path::new(env!("CARGO_BIN_EXE_kryverify")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("exec 2>&1; {command}")])
        .current_dir(ROOT)
        .env("PATH", path)
        .env("NO_COLOR", "1");
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

#[test]
fn examples_print_what_they_show() {
    let mut count = 0;
    for (path, page) in pages() {
        for block in page.split("```console").skip(1) {
            for example in block.split_once("```").unwrap().0.replace("\\\n", "").split("\n$ ").skip(1) {
                let lines: Vec<_> = example.lines().collect();
                let printed = run(lines[0]);
                let is_shown = shows(&lines[1..], &printed.lines().collect::<Vec<_>>());
                assert!(is_shown, "{}: `{}` prints\n{printed}", path.display(), lines[0]);
                count += 1;
            }
        }
    }
    assert!(count > 0);
}

#[test]
fn links_lead_to_files() {
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).filter(|link| !link.starts_with("https://")) {
            let file = link.split([')', '#']).next().unwrap();
            assert!(path.parent().unwrap().join(file).exists(), "{} links to {file}", path.display());
        }
    }
}
