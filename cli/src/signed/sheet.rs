//! The sheet of a valid record. Its rows are the members of the JSON report, so the two cannot differ.

use crate::output::Sheet;
use kryverify::json::{self, Value};
use kryverify::report::{self, Report};
use std::fmt::{self, Display};

/// Seconds since 1970, printed as a date.
pub struct Time(pub u64);

impl Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.try_into().map(jiff::Timestamp::from_second) {
            Ok(Ok(date)) => date.fmt(f),
            _ => write!(f, "{} seconds after 1970", self.0),
        }
    }
}

/// A string's text, or any other value as it is written.
pub fn text(value: Value) -> String {
    value.as_str().map_or_else(|| String::from_utf8_lossy(value.text()).into(), |string| string.to_string())
}

/// A date if the value is a count of seconds.
pub fn date(value: Value) -> String {
    value.as_u64().map_or_else(|| text(value), |seconds| Time(seconds).to_string())
}

/// A row for each member of the report. `unchecked` is left out, since it becomes the notes.
pub fn report_rows(sheet: &mut Sheet, report: &impl Report) {
    let mut buffer = vec![0; 4096];
    while report::to_json(report, &mut buffer).is_err() {
        buffer.resize(2 * buffer.len(), 0);
    }
    let object = report::to_json(report, &mut buffer).and_then(|text| json::parse(text.as_bytes()));
    for (name, value) in object.ok().and_then(Value::members).into_iter().flatten() {
        match name.as_plain() {
            Some("unchecked") => {}
            Some("timestamp" | "created") => sheet.row(name, date(value)),
            _ => sheet.row(name, text(value)),
        }
    }
}

/// A row for each member of a receipt's claims or a webhook's body.
pub fn document_rows(sheet: &mut Sheet, label: &str, document: Value) {
    for (name, value) in document.members().into_iter().flatten() {
        let is_time = name == "iat" || name == "exp";
        sheet.row(format_args!("{label}.{name}"), if is_time { date(value) } else { text(value) });
    }
}
