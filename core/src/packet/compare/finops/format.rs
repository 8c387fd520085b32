//! How the report prints its values.

use crate::json::{MAX_INTEGER_DIGITS, Value};
use crate::packet::base::{Printed, printed_or};
use crate::packet::python::collapsed;
use core::fmt::{self, Display, Write};

const UNAVAILABLE: &str = "unavailable";

pub(super) fn or_unavailable(value: Option<impl Display>) -> impl Display {
    printed_or(value, UNAVAILABLE)
}

/// A number with commas between its thousands.
pub(super) fn grouped(number: impl Display) -> impl Display {
    Printed(move |f| {
        let printed = heapless::format!(MAX_INTEGER_DIGITS; "{number}").map_err(|_| fmt::Error)?;
        let whole_len = printed.find('.').unwrap_or(printed.len());
        printed.char_indices().try_for_each(|(at, character)| {
            let ends_group = character.is_ascii_digit() && at + 1 < whole_len && (whole_len - at) % 3 == 1;
            write!(f, "{character}{}", if ends_group { "," } else { "" })
        })
    })
}

pub(super) fn dollars(amount: f64) -> impl Display {
    Printed(move |f| write!(f, "${}", grouped(format_args!("{amount:.4}"))))
}

pub(super) fn kry(amount: f64) -> impl Display {
    Printed(move |f| write!(f, "{} KRY", grouped(format_args!("{amount:.2}"))))
}

pub(super) fn percent(percentage: f64) -> impl Display {
    Printed(move |f| write!(f, "{}%", grouped(format_args!("{percentage:.2}"))))
}

pub(super) fn share(ratio: f64) -> impl Display {
    percent(ratio * 100.0)
}

/// Text on one line.
pub(super) fn cleaned(text: Value) -> impl Display {
    Printed(move |f| collapsed(text).try_for_each(|character| f.write_char(character)))
}

/// Who a piece of evidence is from, and how to find it.
pub(super) fn provenance([subject, source, reference, date]: [Value; 4]) -> impl Display {
    let is_unavailable = |text| collapsed(text).eq(UNAVAILABLE.chars());
    Printed(move |f| {
        if is_unavailable(subject) {
            cleaned(source).fmt(f)?;
        } else if is_unavailable(source) || collapsed(source).eq(collapsed(subject)) {
            cleaned(subject).fmt(f)?;
        } else {
            write!(f, "{} via {}", cleaned(subject), cleaned(source))?;
        }
        write!(f, "; reference {}; date {}", cleaned(reference), cleaned(date))
    })
}
