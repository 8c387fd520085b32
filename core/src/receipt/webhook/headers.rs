//! The five headers that a delivery needs: among a request's headers, or in text that someone saved.

use crate::invariant::OrEmpty;
use crate::json::{self, Str};
use crate::{Failure, Reason, saved};

/// A header's name and its value.
pub type Header<'a> = (&'a [u8], &'a [u8]);

const NAMES: [&str; 5] = ["content-digest", "content-type", "webhook-id", "signature-input", "signature"];

/// The value found so far for each of [`NAMES`].
struct Found<V>([Option<V>; 5]);

impl<V: Copy> Found<V> {
    const NONE: Self = Self([None; 5]);

    /// Returns the name in lower case if this is one of the five. Proxies may add and repeat any other.
    fn add(&mut self, name: &[u8], value: V) -> Result<Option<&'static str>, Failure> {
        for (wanted, slot) in NAMES.iter().zip(&mut self.0) {
            if name.eq_ignore_ascii_case(wanted.as_bytes()) {
                let is_first = slot.replace(value).is_none();
                return if is_first {
                    Ok(Some(wanted))
                } else {
                    Err(Reason::RepeatedHeader.in_field(wanted))
                };
            }
        }
        Ok(None)
    }

    /// Converts each value in the order of [`NAMES`], and refuses a header that is missing.
    fn convert<T: Copy + Default>(
        self,
        mut convert: impl FnMut(&'static str, V) -> Result<T, Failure>,
    ) -> Result<[T; 5], Failure> {
        let mut all = [T::default(); 5];
        for ((name, value), slot) in NAMES.iter().zip(&self.0).zip(&mut all) {
            *slot = convert(name, value.ok_or(Reason::MissingHeader.in_field(name))?)?;
        }
        Ok(all)
    }
}

/// The values of the five headers, in the order of [`NAMES`].
pub(super) fn find<'h>(headers: impl IntoIterator<Item = Header<'h>>) -> Result<[&'h [u8]; 5], Failure> {
    let mut found = Found::NONE;
    for (name, value) in headers {
        found.add(name, value)?;
    }
    found.convert(|name, value| one_line(value, name).map(<[u8]>::trim_ascii))
}

/// A line break would let one value pose as the next line of the signed text.
pub(super) fn one_line<'v>(value: &'v [u8], name: &'static str) -> Result<&'v [u8], Failure> {
    if value.iter().any(|byte| matches!(byte, b'\r' | b'\n')) {
        return Err(Reason::LineBreak.in_field(name));
    }
    Ok(value)
}

/// The five headers that a delivery needs, from saved text. This verifies nothing.
///
/// The text is `Name: value` lines, the output of `curl -v`, or a JSON object of strings or arrays of strings. The
/// names and values are copied into `buffer`, end to end. It must be as long as the text.
pub fn split_headers<'b>(text: &[u8], buffer: &'b mut [u8]) -> Result<[Header<'b>; 5], Failure> {
    saved::refuse_compressed(text)?;
    let mut room = buffer.get_mut(..text.len()).ok_or(Failure::needs_workspace(text.len()))?;
    if saved::trim(text).starts_with(b"{") {
        in_json(text)?.convert(|name, value| {
            let name = append(name.as_bytes(), &mut room);
            let len = value.unescape(room)?.len();
            Ok((name, &*room.split_off_mut(..len).or_empty()))
        })
    } else {
        in_lines(text)?
            .convert(|name, value| Ok((append(name.as_bytes(), &mut room), append(value, &mut room))))
    }
}

/// Copies `bytes` to the start of `room`, and leaves the rest of it.
fn append<'b>(bytes: &[u8], room: &mut &'b mut [u8]) -> &'b [u8] {
    let copy = room.split_off_mut(..bytes.len()).or_empty();
    copy.iter_mut().zip(bytes).for_each(|(to, from)| *to = *from);
    copy
}

fn in_json(text: &[u8]) -> Result<Found<Str<'_>>, Failure> {
    let mut found = Found::NONE;
    for (name, values) in json::parse(text)?.members().into_iter().flatten() {
        let mut longest_name = [0; "signature-input".len()];
        let Ok(name) = name.unescape(&mut longest_name) else { continue };
        let only_value = values.elements().is_none().then_some(values);
        for value in values.elements().into_iter().flatten().chain(only_value) {
            let string = value.as_str();
            if let (Some(name), None) = (found.add(name.as_bytes(), string.unwrap_or(Str::new(b"")))?, string)
            {
                return Err(Reason::NotAString.in_field(name));
            }
        }
    }
    Ok(found)
}

/// What `curl -v` puts before each line of a request, among lines about the connection and the response.
const CURL_MARK: &[u8] = b"> ";

fn name_and_value(line: &[u8]) -> Option<Header<'_>> {
    let mut halves = line.splitn(2, |&byte| byte == b':').map(<[u8]>::trim_ascii);
    halves.next().zip(halves.next())
}

/// Whether a marked line comes before both the first of the five headers and the first empty line. A later one is
/// part of a request's body.
fn is_curl_trace<'t>(lines: impl Iterator<Item = &'t [u8]>) -> bool {
    let is_needed =
        |(name, _): Header<'_>| NAMES.iter().any(|needed| name.eq_ignore_ascii_case(needed.as_bytes()));
    let is_plain = |line: &[u8]| matches!(line, [] | [b'\r']) || name_and_value(line).is_some_and(is_needed);
    let lines = lines.skip_while(|line| line.trim_ascii().is_empty());
    lines.take_while(|line| !is_plain(line)).any(|line| line.starts_with(CURL_MARK))
}

/// Such as `POST /ckrets HTTP/1.1`.
fn is_request_line(line: &[u8]) -> bool {
    let mut words = line.trim_ascii().split(|&byte| byte == b' ');
    let is_method = words.next().is_some_and(|word| word.iter().all(u8::is_ascii_uppercase));
    is_method && words.next_back().is_some_and(|word| word.starts_with(b"HTTP/"))
}

fn in_lines(text: &[u8]) -> Result<Found<&[u8]>, Failure> {
    let lines = text.strip_prefix(saved::BYTE_ORDER_MARK).unwrap_or(text).split(|&byte| byte == b'\n');
    let is_curl = is_curl_trace(lines.clone());
    let (mut found, mut has_begun, mut latest) = (Found::NONE, false, None);
    for line in lines.filter_map(|line| if is_curl { line.strip_prefix(CURL_MARK) } else { Some(line) }) {
        match (line, name_and_value(line)) {
            // An empty line ends a request's headers. A body follows it, or in a trace perhaps another request.
            ([] | [b'\r'], _) if has_begun && !is_curl => break,
            ([] | [b'\r'], _) => has_begun = false,
            _ if line.trim_ascii().is_empty() => {}
            // A line that starts with white space continues the header before it.
            ([b' ' | b'\t', ..], _) if has_begun => {
                latest.map_or(Ok(()), |name| Err(Reason::LineBreak.in_field(name)))?
            }
            _ if is_curl && is_request_line(line) => (found, has_begun) = (Found::NONE, false),
            (_, Some((name, value))) => {
                // After a proxy or a redirect a trace holds several requests, and only the last one counts.
                if !has_begun {
                    found = Found::NONE;
                }
                (has_begun, latest) = (true, found.add(name, value)?);
            }
            _ if !has_begun && line.trim_ascii().starts_with(b"POST ") => {}
            _ => return Err(Failure::new(Reason::NotAHeader).at(saved::offset_in(text, line) as u64)),
        }
    }
    Ok(found)
}
