//! Writes `include/kryverify.h` afresh.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(std::fs::write(kryverify_header::path(), kryverify_header::generate()?)?)
}
