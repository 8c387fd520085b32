//! Cutting a stream into numbered lines, in memory that does not grow with it.

use kryverify::Reason;
use kryverify::host::Error;
use std::io::{self, Read};

/// Bytes asked for at a time: enough lines to keep every core busy between two reads.
const WINDOW: usize = 2 << 20;

/// How far past its limit a line is followed in search of the next one.
const MAX_SKIPPED: u64 = 256 << 20;

/// Blank lines print nothing, so an endless run of them is cut off after this many bytes.
const MAX_BLANK: usize = 16 << 20;

/// A line that is not blank, without its line ending. `None` stands for one that is over the limit.
pub struct Line<'a> {
    pub number: u64,
    pub text: Option<&'a [u8]>,
}

pub struct Lines<R> {
    source: R,
    limit: usize,
    buffer: Vec<u8>,
    /// What is left of the buffer after the lines last handed out.
    rest: std::ops::Range<usize>,
    count: u64,
    /// Bytes since the last window that held a record.
    blank: usize,
    at_end: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, limit: usize) -> Self {
        Self { source, limit, buffer: vec![0; WINDOW], rest: 0..0, count: 0, blank: 0, at_end: false }
    }

    /// The number of the next line.
    pub const fn next_number(&self) -> u64 {
        self.count + 1
    }

    /// The next lines: as many as have arrived, so that a slow pipe is answered as it goes.
    pub fn next_window(&mut self) -> Result<Option<Vec<Line<'_>>>, Error> {
        if self.at_end {
            return Ok(None);
        }
        let (end, mut lost_start) = self.fill()?;
        if self.count == 0 {
            // Otherwise every stretch of a compressed file between two line feeds would be refused as a record.
            kryverify::refuse_compressed(&self.buffer[..end])?;
        }
        let mut lines = Vec::new();
        let mut start = 0;
        for line_end in memchr::memchr_iter(b'\n', &self.buffer[..end]).chain(self.at_end.then_some(end)) {
            let line = &self.buffer[start..line_end];
            let text =
                if self.count == 0 { line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line) } else { line };
            let text = text.strip_suffix(b"\r").unwrap_or(text);
            (start, self.count) = (line_end + 1, self.count + 1);
            if std::mem::take(&mut lost_start) || text.len() > self.limit {
                lines.push(Line { number: self.count, text: None });
            } else if !text.trim_ascii_start().is_empty() {
                lines.push(Line { number: self.count, text: Some(text) });
            }
        }
        self.blank = if lines.is_empty() { self.blank + end } else { 0 };
        if self.blank > MAX_BLANK {
            let detail = format!("the limit is {} MiB of blank lines in a row", MAX_BLANK >> 20);
            return Err(Error::new(Reason::InputTooLarge, detail));
        }
        Ok(Some(lines))
    }

    /// Reads until the buffer holds a whole line. Returns where its whole lines end, and whether the start of
    /// the first was dropped for its length.
    fn fill(&mut self) -> Result<(usize, bool), Error> {
        self.buffer.copy_within(self.rest.clone(), 0);
        let (mut len, mut skipped) = (self.rest.len(), 0);
        loop {
            if len > self.limit + b"\xEF\xBB\xBF\r".len() {
                (skipped, len) = (skipped + len as u64, 0);
            }
            if skipped > MAX_SKIPPED {
                return Err(Error::too_large(self.limit as u64));
            }
            if len == self.buffer.len() {
                self.buffer.resize(len + WINDOW, 0);
            }
            let read = match self.source.read(&mut self.buffer[len..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            let newline = memchr::memrchr(b'\n', &self.buffer[len..len + read]).map(|at| len + at + 1);
            (len, self.at_end) = (len + read, read == 0);
            if let Some(end) = newline.or(self.at_end.then_some(len)) {
                self.rest = end..len;
                return Ok((end, skipped > 0));
            }
        }
    }
}
