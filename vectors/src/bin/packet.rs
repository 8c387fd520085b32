//! `packet FOLDER RECORDS SHAPE SEED` writes a truthful packet of any size.

use kryverify_vectors::large_packet::{SHAPES, generate};
use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let files = match &env::args().collect::<Vec<_>>()[..] {
        [_, folder, records, shape, seed] if SHAPES.contains(&shape.as_str()) => {
            fs::create_dir_all(folder)?;
            let (folder, files) = (Path::new(folder), generate(records.parse()?, shape, seed.parse()?));
            Vec::from_iter(files.into_iter().map(|(name, bytes)| (folder.join(name), bytes)))
        }
        _ => return Err(format!("usage: packet FOLDER RECORDS {} SEED", SHAPES.join("|")).into()),
    };
    Ok(files.into_iter().try_for_each(|(path, bytes)| fs::write(path, bytes))?)
}
