//! Writes the C headers and the lists of reasons afresh.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(kryverify_header::files()?.into_iter().try_for_each(|(path, text)| std::fs::write(path, text))?)
}
