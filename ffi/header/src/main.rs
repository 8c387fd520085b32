//! Writes `include/kryverify.h` and `docs/reasons.md` afresh.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(kryverify_header::files()?.into_iter().try_for_each(|(path, text)| std::fs::write(path, text))?)
}
