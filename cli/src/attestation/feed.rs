//! Feeds a stream from a file, a pipe or memory, enlarging its workspace as it goes.

use crate::input;
use crate::problem::Problem;
use crate::progress::Progress;
use kryverify::Reason;
use kryverify::attestation::{self, Attestation, Options, Stream};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;
use tempfile::SpooledTempFile;

/// Small enough to stay in the processor's cache between the read and the scan.
const CHUNK: usize = 64 << 10;

/// A regular file may be of any size. Anything else may never end.
const MAX_PIPED: u64 = 1 << 30;

/// More than can pass in that many bytes.
const MAX_PIPED_LINKS: u64 = 1 << 24;

/// Text that only has to be skipped is slow to refuse by those limits, so the rest of it must be earned by links.
const PIPED_FREELY: u64 = 256 << 20;
const PIPED_PER_LINK: u64 = 2 << 10;

/// A pipe's bytes beyond this many wait in a temporary file for a possible second pass.
const SPOOL_IN_MEMORY: usize = 1 << 20;

type Outcome = Result<Attestation, Problem>;

pub fn from_memory(document: &[u8], options: &Options) -> Outcome {
    let mut feed = Feed::new(options, document.len())?;
    feed.pass(document, Length::Finite).or_else(|first| feed.pass_again(first, || Ok(document)))
}

pub fn from_path(path: &Path, options: &Options, progress: &Progress) -> Outcome {
    if let Some(len) = input::regular_len(path) {
        let (file, mut feed) = (File::open(path)?, Feed::new(options, len.try_into().unwrap_or(usize::MAX))?);
        let first = feed.pass(chunked(progress.watch(&file)), Length::Finite);
        return first.or_else(|first| feed.pass_again(first, || from_start(file, progress)));
    }
    let mut feed = Feed::new(options, CHUNK)?;
    let mut pipe = Spooling { source: input::open(path)?, spool: Ok(SpooledTempFile::new(SPOOL_IN_MEMORY)) };
    let first = feed.pass(chunked(progress.watch(&mut pipe)), Length::Unknown);
    let lost = |error| {
        Problem::new(Reason::MemberOrder, format!("the input could not be kept for a second pass: {error}"))
    };
    first.or_else(|first| feed.pass_again(first, || from_start(pipe.spool.map_err(lost)?, progress)))
}

fn from_start(mut file: impl Read + Seek, progress: &Progress) -> Result<impl BufRead, Problem> {
    progress.take_back(file.stream_position()?);
    file.rewind()?;
    Ok(chunked(progress.watch(file)))
}

fn chunked(bytes: impl Read) -> impl BufRead {
    BufReader::with_capacity(CHUNK, input::as_text(bytes))
}

#[derive(PartialEq)]
enum Length {
    Finite,
    Unknown,
}

struct Feed {
    stream: Stream,
    workspace: Vec<u8>,
}

impl Feed {
    fn new(options: &Options, expected_len: usize) -> Result<Self, Problem> {
        // Enlarging touches every page, so room for all of a file's ids is reserved at once, within reason.
        let for_ids = attestation::workspace_size(expected_len.min(256 << 20));
        let for_text = kryverify::json::canonical_workspace_size(2 * expected_len.min(CHUNK));
        let mut workspace = input::zeroed(for_ids + for_text + options.multipliers.map_or(0, size_of_val))?;
        Ok(Self { stream: Stream::new(options, &mut workspace), workspace })
    }

    fn pass(&mut self, mut source: impl BufRead, length: Length) -> Outcome {
        let mut total = 0;
        loop {
            let available = source.fill_buf()?;
            let chunk = &available[..available.len().min(CHUNK)];
            let len = chunk.len();
            total += len as u64;
            if length == Length::Unknown {
                self.check_pipe_limits(total)?;
            }
            self.make_room(len)?;
            if len == 0 || !self.stream.update(&mut self.workspace, chunk) {
                return Ok(self.stream.finish(&mut self.workspace)?);
            }
            source.consume(len);
        }
    }

    fn check_pipe_limits(&self, bytes: u64) -> Result<(), Problem> {
        let most_bytes = MAX_PIPED.min(PIPED_FREELY + PIPED_PER_LINK * u64::from(self.stream.links_passed()));
        let limit = if bytes > most_bytes {
            format!("{} MiB", most_bytes >> 20)
        } else if self.stream.links_read() > MAX_PIPED_LINKS {
            format!("{MAX_PIPED_LINKS} links")
        } else {
            return Ok(());
        };
        Err(Problem::new(
            Reason::InputTooLarge,
            format!("the limit is {limit} for this pipe; a file may be of any size"),
        ))
    }

    /// Makes a second pass, if that is what the first one asked for.
    fn pass_again<R: BufRead>(
        &mut self,
        first: Problem,
        reopen: impl FnOnce() -> Result<R, Problem>,
    ) -> Outcome {
        if self.stream.rewind() { self.pass(reopen()?, Length::Finite) } else { Err(first) }
    }

    fn make_room(&mut self, chunk_len: usize) -> Result<(), Problem> {
        // The library uses no more than 4 GiB, and says so itself if that is too little.
        let wanted = self.stream.workspace_wanted(chunk_len).min(u32::MAX as usize);
        if wanted > self.workspace.len() {
            let mut larger = input::zeroed(wanted)?;
            larger[..self.workspace.len()].copy_from_slice(&self.workspace);
            self.workspace = larger;
        }
        Ok(())
    }
}

/// Keeps a copy of what is read. Failing to is an error only if the copy turns out to be needed.
struct Spooling<R> {
    source: R,
    spool: io::Result<SpooledTempFile>,
}

impl<R: Read> Read for Spooling<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.source.read(buffer)?;
        if let Ok(spool) = &mut self.spool
            && let Err(error) = spool.write_all(&buffer[..len])
        {
            self.spool = Err(error);
        }
        Ok(len)
    }
}
