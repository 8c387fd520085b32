//! An attestation from a file, a pipe or any other reader, which is read a second time if its member order needs that.

use super::attestation::{Check, Verified};
use super::error::Error;
use super::growing::Growing;
use super::text::as_text;
use crate::attestation::{Attestation, Options, Stream};
use crate::{Reason, Streaming};
use alloc::format;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use tempfile::SpooledTempFile;

/// The most that a reader which cannot seek may give, since it may never end.
const MAX_UNSEEKABLE: u64 = 1 << 30;

/// More links than could pass in that many bytes.
const MAX_UNSEEKABLE_LINKS: u64 = 1 << 24;

/// Endless input with no valid link in it would take long to reach those limits. So a reader may give only this much
/// at first, and each link that passes raises its allowance by [`ALLOWANCE_PER_LINK`].
const FIRST_ALLOWANCE: u64 = 256 << 20;
const ALLOWANCE_PER_LINK: u64 = 2 << 10;

/// Past this size, the copy that is kept for a second pass moves from memory to a temporary file.
const COPY_IN_MEMORY: usize = 1 << 20;

/// Verifies a savings or action attestation from any reader, holding one link at a time and the ids.
///
/// The text may be UTF-8, or UTF-16 with a byte-order mark. In case its members are in an order that takes a second
/// pass, a copy is kept, which beyond 1 MiB is a temporary file with no name. Reading ends at 1 GiB, or at
/// 256 MiB if the document needs that second pass.
/// [`verify_file`] and [`verify_seekable`] need no copy and have no such limit.
///
/// ```
/// use kryverify::{attestation::Options, host};
///
/// let ledger = std::fs::File::open("../examples/records/savings.json")?;
/// let verified = host::verify_reader(ledger, &Options::default())?;
/// assert_eq!(verified.links, 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify_reader(reader: impl Read, options: &Options) -> Result<Attestation, Error> {
    from_reader(reader, options)
}

/// As [`verify_reader`], for a reader that can go back to where it now stands.
pub fn verify_seekable(reader: impl Read + Seek, options: &Options) -> Result<Attestation, Error> {
    from_seekable(reader, options)
}

/// As [`verify_reader`], for a path. A regular file may be of any size.
pub fn verify_file(path: impl AsRef<Path>, options: &Options) -> Result<Attestation, Error> {
    let file = File::open(path)?;
    if file.metadata()?.is_file() { verify_seekable(file, options) } else { verify_reader(file, options) }
}

pub(super) fn from_reader<C: Check>(reader: impl Read, check: &C) -> Result<Verified<C>, Error> {
    let mut growing = check.start_for(0)?;
    let mut reader = Copying { reader, copy: Ok(SpooledTempFile::new(COPY_IN_MEMORY)) };
    let verdict = one_pass(check, &mut growing, &mut reader, check_unseekable_limits);
    if !growing.stream.rewind() {
        return verdict;
    }
    let lost = |error| {
        Error::new(Reason::MemberOrder, format!("the input could not be kept for a second pass: {error}"))
    };
    passes_from(0, reader.copy.map_err(lost)?, check, growing)
}

pub(super) fn from_seekable<C: Check>(mut reader: impl Read + Seek, check: &C) -> Result<Verified<C>, Error> {
    let (start, end) = (reader.stream_position()?, reader.seek(SeekFrom::End(0))?);
    let growing = check.start_for(end.saturating_sub(start).try_into().unwrap_or(usize::MAX))?;
    passes_from(start, reader, check, growing)
}

/// Reads from `start` for as long as the stream asks for another pass.
fn passes_from<C: Check>(
    start: u64,
    mut reader: impl Read + Seek,
    check: &C,
    mut growing: Growing<C::Stream>,
) -> Result<Verified<C>, Error> {
    loop {
        reader.seek(SeekFrom::Start(start))?;
        let verdict = one_pass(check, &mut growing, &mut reader, |_, _| Ok(()));
        if !growing.stream.rewind() {
            return verdict;
        }
    }
}

fn one_pass<C: Check>(
    check: &C,
    growing: &mut Growing<C::Stream>,
    reader: &mut dyn Read,
    check_limits: fn(&Stream, u64) -> Result<(), Error>,
) -> Result<Verified<C>, Error> {
    let mut text;
    let reader = if C::CONVERTS_TEXT {
        text = as_text(reader);
        &mut text
    } else {
        reader
    };
    let verdict = growing.verify_once(reader, |stream, total| check_limits(C::attestation(stream), total));
    verdict.map_err(|error| check.explain(&growing.stream, error))
}

fn check_unseekable_limits(stream: &Stream, bytes: u64) -> Result<(), Error> {
    let allowance =
        MAX_UNSEEKABLE.min(FIRST_ALLOWANCE + ALLOWANCE_PER_LINK * u64::from(stream.links_passed()));
    let limit = if bytes > allowance {
        format!("{} MiB", allowance >> 20)
    } else if stream.links_read() > MAX_UNSEEKABLE_LINKS {
        format!("{MAX_UNSEEKABLE_LINKS} links")
    } else {
        return Ok(());
    };
    Err(Error::new(
        Reason::InputTooLarge,
        format!("the limit is {limit} for this pipe; a file may be of any size"),
    ))
}

/// Keeps a copy of what is read. Failing to is an error only if the copy turns out to be needed.
struct Copying<R> {
    reader: R,
    copy: io::Result<SpooledTempFile>,
}

impl<R: Read> Read for Copying<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.reader.read(buffer)?;
        if let Ok(copy) = &mut self.copy
            && let Err(error) = copy.write_all(buffer.get(..len).unwrap_or_default())
        {
            self.copy = Err(error);
        }
        Ok(len)
    }
}
