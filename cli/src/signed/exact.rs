//! Files whose exact bytes are signed or hashed, so that nothing an editor added can be taken off.

use crate::input;
use crate::problem::Problem;
use sha2::{Digest, Sha256};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// A regular file that is only hashed may be of any size. Anything else may never end.
const MAX_PIPED: u64 = 256 << 20;

pub fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    input::read_all(input::open(path)?, input::MAX_SIDE_FILE)
}

pub fn sha256(path: &Path) -> Result<[u8; 32], Problem> {
    let limit = input::regular_len(path).map_or(MAX_PIPED + 1, |_| u64::MAX);
    let mut file = BufReader::with_capacity(64 << 10, input::open(path)?).take(limit);
    let mut hash = Sha256::new();
    while let chunk @ [_, ..] = file.fill_buf()? {
        let len = chunk.len();
        hash.update(chunk);
        file.consume(len);
    }
    if file.limit() == 0 { Err(Problem::too_large(MAX_PIPED)) } else { Ok(hash.finalize().into()) }
}

/// The likely cause of a mismatch, if the file bears the marks of having been saved as text.
pub fn editor_marks(bytes: &[u8]) -> Option<String> {
    let marks = match bytes {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "is in UTF-16",
        [0xEF, 0xBB, 0xBF, ..] => "starts with a byte-order mark",
        [.., b'\r', b'\n'] => "ends with CRLF",
        [.., b'\n'] => "ends with a newline",
        _ => return None,
    };
    Some(format!("this file {marks}"))
}
