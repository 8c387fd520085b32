//! Writes `vectors/cases` and `examples/records` afresh.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    for (path, bytes) in kryverify_vectors::suites::files() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, bytes)?;
    }
    Ok(())
}
