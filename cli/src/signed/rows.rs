//! A valid record's fields, listed once for both the sheet and the JSON report.

use crate::output::{Sheet, Summary};
use kryverify::json::{Str, Value};
use kryverify::report::{Hex, Report, Text};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::fmt::{self, Display};

pub type Row<'a> = (&'static str, Cell<'a>);

pub enum Cell<'a> {
    Number(u64),
    /// Seconds since 1970, which JSON gives as they are and a person reads as a date.
    Time(u64),
    Bytes(&'a [u8]),
    Text(String),
}

impl Cell<'_> {
    pub fn text(text: impl Display) -> Self {
        Self::Text(text.to_string())
    }
}

impl Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => number.fmt(f),
            Self::Time(seconds) => match seconds.try_into().map(jiff::Timestamp::from_second) {
                Ok(Ok(date)) => date.fmt(f),
                _ => write!(f, "{seconds} seconds after 1970"),
            },
            Self::Bytes(bytes) => Hex(bytes).fmt(f),
            Self::Text(ref text) => text.fmt(f),
        }
    }
}

impl Serialize for Cell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Number(number) | Self::Time(number) => serializer.serialize_u64(number),
            _ => Text(self).serialize(serializer),
        }
    }
}

/// A record that verified.
pub trait Fields {
    fn rows(&self) -> Vec<Row<'_>>;

    /// A signed JSON object, with the name that it gets in a report.
    fn document(&self) -> Option<(&'static str, Value<'_>)> {
        None
    }

    /// A few words that tell this record from others.
    fn headline(&self) -> String;
}

/// A record, and notes on what its verdict does not show.
pub struct Shown<'a, T>(pub T, pub &'a [&'static str]);

impl<T: Fields> Report for Shown<'_, T> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        self.0.rows().iter().try_for_each(|(name, cell)| object.serialize_entry(name, cell))
    }
}

impl<T: Fields> Summary for Shown<'_, T> {
    fn summarise(&self, sheet: &mut Sheet) {
        self.0.rows().iter().for_each(|(name, cell)| sheet.row(name, cell));
        if let Some((name, document)) = self.0.document() {
            for (member, value) in document.members().into_iter().flatten() {
                sheet.row(format_args!("{name}.{member}"), member_cell(member, value));
            }
        }
        self.1.iter().for_each(|note| sheet.note(note));
    }

    fn headline(&self, line: &mut String) {
        *line = self.0.headline();
    }

    fn document(&self) -> Option<(&'static str, Value<'_>)> {
        self.0.document()
    }
}

fn member_cell(name: Str, value: Value) -> Cell<'static> {
    if name == "iat" || name == "exp" { time_cell(value) } else { json_cell(value) }
}

/// A date if the value is a count of seconds.
pub fn time_cell(value: Value) -> Cell<'static> {
    value.as_u64().map_or_else(|| json_cell(value), Cell::Time)
}

/// A string's text, or any other value as it is written.
pub fn json_cell(value: Value) -> Cell<'static> {
    value.as_str().map_or_else(|| Cell::text(String::from_utf8_lossy(value.text())), Cell::text)
}
