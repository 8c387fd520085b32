//! Text and numbers as Python trims, reads and compares them, and the rules on placeholders.

use super::Workspace;
use crate::json::{Kind, Str, Value};
use core::fmt::{self, Display, Write};
use sha2::{Digest as _, Sha256};

/// Python counts the four separator controls as whitespace too.
pub(super) const fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\x1C'..='\x1F')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// A string value, trimmed.
pub(super) fn trimmed<'t>(value: Value<'t>, workspace: &'t mut Workspace) -> Option<&'t str> {
    value.as_str().map(|text| trim(workspace.unescaped(text)))
}

/// A string value, trimmed and in lower case.
pub(super) fn folded<'t>(value: Value<'t>, workspace: &'t mut Workspace) -> Option<&'t str> {
    value.as_str().map(|text| trim(workspace.lower_cased(text)))
}

/// A string value, trimmed and with each run of whitespace as one space. Any other value gives nothing.
pub(super) fn collapsed(value: Value<'_>) -> impl Iterator<Item = char> {
    let mut after_space = false;
    let characters =
        value.as_str().into_iter().flat_map(Str::chars).skip_while(|&character| is_space(character));
    characters.flat_map(move |character| {
        let follows_space = core::mem::replace(&mut after_space, is_space(character));
        follows_space.then_some(' ').into_iter().chain([character]).filter(move |_| !is_space(character))
    })
}

/// Passes a string that is not blank and has no `todo` in it, and gives it folded.
pub(super) fn filled<'t>(value: Value<'t>, workspace: &'t mut Workspace) -> Result<&'t str, &'static str> {
    match folded(value, workspace) {
        None => Err("is not text"),
        Some("") => Err("is blank"),
        Some(text) if text.contains("todo") => Err("contains the letters of TODO"),
        Some(text) => Ok(text),
    }
}

/// Passes filled text that names something.
pub(super) fn concrete(value: Value, workspace: &mut Workspace) -> Result<(), &'static str> {
    const GENERIC: [&str; 8] =
        ["n/a", "na", "none", "unknown", "tbd", "to be determined", "not applicable", "unspecified"];
    match filled(value, workspace)? {
        text if text.contains(|character| character < ' ') => Err("holds a control character"),
        text if text.contains(" / ") => Err("is a copied list of options"),
        text if GENERIC.contains(&text.trim_matches(['.', ':'])) => Err("is a generic placeholder"),
        _ => Ok(()),
    }
}

/// A finite number, written as one or as a string that Python's `float` reads.
pub(super) fn numeric(value: Value, workspace: &mut Workspace) -> Option<f64> {
    let Some(text) = value.as_str() else { return value.as_f64() };
    let is_digit = |character: char| character.is_ascii_digit();
    let written = trim(workspace.unescaped(text));
    let mut pairs = written.split('_').zip(written.split('_').skip(1));
    if !pairs.all(|(before, after)| before.ends_with(is_digit) && after.starts_with(is_digit)) {
        return None;
    }
    let digits = trim(workspace.collect(text.chars().filter(|&character| character != '_')));
    digits.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether two values are numbers of exactly the same value: `2` equals `2.0`, beyond 2^53 too.
pub(super) fn same_number(left: Value, right: Value) -> bool {
    match (left.kind(), right.kind()) {
        (Kind::Integer, Kind::Integer) => {
            left.text() == right.text() || left.as_u64().is_some_and(|it| right.as_u64() == Some(it))
        }
        (Kind::Integer | Kind::Float, Kind::Float) => {
            right.as_f64().is_some_and(|float| equals_float(left, float))
        }
        (Kind::Float, Kind::Integer) => left.as_f64().is_some_and(|float| equals_float(right, float)),
        _ => false,
    }
}

/// Whether a value is a number of exactly this value.
pub(super) fn equals_float(value: Value, float: f64) -> bool {
    value.as_f64() == Some(float)
        && (value.kind() == Kind::Float
            || float == 0.0
            || prints_as(format_args!("{float:.0}"), value.text()))
}

/// Whether a value is a number of exactly this value.
pub(super) fn equals_integer(value: Value, integer: i128) -> bool {
    match value.kind() {
        Kind::Integer => prints_as(integer, value.text()) || (integer == 0 && value.as_u64() == Some(0)),
        _ => value.as_f64() == Some(integer as f64) && integer as f64 as i128 == integer,
    }
}

pub(super) fn prints_as(item: impl Display, text: &[u8]) -> bool {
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

/// Prints by calling a function.
pub(super) struct Printed<F: Fn(&mut fmt::Formatter) -> fmt::Result>(pub F);

impl<F: Fn(&mut fmt::Formatter) -> fmt::Result> Display for Printed<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0)(f)
    }
}

/// Prints a value, or a word in its place.
pub(super) fn printed_or(value: Option<impl Display>, word: &str) -> impl Display {
    Printed(move |f| match &value {
        Some(value) => value.fmt(f),
        None => f.write_str(word),
    })
}

/// A value as it is written.
pub(super) fn spelling(value: Value<'_>) -> &str {
    str::from_utf8(value.text()).unwrap_or_default()
}

/// A SHA-256 digest, which prints in lower-case hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Digest(pub [u8; 32]);

impl Digest {
    pub fn of<'p>(pieces: impl IntoIterator<Item = &'p [u8]>) -> Self {
        Self(pieces.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize().into())
    }

    pub fn is_hex(&self, hex: &str) -> bool {
        prints_as(self, hex.as_bytes())
    }

    /// Whether a value is this digest, as a string.
    pub fn is(&self, value: Value) -> bool {
        heapless::format!(64; "{self}").is_ok_and(|hex| value.is_str(&hex))
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = [0; 64];
        hex::encode_to_slice(self.0, &mut digits).map_err(|_| fmt::Error)?;
        f.write_str(str::from_utf8(&digits).map_err(|_| fmt::Error)?)
    }
}
