//! The on-disk cases that Go and Swift run too.

use kryverify::host::verify_packet_dir;
use kryverify::packet::Require;
use kryverify_vectors::mint::packet::{Draft, NOW};
use kryverify_vectors::suites::packet_directory;
use std::fs::{self, File};
use std::path::Path;
use std::{io, process};

fn change(root: &Path, kind: &str, name: &str, argument: &str) -> io::Result<()> {
    let path = root.join(name);
    match kind {
        "file" => fs::write(path, argument),
        "sparse" => File::create(path)?.set_len(argument.parse().unwrap()),
        "directory" => fs::create_dir_all(path),
        "symlink" => std::os::unix::fs::symlink(argument, path),
        "special" => {
            process::Command::new("mkfifo").arg(path).status().map(|status| assert!(status.success()))
        }
        "absent" => fs::remove_file(path),
        "moved" => fs::rename(path, root.join(argument)),
        "crowd" => {
            fs::create_dir(&path)?;
            (0..argument.parse().unwrap())
                .try_for_each(|number: u32| fs::write(path.join(number.to_string()), ""))
        }
        _ => panic!("unknown kind {kind}"),
    }
}

#[test]
fn every_on_disk_case_gets_its_verdict() {
    let sample = Draft::default().build();
    for case in packet_directory::cases() {
        let (folder, name) = (tempfile::tempdir().unwrap(), case.name());
        let texts = |field| case.all(field).map(|text| str::from_utf8(text).unwrap());
        sample.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        for ((kind, name), argument) in texts("kind").zip(texts("name")).zip(texts("bytes")) {
            change(folder.path(), kind, name, argument).unwrap();
        }
        let report = match verify_packet_dir(folder.path(), NOW, Require::External) {
            Ok(packet) => {
                assert!(packet.ignored.names().eq(texts("ignored")), "{name}");
                serde_json::to_value(packet).unwrap()
            }
            Err(error) => serde_json::to_value(error).unwrap(),
        };
        for field in ["verdict", "reason", "entry"] {
            assert!(texts(field).all(|expected| report[field] == expected), "{name}: {report}");
        }
    }
}
