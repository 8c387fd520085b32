//! Dates as Python's `datetime.fromisoformat` reads them, and collection windows.
//!
//! `jiff-core` knows the calendar. `jiff` itself takes other spellings than the format does, and does not build
//! for a Cortex-M0, so the fields are cut here.

use super::{number::numeric, text::Scratch};
use crate::json::Value;
use jiff_core::civil::{self, ISOWeekDate, Weekday};

/// Two instants that differ by no more than this many seconds are the same.
const SAME_INSTANT: f64 = 1e-6;
const MICROSECONDS: i64 = 1_000_000;
const FRACTION_DIGITS: usize = 6;
const DAY: i64 = 86_400 * MICROSECONDS;

pub fn same_instant(left: f64, right: f64) -> bool {
    (left - right).abs() <= SAME_INSTANT
}

#[derive(Clone, Copy, Debug)]
pub struct Date {
    /// The day as it is written, whatever the offset.
    pub day: civil::Date,
    /// Microseconds since 1970.
    pub instant: i64,
}

impl Date {
    pub fn read(value: Value, scratch: &mut Scratch) -> Option<Self> {
        let mut text = Cursor(scratch.trimmed(value)?);
        let day = text.day()?;
        let mut instant = i64::from(day.to_unix_epoch_day().day()) * DAY;
        let mut rest = text.0.chars();
        // Any one character separates the day from the time, except that a `Z` stands for midnight.
        if !text.skip("Z") && rest.next().is_some() {
            text.0 = rest.as_str();
            instant += text.clock()? - text.offset()?;
        }
        text.0.is_empty().then_some(Self { day, instant })
    }

    pub fn seconds(self) -> f64 {
        self.instant as f64 / MICROSECONDS as f64
    }

    pub const fn is_later_than(self, seconds: i64) -> bool {
        self.instant > seconds.saturating_mul(MICROSECONDS)
    }
}

/// What is left of a date's text.
struct Cursor<'t>(&'t str);

impl Cursor<'_> {
    /// Moves past `mark`, if that comes next.
    fn skip(&mut self, mark: &str) -> bool {
        self.0.strip_prefix(mark).inspect(|rest| self.0 = rest).is_some()
    }

    fn digits<T: core::str::FromStr>(&mut self, len: usize) -> Option<T> {
        let (digits, rest) = self.0.split_at_checked(len)?;
        digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| self.0 = rest)?;
        digits.parse().ok()
    }

    /// A separator and digits, or nothing at all.
    fn field<T: core::str::FromStr>(&mut self, separator: &str, len: usize) -> Option<T> {
        let mut ahead = Cursor(self.0.strip_prefix(separator)?);
        ahead.digits(len).inspect(|_| self.0 = ahead.0)
    }

    /// `2026-06-09`, `2026-W24-2` or `2026-W24`, with all of its hyphens or with none.
    fn day(&mut self) -> Option<civil::Date> {
        let year = self.digits(4).filter(|&year| year > 0)?;
        let hyphen = if self.skip("-") { "-" } else { "" };
        if self.skip("W") {
            let (week, weekday) = (self.digits(2)?, self.field(hyphen, 1).unwrap_or(1));
            let weekday = Weekday::from_monday_one_offset(weekday).ok()?;
            return ISOWeekDate::new(year, week, weekday).ok().map(ISOWeekDate::to_date);
        }
        civil::Date::new(year, self.digits(2)?, self.field(hyphen, 2)?).ok()
    }

    /// `HH[:MM[:SS]][.fraction]`, with all of its colons or with none.
    fn clock_fields(&mut self) -> Option<[i64; 4]> {
        let hour = self.digits(2)?;
        let colon = if self.0.starts_with(':') { ":" } else { "" };
        let minute = self.field(colon, 2);
        let second = minute.and_then(|_| self.field(colon, 2));
        let mut microsecond = 0;
        // Python takes a fraction as one of a second, even after the hour or the minute.
        if self.skip(".") || self.skip(",") {
            let rest = self.0.trim_start_matches(|character: char| character.is_ascii_digit());
            let kept = (self.0.len() - rest.len()).min(FRACTION_DIGITS);
            microsecond = self.digits::<i64>(kept)? * 10_i64.pow((FRACTION_DIGITS - kept) as u32);
            self.0 = rest;
        }
        Some([hour, minute.unwrap_or(0), second.unwrap_or(0), microsecond])
    }

    /// Microseconds since midnight.
    fn clock(&mut self) -> Option<i64> {
        let fraction = self.0.split_once(['.', ',']).map(|(_, rest)| rest);
        let fields @ [hour, minute, second, _] = self.clock_fields()?;
        // A space may stand before the offset, as Git and Ruby print it, though not after a short fraction.
        if fraction
            .and_then(|it| it.strip_suffix(self.0))
            .is_none_or(|digits| digits.len() >= FRACTION_DIGITS)
        {
            self.skip(" ");
        }
        (hour < 24 && minute < 60 && second < 60).then(|| microseconds(fields))
    }

    /// Microseconds ahead of UTC.
    fn offset(&mut self) -> Option<i64> {
        if self.0.is_empty() || self.skip("Z") {
            return Some(0);
        }
        let sign = if self.skip("-") { -1 } else { self.skip("+").then_some(1)? };
        Some(sign * self.clock_fields().map(microseconds).filter(|&offset| offset < DAY)?)
    }
}

const fn microseconds([hour, minute, second, microsecond]: [i64; 4]) -> i64 {
    ((hour * 60 + minute) * 60 + second) * MICROSECONDS + microsecond
}

/// The bounds of a `collection_window`, in seconds since 1970.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub since: f64,
    pub until: f64,
}

impl Window {
    /// An object with two bounds, in either order.
    pub fn read(value: Value, scratch: &mut Scratch) -> Option<Self> {
        let [since, until] = value.pick(["since", "until"]).map(|bound| {
            let bound = bound?;
            numeric(bound, scratch).or_else(|| Date::read(bound, scratch).map(Date::seconds))
        });
        Some(Self { since: since?, until: until? })
    }

    pub fn are_same(left: Option<Self>, right: Option<Self>) -> bool {
        left.zip(right).is_some_and(|(left, right)| {
            same_instant(left.since, right.since) && same_instant(left.until, right.until)
        })
    }
}
