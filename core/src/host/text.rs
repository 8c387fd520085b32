//! Reading text as people save it.

use super::Error;
use alloc::vec::Vec;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::Read;

/// Turns UTF-16 that starts with a byte-order mark into UTF-8, and leaves all other bytes as they are.
pub fn as_text(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes)
}

/// All that `source` gives, unless that is more than `limit` bytes.
pub fn read_all(source: impl Read, limit: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if source.take(limit.saturating_add(1)).read_to_end(&mut bytes)? as u64 > limit {
        return Err(Error::too_large(limit));
    }
    Ok(bytes)
}
