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
