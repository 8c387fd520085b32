//! The subcommands, run as a user runs them.

mod attestation;
mod cases;
mod corpus;
mod limits;
mod many;
mod packet;
mod printing;
mod reports;
mod saved;
mod side_files;
mod signed;

use serde_json::Value;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use tempfile::TempDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const DIGEST_KEY: &str = "Pj4-Pj4-Pj4-Pj4-Pj4-Pj4-Pj4-Pj4-Pj4-Pj4-Pj4";

fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join("examples/records").join(name)).unwrap()
}

/// A command that finds the sample of this format valid. Its first two words are the format and the input.
fn sample_command(format: &str) -> Vec<String> {
    let options = match format {
        "attestation" => "savings.json --anchor savings.anchor.json".into(),
        "pdr" => format!("pdr.txt --key {} --work work.txt", sample("notary.key")),
        "nep413" => {
            format!("wallet-message.json --key {} --recipient app.example.near", sample("wallet.key"))
        }
        "merkle" => format!("merkle-proof.json --root {} --size 7", sample("merkle-root.txt")),
        "receipt" => format!(
            "receipt.txt --jwks jwks.json --issuer https://ckrets.ai \
             --policy policy.json --value-file value.txt --digest-key {DIGEST_KEY}"
        ),
        _ => "webhook-body.json --headers webhook-headers.txt --jwks jwks.json \
              --url https://hooks.example.com/ckrets --now 1798761600"
            .into(),
    };
    [format].into_iter().chain(options.split_whitespace()).map(String::from).collect()
}

/// A folder to run in, which starts with a copy of the samples.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for file in fs::read_dir(Path::new(ROOT).join("examples/records")).unwrap().map(Result::unwrap) {
            if file.path().is_file() {
                fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
            }
        }
        folder
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kryverify"));
        command.args(args).current_dir(&self.0).env_remove("KRYVERIFY_DIGEST_KEY").env("NO_COLOR", "1");
        command
    }

    fn run(&self, args: &[impl AsRef<OsStr>]) -> Ran {
        self.command(args).output().unwrap().into()
    }

    fn json(&self, args: &[impl AsRef<OsStr>]) -> Ran {
        self.command(args).arg("--json").output().unwrap().into()
    }
}

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code().expect("it ends without a signal"), stdout, stderr }
    }
}

impl Ran {
    fn reports(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn report(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("not one report: {self:?}"))
    }

    /// Asserts the exit status, and that the output holds `words`.
    #[track_caller]
    fn says(&self, status: i32, words: &str) {
        let is_said = self.stdout.contains(words) || self.stderr.contains(words);
        assert!(self.status == status && is_said, "expected {status} and {words:?}: {self:?}");
    }
}
