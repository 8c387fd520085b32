//! Holds the lines of a report against what they must say.

use crate::packet::base::{Checked, Fault, Printed, printed_or, prints_as};
use crate::packet::privacy::{WITHHELD, if_public};
use crate::packet::{files::unparsable, python::bad_utf8};
use crate::saved::offset_in;
use crate::{Failure, Reason};
use core::fmt::Display;

pub(super) struct Lines<'a> {
    file: &'a [u8],
    text: &'a str,
    /// What follows the last line that was checked.
    rest: &'a str,
    /// Every line is checked, in order. Otherwise a labelled line may stand anywhere, but only once.
    is_strict: bool,
}

/// The first line and what follows it. A line ends in LF, CRLF or CR.
fn split_line(text: &str) -> Option<(&str, &str)> {
    let end = text.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len());
    let (line, rest) = text.split_at_checked(end).filter(|_| !text.is_empty())?;
    Some((line, rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or(rest)))
}

impl<'a> Lines<'a> {
    pub fn new(file: &'a [u8], is_strict: bool) -> Result<Self, Fault> {
        let text = str::from_utf8(file).map_err(|error| unparsable(bad_utf8(error), file))?;
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text).trim_end_matches(['\n', '\r']);
        Ok(Self { file, text, rest: text, is_strict })
    }

    /// The next line is this one.
    pub fn next(&mut self, wanted: impl Display) -> Checked {
        let absent = || Fault::from(Reason::ReportMismatch).contrasting("absent", quoted(&wanted));
        let (line, rest) = split_line(self.rest).ok_or_else(absent)?;
        self.rest = rest;
        if prints_as(&wanted, line.as_bytes()) { Ok(()) } else { Err(self.mismatch(line, quoted(wanted))) }
    }

    /// Lines that only a strict report must have.
    pub fn layout(&mut self, lines: impl IntoIterator<Item: Display>) -> Checked {
        if self.is_strict { lines.into_iter().try_for_each(|line| self.next(line)) } else { Ok(()) }
    }

    pub fn heading(&mut self, heading: &str) -> Checked {
        self.layout(["", heading, ""])
    }

    pub fn labelled(&mut self, label: impl Display, value: impl Display) -> Checked {
        self.seek(&label)?;
        self.next(format_args!("{label}: {value}"))
    }

    /// A label on its own line, then exactly these items.
    pub fn list(&mut self, label: &str, items: impl Iterator<Item: Display>) -> Checked {
        self.seek(label)?;
        self.next(format_args!("{label}:"))?;
        let mut items = items.peekable();
        if items.peek().is_none() {
            self.next("- none")?;
        }
        items.try_for_each(|item| self.next(format_args!("- {item}")))?;
        self.refuse(split_line(self.rest).map(|(line, _)| line).filter(|line| line.starts_with('-')))
    }

    pub fn end(&self) -> Checked {
        self.refuse(split_line(self.rest).map(|(line, _)| line))
    }

    /// Unless the report is strict, moves to the one line that has this label, or to the end.
    fn seek(&mut self, label: impl Display) -> Checked {
        if self.is_strict {
            return Ok(());
        }
        let label = heapless::format!(64; "{label}:").map_err(|_| Reason::BadArgument)?;
        let starts = core::iter::successors(Some(self.text), |text| split_line(text).map(|(_, rest)| rest));
        let mut found = starts.filter(|line| line.starts_with(label.as_str()));
        self.rest = found.next().unwrap_or("");
        self.refuse(found.next().and_then(split_line).map(|(line, _)| line))
    }

    fn refuse(&self, extra_line: Option<&str>) -> Checked {
        extra_line.map_or(Ok(()), |line| Err(self.mismatch(line, "absent")))
    }

    fn mismatch(&self, line: &str, wanted: impl Display) -> Fault {
        let failure = Failure::new(Reason::ReportMismatch).at(offset_in(self.file, line.as_bytes()) as u64);
        Fault::from(failure).contrasting(quoted(line), wanted)
    }
}

fn quoted(line: impl Display) -> impl Display {
    Printed(move |f| write!(f, "\"{}\"", printed_or(if_public(&line), WITHHELD)))
}
