//! Verdicts as people and programs read them.

use anstyle::{AnsiColor, Style};
use kryverify::host::Error;
use kryverify::json::Value;
use kryverify::report::{self, Member, Report};
use kryverify::{Reason, Unchecked, Verdict};
use std::fmt::{self, Display, Write};

/// The exit status. The worst of all inputs counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Valid = 0,
    Refused = 1,
    NotChecked = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Valid => Self::Valid,
            Verdict::Invalid | Verdict::ParseError => Self::Refused,
            Verdict::NotChecked => Self::NotChecked,
        }
    }
}

/// Text that may come from an input, with whatever a terminal would act on or hide spelled out.
pub struct Escaped<T>(pub T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.to_string();
        if is_printable(&text) {
            return f.write_str(&text);
        }
        text.chars().try_for_each(|character| match character {
            ' '..='~' => f.write_char(character),
            _ => character.escape_debug().fmt(f),
        })
    }
}

/// Where a record came from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub file: &'a str,
    /// From 1, under `--lines`.
    pub line: Option<u64>,
}

/// What a valid record shows a person.
pub trait Summary {
    /// The lines above the verdict, when there is one input.
    fn summarise(&self, sheet: &mut Sheet);

    /// A few words after the verdict, when there are many.
    fn headline(&self, _line: &mut String) {}

    /// What the verdict leaves open. The sheet has a note for each, and the one-line form their names.
    fn unchecked(&self) -> Unchecked {
        Unchecked::NOTHING
    }

    /// JSON from the input that a report passes on as it is written, and the member that holds it.
    fn document(&self) -> Option<(&'static str, Value<'_>)> {
        None
    }
}

/// The lines above a verdict. Every value is escaped.
pub struct Sheet<'a>(&'a mut String);

impl Sheet<'_> {
    pub fn row(&mut self, label: impl Display, value: impl Display) {
        let _ = writeln!(self.0, "{:<22} {}", Escaped(label).to_string(), Escaped(value));
    }

    /// Starts a group of rows.
    pub fn heading(&mut self, text: &'static str) {
        self.0.extend(["\n", text, "\n"]);
    }

    /// Something that the verdict does not show, or that a reader should look at.
    pub fn note(&mut self, text: impl Display) {
        let _ = writeln!(self.0, "note: {}", Escaped(text));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// The figures, then `VERDICT:`.
    Sheet,
    /// One line for each input.
    Line,
    /// One JSON object for each input.
    Json,
}

#[derive(Clone, Copy)]
pub struct Format {
    pub form: Form,
    pub colour: bool,
    /// The subcommand has `--lines`, and it was not given.
    pub offers_lines: bool,
}

/// The output for some inputs, gathered so that threads can print in input order.
pub struct Page {
    format: Format,
    pub text: String,
    pub status: Status,
    pub records: u64,
    pub valid: u64,
    json_buffer: Vec<u8>,
}

impl Page {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            text: String::new(),
            status: Status::Valid,
            records: 0,
            valid: 0,
            json_buffer: Vec::new(),
        }
    }

    /// Adds the outcome for one record.
    pub fn add(&mut self, source: Source, outcome: Result<impl Report + Summary, impl Into<Error>>) {
        match outcome {
            Ok(verified) => self.add_with(source, Verdict::Valid, &Ok::<_, Error>(&verified), &verified),
            Err(error) => self.refuse(source, error),
        }
    }

    pub fn refuse(&mut self, source: Source, error: impl Into<Error>) {
        let mut error = error.into();
        let may_hold_several = matches!(error.failure.reason, Reason::TrailingData | Reason::SeveralRecords);
        if may_hold_several && self.format.offers_lines && error.detail.is_none() {
            error.detail = Some("if the file holds one record on each line, give --lines".into());
        }
        self.add_with(source, error.failure.verdict(), &error, &error);
    }

    /// Adds a record, for an outcome that brings its own report whatever its verdict.
    pub fn add_with(
        &mut self,
        source: Source,
        verdict: Verdict,
        report: &impl Report,
        summary: &dyn Summary,
    ) {
        self.status = self.status.max(verdict.into());
        self.records += 1;
        self.valid += u64::from(verdict == Verdict::Valid);
        match self.format.form {
            Form::Sheet => {
                if verdict != Verdict::Valid {
                    Sheet(&mut self.text).row("file", source.file);
                }
                let mut sheet = Sheet(&mut self.text);
                summary.summarise(&mut sheet);
                summary
                    .unchecked()
                    .iter()
                    .for_each(|caveat| sheet.note(format_args!("{}.", caveat.sentence())));
                self.text.push_str("VERDICT: ");
                self.push_verdict(verdict);
            }
            Form::Line => self.push_line(source, verdict, summary),
            Form::Json => {
                let place = (Member("file", source.file), source.line.map(|line| Member("line", line)));
                self.push_json(&(report, place), summary.document());
            }
        }
        self.text.push('\n');
    }

    fn push_verdict(&mut self, verdict: Verdict) {
        let colour = match verdict.into() {
            Status::Valid => AnsiColor::Green,
            Status::Refused => AnsiColor::Red,
            Status::NotChecked => AnsiColor::Yellow,
        };
        let style = if self.format.colour { colour.on_default().bold() } else { Style::new() };
        let _ = write!(self.text, "{style}{verdict}{style:#}");
    }

    fn push_line(&mut self, source: Source, verdict: Verdict, summary: &dyn Summary) {
        let _ = match source.line {
            Some(line) => write!(self.text, "{}:{line}: ", Escaped(source.file)),
            None => write!(self.text, "{}: ", Escaped(source.file)),
        };
        self.push_verdict(verdict);
        let mut headline = String::new();
        summary.headline(&mut headline);
        if !headline.is_empty() {
            let _ = write!(self.text, ": {}", Escaped(headline));
        }
        let mut caveats = summary.unchecked().iter();
        if let Some(first) = caveats.next() {
            self.text.extend([" (unchecked: ", first.name()]);
            self.text.extend(caveats.flat_map(|caveat| [", ", caveat.name()]).chain([")"]));
        }
    }

    fn push_json(&mut self, report: &impl Report, document: Option<(&str, Value)>) {
        let json = loop {
            match report::to_json(report, &mut self.json_buffer) {
                Ok(json) => break json,
                Err(_) => self.json_buffer.resize((2 * self.json_buffer.len()).max(4096), 0),
            }
        };
        match document.zip(json.strip_suffix('}')) {
            None => push_ascii(&mut self.text, json),
            Some(((name, value), members)) => {
                let value = String::from_utf8_lossy(value.text());
                [members, ",\"", name, "\":", &value, "}"]
                    .iter()
                    .for_each(|json| push_ascii(&mut self.text, json));
            }
        }
    }
}

/// Adds JSON as printable ASCII, which stays on one line and is harmless on a terminal.
fn push_ascii(text: &mut String, json: &str) {
    if is_printable(json) {
        return text.push_str(json);
    }
    for unit in json.encode_utf16() {
        match unit {
            // JSON has control characters only between tokens, and anything beyond ASCII only in strings.
            ..0x20 => {}
            0x20..0x7F => text.push(char::from(unit as u8)),
            _ => _ = write!(text, "\\u{unit:04x}"),
        }
    }
}

fn is_printable(text: &str) -> bool {
    // With no early exit, the loop becomes vector instructions.
    text.bytes().fold(true, |so_far, byte| so_far & matches!(byte, b' '..=b'~'))
}

impl Summary for Error {
    fn summarise(&self, sheet: &mut Sheet) {
        sheet.row("reason", self.failure.reason.name());
        sheet.row("cause", self);
    }

    fn headline(&self, line: &mut String) {
        *line = self.to_string();
    }
}
