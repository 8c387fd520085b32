//! Scanning a whole document, after which its values can be looked up.

use super::plain::PlainMember;
use super::sink::{Place, Sink};
use super::{Kind, Scanner, Value, number};
use crate::invariant::OrEmpty;
use crate::{Failure, Reason};

/// Checks the grammar and the depth of `document`, and returns its root. No number is converted.
pub fn parse(document: &[u8]) -> Result<Value<'_>, Failure> {
    let mut scanner = Scanner::new();
    scanner.update(document)?;
    scanner.finish()?;
    Ok(root(document))
}

/// As [`parse`], and refuses what has no canonical form: a float that overflows, or an integer of more than
/// [`MAX_INTEGER_DIGITS`](super::MAX_INTEGER_DIGITS) digits. KRY documents are read this way.
pub fn parse_convertible(document: &[u8]) -> Result<Value<'_>, Failure> {
    let (mut scanner, mut sink) = (Scanner::new(), NumberCheck { document, start: 0 });
    scanner.scan(document, &mut sink)?;
    scanner.scan_end(&mut sink)?;
    Ok(root(document))
}

/// [`parse_convertible`], and then [`Value::pick`] on its root. An object of short scalars is read only once.
pub(crate) fn parse_picking<'a, const N: usize>(
    document: &'a [u8],
    keys: [&str; N],
) -> Result<(Value<'a>, [Option<Value<'a>>; N]), Failure> {
    let (mut scanner, numbers) = (Scanner::new(), NumberCheck { document, start: 0 });
    let mut sink = Picker { numbers, keys, values: [None; N], saw_all: true };
    scanner.scan(document, &mut sink)?;
    scanner.scan_end(&mut sink)?;
    let root = root(document);
    Ok((root, if sink.saw_all { sink.values } else { root.pick(keys) }))
}

fn root(document: &[u8]) -> Value<'_> {
    Value::new(crate::saved::trim(document))
}

/// The sink that refuses a number out of range.
struct NumberCheck<'a> {
    document: &'a [u8],
    start: usize,
}

impl Sink for NumberCheck<'_> {
    fn member(&mut self, _: PlainMember) {}

    fn begin(&mut self, _: Kind, place: Place) {
        self.start = place.offset as usize;
    }

    fn end(&mut self, kind: Kind, place: Place) -> Result<(), Reason> {
        number::check_range(kind, self.document.get(self.start..place.offset as usize).or_empty())
    }
}

/// The sink that also keeps the wanted members, as long as the scanner gives each member whole.
struct Picker<'a, 'k, const N: usize> {
    numbers: NumberCheck<'a>,
    keys: [&'k str; N],
    values: [Option<Value<'a>>; N],
    saw_all: bool,
}

impl<const N: usize> Sink for Picker<'_, '_, N> {
    #[inline]
    fn member(&mut self, PlainMember { key, value, .. }: PlainMember) {
        let (key, document) = (key.get(1..key.len() - 1).or_empty(), self.numbers.document);
        if let Some((_, slot)) =
            self.keys.iter().zip(&mut self.values).find(|(wanted, _)| wanted.as_bytes() == key)
        {
            let start = crate::saved::offset_in(document, value);
            *slot = document.get(start..start + value.len()).map(Value::new);
        }
    }

    fn begin(&mut self, kind: Kind, place: Place) {
        self.saw_all &= place.depth == 0;
        self.numbers.begin(kind, place);
    }

    fn end(&mut self, kind: Kind, place: Place) -> Result<(), Reason> {
        self.numbers.end(kind, place)
    }
}
