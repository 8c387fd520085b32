//! The scanner, which defines the grammar: only it refuses bad syntax. It keeps no input, and can stop and resume at any byte.

use super::runs::{digits_len, plain_text_len};
use super::sink::{Place, Sink};
use super::string::short_escape;
use super::{Kind, plain};
use crate::invariant::OrEmpty;
use crate::{Failure, Reason, saved};

/// The most arrays and objects that may be open at once: one bit each, so the nesting stack is a `u64`.
pub const MAX_DEPTH: u8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Start,
    /// In a mark that a file may start with, which its first byte identifies.
    FileMark {
        first: u8,
        seen: u8,
    },
    Value,
    ValueOrClose,
    Key,
    KeyOrClose,
    Colon,
    AfterValue,
    String,
    Escape,
    UnicodeEscape {
        digits: u8,
        unit: u16,
    },
    Utf8 {
        bytes: [u8; 4],
        len: u8,
    },
    Number(NumberPart),
    Literal {
        first: u8,
        seen: u8,
    },
}

/// The last thing read in a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum NumberPart {
    Nothing,
    Minus,
    Zero,
    Integer,
    Point,
    Fraction,
    E,
    ExponentSign,
    Exponent,
}

/// Checks JSON that arrives in pieces against the grammar and [`MAX_DEPTH`].
///
/// A leading UTF-8 byte-order mark is ignored. Numbers are not converted, so their range is not checked.
#[derive(Clone, Debug)]
pub struct Scanner {
    state: State,
    in_key: bool,
    depth: u8,
    /// One bit for each open container, the innermost lowest: set for an object.
    objects: u64,
    /// Bytes read before the current chunk.
    offset: u64,
    number_start: u64,
    fault: Option<(Reason, u64)>,
}

impl Default for Scanner {
    fn default() -> Self {
        Self::new()
    }
}

/// A chunk and the position in it.
struct Input<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Input<'a> {
    #[inline(always)]
    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    #[inline]
    fn skip_whitespace(&mut self) -> Option<u8> {
        loop {
            match self.peek()? {
                byte @ b'!'.. => return Some(byte),
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline]
    fn unread(&self) -> &'a [u8] {
        self.bytes.get(self.at..).or_empty()
    }

    #[inline]
    fn since(&self, start: usize) -> &'a [u8] {
        self.bytes.get(start..self.at).or_empty()
    }
}

/// Why scanning stopped.
enum Halt {
    EndOfChunk,
    Syntax(Reason),
    /// The place is the start of the number.
    Number(Reason),
    /// The place is the start of the input.
    Mark(Reason),
}

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::Syntax(reason)
    }
}

type Step = Result<(), Halt>;

impl Scanner {
    /// A scanner at the start of a document.
    pub const fn new() -> Self {
        Self {
            state: State::Start,
            in_key: false,
            depth: 0,
            objects: 0,
            offset: 0,
            number_start: 0,
            fault: None,
        }
    }

    /// Reads the next piece. An error sticks: every later call returns it again.
    pub fn update(&mut self, chunk: &[u8]) -> Result<(), Failure> {
        self.scan(chunk, &mut ())
    }

    /// Checks that the pieces so far are exactly one JSON value.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.scan_end(&mut ())
    }

    /// Bytes read so far.
    pub(crate) const fn offset(&self) -> u64 {
        self.offset
    }

    pub(crate) fn scan(&mut self, chunk: &[u8], sink: &mut impl Sink) -> Result<(), Failure> {
        if crate::FAVOURS_SPEED {
            self.scan_into(chunk, sink)
        } else {
            self.scan_into(chunk, &mut (sink as &mut dyn Sink))
        }
    }

    fn scan_into(&mut self, chunk: &[u8], sink: &mut impl Sink) -> Result<(), Failure> {
        if self.fault.is_none() {
            let mut input = Input { bytes: chunk, at: 0 };
            let halt = loop {
                if let Err(halt) = self.step(&mut input, sink) {
                    break halt;
                }
            };
            self.offset += input.at as u64;
            self.fault = match halt {
                Halt::EndOfChunk => None,
                Halt::Syntax(reason) => Some((reason, self.offset)),
                Halt::Number(reason) => Some((reason, self.number_start)),
                Halt::Mark(reason) => Some((reason, 0)),
            };
        }
        self.fault.map_or(Ok(()), |(reason, offset)| Err(Failure::new(reason).at(offset)))
    }

    pub(crate) fn scan_end(&mut self, sink: &mut impl Sink) -> Result<(), Failure> {
        let end = self.offset;
        // A number at the root has nothing after it to end it.
        let is_bare_number = self.depth == 0 && matches!(self.state, State::Number(_));
        self.scan(if is_bare_number { b" " } else { b"" }, sink)?;
        match (self.state, self.depth) {
            (State::AfterValue, 0) => Ok(()),
            (State::Start | State::Value, 0) => Err(Reason::EmptyInput.into()),
            (State::FileMark { .. }, _) => Err(Failure::new(Reason::ExpectedValue).at(0)),
            _ => Err(Failure::new(Reason::UnexpectedEnd).at(end)),
        }
    }

    /// Reads up to one member or element. The states stand in the order in which a member goes through
    /// them, so that the usual path falls from each into the next without a jump table.
    #[inline(always)]
    fn step(&mut self, input: &mut Input, sink: &mut impl Sink) -> Step {
        match self.state {
            State::Key | State::KeyOrClose => self.key(input, sink)?,
            State::Value | State::ValueOrClose | State::Colon | State::AfterValue => {}
            State::String => self.string(input, input.at, sink)?,
            State::Number(part) => self.number(part, input, sink)?,
            _ => return self.byte_by_byte(input, sink),
        }
        if matches!(self.state, State::Colon) {
            if input.skip_whitespace().ok_or(Halt::EndOfChunk)? != b':' {
                return Err(Reason::ExpectedColon.into());
            }
            input.at += 1;
            self.state = State::Value;
        }
        if matches!(self.state, State::Value | State::ValueOrClose) {
            self.value(input, sink)?;
        }
        if matches!(self.state, State::AfterValue) {
            self.after_value(input, sink)?;
        }
        Ok(())
    }

    #[inline]
    fn place(&self, input: &Input) -> Place {
        Place { depth: self.depth, offset: self.offset + input.at as u64 }
    }

    /// Reads members for as long as they are plain.
    #[inline(never)]
    fn plain_members(&mut self, input: &mut Input, sink: &mut impl Sink) {
        let mut unread = input.unread();
        while let Some((member, rest)) = plain::member(unread) {
            sink.member(member);
            let [b',', rest @ ..] = rest else {
                (self.state, unread) = (State::AfterValue, rest);
                break;
            };
            (self.state, unread) = (State::Key, rest);
        }
        input.at = input.bytes.len() - unread.len();
    }

    #[inline(always)]
    fn key<S: Sink>(&mut self, input: &mut Input, sink: &mut S) -> Step {
        if crate::FAVOURS_SPEED && self.depth >= S::whole_members_from() {
            self.plain_members(input, sink);
            if matches!(self.state, State::AfterValue) {
                return Ok(());
            }
        }
        match input.skip_whitespace().ok_or(Halt::EndOfChunk)? {
            b'"' => {
                sink.begin_key();
                self.in_key = true;
                input.at += 1;
                self.string(input, input.at - 1, sink)
            }
            b'}' if matches!(self.state, State::KeyOrClose) => self.close(Kind::Object, input, sink),
            _ => Err(Reason::ExpectedKey.into()),
        }
    }

    #[inline(always)]
    fn value(&mut self, input: &mut Input, sink: &mut impl Sink) -> Step {
        let first = input.skip_whitespace().ok_or(Halt::EndOfChunk)?;
        let place = self.place(input);
        match first {
            b'"' => {
                sink.begin(Kind::String, place);
                self.in_key = false;
                input.at += 1;
                self.string(input, input.at - 1, sink)
            }
            b'-' | b'0'..=b'9' => {
                sink.begin(Kind::Integer, place);
                self.number_start = place.offset;
                self.number(NumberPart::Nothing, input, sink)
            }
            b't' | b'f' | b'n' => {
                sink.begin(literal(first).1, place);
                self.literal(first, 0, input, sink)
            }
            b'{' => match sink.whole_object(input.unread(), place) {
                Some(len) => {
                    (input.at, self.state) = (input.at + len, State::AfterValue);
                    Ok(())
                }
                None => self.open(Kind::Object, input, sink),
            },
            b'[' => self.open(Kind::Array, input, sink),
            b']' if matches!(self.state, State::ValueOrClose) => self.close(Kind::Array, input, sink),
            _ => Err(Reason::ExpectedValue.into()),
        }
    }

    #[inline(always)]
    fn after_value(&mut self, input: &mut Input, sink: &mut impl Sink) -> Step {
        let byte = input.skip_whitespace().ok_or(Halt::EndOfChunk)?;
        if self.depth == 0 {
            return Err(Reason::TrailingData.into());
        }
        self.state = match (byte, self.objects & 1 == 1) {
            (b',', true) => State::Key,
            (b',', false) => {
                sink.text(b",");
                State::Value
            }
            (b'}', true) => return self.close(Kind::Object, input, sink),
            (b']', false) => return self.close(Kind::Array, input, sink),
            _ => return Err(Reason::ExpectedComma.into()),
        };
        input.at += 1;
        Ok(())
    }

    #[inline]
    fn open(&mut self, kind: Kind, input: &mut Input, sink: &mut impl Sink) -> Step {
        if self.depth == MAX_DEPTH {
            return Err(Reason::TooDeep.into());
        }
        sink.begin(kind, self.place(input));
        input.at += 1;
        self.depth += 1;
        self.objects = self.objects << 1 | u64::from(kind == Kind::Object);
        if kind == Kind::Object {
            self.state = State::KeyOrClose;
        } else {
            sink.text(b"[");
            self.state = State::ValueOrClose;
        }
        Ok(())
    }

    #[inline]
    fn close(&mut self, kind: Kind, input: &mut Input, sink: &mut impl Sink) -> Step {
        input.at += 1;
        self.depth -= 1;
        self.objects >>= 1;
        if kind == Kind::Array {
            sink.text(b"]");
        }
        self.end_value(kind, input, sink)
    }

    #[inline]
    fn end_value(&mut self, kind: Kind, input: &Input, sink: &mut impl Sink) -> Step {
        self.state = State::AfterValue;
        sink.end(kind, self.place(input)).map_err(Halt::Number)
    }

    /// Reads the plain part of a string, which goes to the sink from `start`.
    // Inlined only where `FAVOURS_SPEED` holds, which an attribute cannot test.
    #[cfg_attr(not(any(target_os = "none", kry_small)), inline(always))]
    fn string(&mut self, input: &mut Input, start: usize, sink: &mut impl Sink) -> Step {
        input.at += plain_text_len(input.unread());
        if input.peek() == Some(b'"') {
            input.at += 1;
            sink.text(input.since(start));
            if !self.in_key {
                return self.end_value(Kind::String, input, sink);
            }
            sink.end_key();
            self.state = State::Colon;
            return Ok(());
        }
        sink.text(input.since(start));
        self.state = State::String;
        self.state = match input.peek().ok_or(Halt::EndOfChunk)? {
            ..b' ' => return Err(Reason::ControlCharacter.into()),
            b'\\' => {
                input.at += 1;
                State::Escape
            }
            _ => State::Utf8 { bytes: [0; 4], len: 0 },
        };
        Ok(())
    }

    // Inlined only where `FAVOURS_SPEED` holds, which an attribute cannot test.
    #[cfg_attr(not(any(target_os = "none", kry_small)), inline(always))]
    fn number(&mut self, mut part: NumberPart, input: &mut Input, sink: &mut impl Sink) -> Step {
        use NumberPart::{E, Exponent, ExponentSign, Fraction, Integer, Minus, Nothing, Point, Zero};
        let start = input.at;
        let kind = loop {
            if matches!(part, Integer | Fraction | Exponent) {
                input.at += digits_len(input.unread());
            }
            let Some(byte) = input.peek() else {
                sink.text(input.since(start));
                self.state = State::Number(part);
                return Err(Halt::EndOfChunk);
            };
            part = match (part, byte) {
                (Nothing, b'-') => Minus,
                (Nothing | Minus, b'0') => Zero,
                (Nothing | Minus, b'1'..=b'9') => Integer,
                (Zero | Integer, b'.') => Point,
                (Point, b'0'..=b'9') => Fraction,
                (Zero | Integer | Fraction, b'e' | b'E') => E,
                (E, b'+' | b'-') => ExponentSign,
                (E | ExponentSign, b'0'..=b'9') => Exponent,
                (Zero, b'0'..=b'9') => return Err(Reason::BadNumber.into()),
                (Zero | Integer, _) => break Kind::Integer,
                (Fraction | Exponent, _) => break Kind::Float,
                _ => return Err(Reason::BadNumber.into()),
            };
            input.at += 1;
        };
        sink.text(input.since(start));
        self.end_value(kind, input, sink)
    }

    #[inline]
    fn literal(&mut self, first: u8, seen: u8, input: &mut Input, sink: &mut impl Sink) -> Step {
        let (word, kind) = literal(first);
        for (seen, &expected) in (0..).zip(word).skip(seen.into()) {
            match input.peek() {
                Some(byte) if byte == expected => input.at += 1,
                Some(_) => return Err(Reason::ExpectedValue.into()),
                None => {
                    self.state = State::Literal { first, seen };
                    return Err(Halt::EndOfChunk);
                }
            }
        }
        sink.text(word);
        self.end_value(kind, input, sink)
    }

    /// The rare states.
    #[inline]
    fn byte_by_byte(&mut self, input: &mut Input, sink: &mut impl Sink) -> Step {
        let byte = input.peek().ok_or(Halt::EndOfChunk)?;
        let mut completed = |code_point: u32| {
            sink.character(code_point);
            State::String
        };
        self.state = match (self.state, byte) {
            (State::Literal { first, seen }, _) => return self.literal(first, seen, input, sink),
            (State::Start, _) if file_mark(byte).is_some() => State::FileMark { first: byte, seen: 1 },
            (State::Start, _) => {
                self.state = State::Value;
                return Ok(());
            }
            (State::FileMark { first, seen }, _) => {
                let mark = file_mark(first).or_empty();
                match mark.get(seen.into()..).or_empty() {
                    [last] if *last == byte => {
                        saved::refuse_compressed(mark).map(|()| State::Value).map_err(Halt::Mark)?
                    }
                    [next, ..] if *next == byte => State::FileMark { first, seen: seen + 1 },
                    _ => return Err(Halt::Mark(Reason::ExpectedValue)),
                }
            }
            (State::Escape, b'u') => State::UnicodeEscape { digits: 0, unit: 0 },
            (State::Escape, _) => completed(short_escape(byte).ok_or(Reason::BadEscape)?.into()),
            (State::UnicodeEscape { digits, unit }, _) => {
                let unit = unit << 4 | char::from(byte).to_digit(16).ok_or(Reason::BadEscape)? as u16;
                match digits {
                    3 => completed(unit.into()),
                    _ => State::UnicodeEscape { digits: digits + 1, unit },
                }
            }
            (State::Utf8 { mut bytes, len }, _) => {
                *bytes.get_mut(usize::from(len)).ok_or(Reason::BadUtf8)? = byte;
                match str::from_utf8(bytes.get(..=usize::from(len)).or_empty()) {
                    Ok(text) => completed(text.chars().next().map_or(0, u32::from)),
                    Err(error) if error.error_len().is_none() => State::Utf8 { bytes, len: len + 1 },
                    Err(_) => return Err(Reason::BadUtf8.into()),
                }
            }
            _ => return Err(Reason::ExpectedValue.into()),
        };
        input.at += 1;
        Ok(())
    }
}

/// The byte-order mark, or the start of a compressed file, if that begins with `first`.
fn file_mark(first: u8) -> Option<&'static [u8]> {
    [saved::BYTE_ORDER_MARK, saved::GZIP_START, saved::ZIP_START]
        .into_iter()
        .find(|mark| mark.first() == Some(&first))
}

#[inline]
const fn literal(first: u8) -> (&'static [u8], Kind) {
    match first {
        b't' => (b"true", Kind::Bool),
        b'f' => (b"false", Kind::Bool),
        _ => (b"null", Kind::Null),
    }
}
