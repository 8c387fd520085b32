//! The walk through a file that looks for private text. It tells where that is, never what it says.

use super::rules::{Allows, Form, Vocabulary, is_private_text};
use crate::Reason;
use crate::invariant::OrEmpty;
use crate::json::{Kind, MAX_DEPTH, Place, PlainMember, Scanner, Sink, Str, Value};
use crate::packet::base::{Cause, Judgement, Span};
use crate::packet::python::Scratch;
use crate::saved::offset_in;

/// A key as it is spelled, and what may stand under it.
type Judged<'a> = (&'a [u8], Allows);
const SETS: usize = 32;

/// A scan of the values of one file.
pub struct Scan<'a> {
    file: &'a [u8],
    vocabulary: Vocabulary,
    knows_details: bool,
    /// Keys that were judged lately, since a log has the same few in every record. A key's hash picks one set of
    /// four, so keys that are made to collide cost a fresh judgement each and no more.
    recent: [[Option<Judged<'a>>; 4]; SETS],
}

impl<'a> Scan<'a> {
    pub const fn new(file: &'a [u8], vocabulary: Vocabulary, knows_details: bool) -> Self {
        Self { file, vocabulary, knows_details, recent: [[None; 4]; SETS] }
    }

    /// Scans a value that lies `level` levels below the root. What a repeated key hides is scanned too.
    pub fn value(&mut self, value: Value<'a>, level: u8, scratch: &mut Scratch) -> Judgement {
        let mut walk =
            Walk { scan: self, scratch, text: value.text(), level, passed: 0, held: None, found: None };
        let scanned = Scanner::new().scan(value.text(), &mut walk);
        walk.found.map_or(scanned.map_err(Cause::from), Err)
    }

    fn allows(&mut self, key: &'a [u8], scratch: &mut Scratch) -> Allows {
        let hash = key.len() + 7 * usize::from(key.first().copied().unwrap_or(0));
        let Some(set) = self.recent.get_mut(hash % SETS) else { return Allows::Nothing };
        if let Some((_, allows)) = set.iter().flatten().find(|(recent, _)| *recent == key) {
            return *allows;
        }
        let allows = self.vocabulary.allows(Str::new(key), self.knows_details, scratch);
        set.rotate_right(1);
        set[0] = Some((key, allows));
        allows
    }
}

/// Follows the scanner through one value.
struct Walk<'s, 'a, 'w> {
    scan: &'s mut Scan<'a>,
    scratch: &'s mut Scratch<'w>,
    text: &'a [u8],
    /// How far below the root the next value lies.
    level: u8,
    /// Where a value last began or ended.
    passed: usize,
    held: Option<Held>,
    found: Option<Cause>,
}

/// A value that must have a certain form. It is judged as a whole when it ends, and no key inside it is judged.
#[derive(Clone, Copy)]
struct Held {
    form: &'static Form,
    start: usize,
    level: u8,
}

impl<'a> Walk<'_, 'a, '_> {
    /// The text from the last event to this one, from its first quote to its last.
    fn quoted_up_to(&mut self, place: Place) -> Option<&'a [u8]> {
        let start = core::mem::replace(&mut self.passed, place.offset as usize);
        let between = self.text.get(start..self.passed)?;
        let is_quote = |&byte: &u8| byte == b'"';
        between.get(between.iter().position(is_quote)? + 1..between.iter().rposition(is_quote)?)
    }

    fn report(&mut self, problem: &'static str, part: &[u8]) {
        self.found.get_or_insert(Cause::new(problem).at(offset_in(self.scan.file, part) as u64));
    }

    /// Judges a value by where it stands: its level, and its key if it has one.
    fn enter(&mut self, key: Option<&'a [u8]>, kind: Kind, start: usize) {
        if self.held.is_some() {
            return;
        }
        if self.level > MAX_DEPTH {
            self.report("a value lies too deep to be scanned", self.text);
        }
        let Some(key) = key.filter(|_| self.found.is_none()) else { return };
        match (self.scan.allows(key, self.scratch), kind) {
            (Allows::Nothing, _) => self.report("a key names private content", key),
            (Allows::NoText, Kind::String | Kind::Object | Kind::Array) => {
                self.report("a key that is not on the public list holds text, an object or an array", key);
            }
            (Allows::Only(form), _) => self.held = Some(Held { form, start, level: self.level }),
            _ => {}
        }
    }

    /// Judges the value that has just ended, if it was held to a form.
    fn leave(&mut self) {
        let Some(Held { form, start, .. }) = self.held.take_if(|held| held.level == self.level) else {
            return;
        };
        let value = self.text.get(start..self.passed).or_empty();
        if !form.fits(Value::new(value)) {
            self.report("a detail of a call's usage holds more than its listed counts or words", value);
        }
    }

    fn read_string(&mut self, string: Option<&[u8]>) {
        if let Some(string) = string.filter(|string| is_private_text(Str::new(string), self.scratch)) {
            self.report("a string looks like part of a prompt or a raw payload", string);
        }
    }
}

impl Sink for Walk<'_, '_, '_> {
    fn member(&mut self, PlainMember { key, kind, value }: PlainMember) {
        // The scanner lends the key for this call only, and the cache needs it for as long as the file.
        let key = Value::new(Span::of(key, self.text).within(self.text));
        let Span { start, end } = Span::of(value, self.text);
        self.passed = end as usize;
        self.enter(key.as_str().map(Str::spelling), kind, start as usize);
        self.read_string(Value::new(value).as_str().map(Str::spelling));
        self.leave();
    }

    fn begin(&mut self, kind: Kind, place: Place) {
        // Only punctuation and a key can stand between two values.
        let key = self.quoted_up_to(place);
        self.enter(key, kind, self.passed);
        self.level += 1;
    }

    fn end(&mut self, _: Kind, place: Place) -> Result<(), Reason> {
        let string = self.quoted_up_to(place);
        self.read_string(string);
        self.level -= 1;
        self.leave();
        Ok(())
    }
}
