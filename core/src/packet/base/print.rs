//! Making and comparing text with no heap to hold it.

use crate::invariant::OrEmpty;
use crate::json::Value;
use core::fmt::{self, Display, Write};

/// Prints by calling a function.
pub struct Printed<F: Fn(&mut fmt::Formatter) -> fmt::Result>(pub F);

impl<F: Fn(&mut fmt::Formatter) -> fmt::Result> Display for Printed<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0)(f)
    }
}

/// Prints a value, or a word in its place.
pub fn printed_or(value: Option<impl Display>, word: &str) -> impl Display {
    Printed(move |f| match &value {
        Some(value) => value.fmt(f),
        None => f.write_str(word),
    })
}

/// A value as it is written.
pub fn spelling(value: Value<'_>) -> &str {
    str::from_utf8(value.text()).or_empty()
}

/// Whether an item prints as exactly this text.
pub fn prints_as(item: impl Display, text: &[u8]) -> bool {
    struct Rest<'t>(&'t [u8]);
    impl Write for Rest<'_> {
        fn write_str(&mut self, printed: &str) -> fmt::Result {
            self.0 = self.0.strip_prefix(printed.as_bytes()).ok_or(fmt::Error)?;
            Ok(())
        }
    }
    let mut rest = Rest(text);
    write!(rest, "{item}").is_ok() && rest.0.is_empty()
}

/// Text of at most `N` bytes. Longer text is cut, and ends in an ellipsis.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt<const N: usize> {
    text: heapless::String<N>,
    is_cut: bool,
}

impl<const N: usize> Excerpt<N> {
    pub fn of(text: impl Display) -> Self {
        let mut excerpt = Self::default();
        excerpt.append(text);
        excerpt
    }

    /// An entry's name, with any bytes that are not UTF-8 as escapes.
    pub fn of_name(name: &[u8]) -> Self {
        let mut excerpt = Self::default();
        for chunk in name.utf8_chunks() {
            excerpt.append(format_args!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()));
        }
        excerpt
    }

    pub fn append(&mut self, text: impl Display) {
        if !self.is_cut && write!(self, "{text}").is_err() {
            self.is_cut = true;
            while self.text.push('…').is_err() && self.text.pop().is_some() {}
        }
    }

    /// The text, unless there is none.
    pub fn get(&self) -> Option<&str> {
        Some(self.text.as_str()).filter(|text| !text.is_empty())
    }
}

impl<const N: usize> Write for Excerpt<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| self.text.push(character)).map_err(|_| fmt::Error)
    }
}
