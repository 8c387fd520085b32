//! A target's first inputs, made from `vectors/cases` when it starts.

use crate::SEPARATOR;
use kryverify_vectors::case::{self, Case};
use std::{env, fs, path::Path};

/// An input's fields, in order.
pub type Seed = Vec<Vec<u8>>;

/// Writes the seeds that `from_case` makes of each suite into the folder that `FUZZ_CORPUS` names, if it is set.
pub fn seed(suites: &[&str], from_case: fn(&Case) -> Vec<Seed>) {
    let Some(corpus) = env::var_os("FUZZ_CORPUS") else { return };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../vectors/cases");
    let cases =
        suites.iter().flat_map(|suite| case::read(&fs::read(folder.join(format!("{suite}.txt"))).unwrap()));
    for (number, fields) in cases.flat_map(|case| from_case(&case)).enumerate() {
        fs::write(Path::new(&corpus).join(format!("seed-{number}")), fields.join(SEPARATOR)).unwrap();
    }
}

/// These fields of a case. Absent ones are empty.
pub fn pick(case: &Case, fields: &[&str]) -> Seed {
    fields.iter().map(|field| case.get(field).unwrap_or_default().into()).collect()
}

/// A webhook's headers, one to a line.
pub fn header_lines(case: &Case) -> Vec<u8> {
    let headers = case.all("header_name").zip(case.all("header_value"));
    headers.flat_map(|(name, value)| [name, b": ", value, b"\n"].concat()).collect()
}
