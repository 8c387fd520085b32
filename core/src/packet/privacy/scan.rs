//! The scan for prompts, completions and raw payloads. It tells where they are, never what they say.

use super::rows::TOKEN_KEYS;
use super::text::is_space;
use super::workspace::{offset_in, span, spanned};
use super::{Cause, Workspace};
use crate::Reason;
use crate::json::{Kind, MAX_DEPTH, Place, PlainMember, Scanner, Sink, Str, Value};
use core::cell::Cell;
use core::fmt::Display;

/// Lists of words are written with spaces between them.
fn lists(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}

const TOTAL_LABELS: &str = "total_tokens metered_tokens";
const NATIVE_LABELS: &str = "native_tokens_prompt native_tokens_completion";

const PRIVATE_LABELS: &str = "input output request response";
const PRIVATE_PARTS: &str = "prompt_text completion_text input_text output_text message_content request_body \
    response_body raw_request raw_response raw_body request_payload response_payload";
const PRIVATE_WORDS: &str = "prompt prompts completion completions message messages content conversation \
    conversations chat transcript dialog dialogue body";

const USAGE_LOG_LABELS: &str = "id request_id requestid request_class class tag kind cache_hit cached \
    displacement holdout model model_name avoided_model served_model usage tokens_saved evidence_tier ts \
    timestamp time seq saved cost treated";
const PROVIDER_EXPORT_LABELS: &str = "id request_id requestid generation_id gen_id model model_name provider \
    provider_name object type index created created_at ts timestamp finish_reason native_finish_reason usage \
    cost total_cost";

const PAYLOAD_WORDS: &str = "prompt completion input output message messages content request_body \
    response_body raw_request raw_response raw_body";
const QUOTED_PAYLOAD_WORDS: &str = "body request response";
const BARE_PAYLOAD_WORDS: &str = "request_payload response_payload";

/// Which keys may hold text, an object or an array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Vocabulary {
    /// Any that is not private.
    Open,
    UsageLog,
    ProviderExport,
}

/// What may stand under a key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Allows {
    Nothing,
    NoText,
    Anything,
}

impl Vocabulary {
    fn allows(self, key: Str, workspace: &mut Workspace) -> Allows {
        let label = label(key, workspace);
        let counts_tokens = TOKEN_KEYS.contains(&label)
            || lists(TOTAL_LABELS, label)
            || (lists(NATIVE_LABELS, label) && self != Self::ProviderExport);
        let is_private = lists(PRIVATE_LABELS, label)
            || (label.contains('_') && PRIVATE_PARTS.split(' ').any(|part| label.contains(part)))
            || label.split('_').any(|word| lists(PRIVATE_WORDS, word));
        match self {
            _ if counts_tokens => Allows::Anything,
            _ if is_private => Allows::Nothing,
            Self::UsageLog if !lists(USAGE_LOG_LABELS, label) => Allows::NoText,
            Self::ProviderExport if !lists(PROVIDER_EXPORT_LABELS, label) => Allows::NoText,
            _ => Allows::Anything,
        }
    }
}

/// A key's runs of letters and digits, in lower case and joined by `_`.
fn label<'t>(key: Str, workspace: &'t mut Workspace) -> &'t str {
    let mut in_run = false;
    let marked = key.chars().filter_map(|character| {
        let ends_run = core::mem::replace(&mut in_run, character.is_alphanumeric());
        if in_run { Some(character) } else { ends_run.then_some('_') }
    });
    workspace.collect(marked.flat_map(char::to_lowercase)).trim_end_matches('_')
}

/// The most bytes of text that a message may be made from. Longer text is withheld unread.
const MAX_SCREENED_LEN: usize = 512;

/// Whether a message must withhold any text that stands under this key.
pub(super) fn withholds_all_under(key: Str) -> bool {
    let (mut scratch, ran_out) = ([0; MAX_SCREENED_LEN], Cell::new(false));
    Vocabulary::Open.allows(key, &mut Workspace::new(&mut scratch, &ran_out)) == Allows::Nothing
        || ran_out.get()
}

/// Passes the text on, or `None` if a message must withhold it.
pub(super) fn if_public<T>(text: impl Display, then: impl FnOnce(Option<&str>) -> T) -> T {
    let (mut scratch, ran_out) = ([0; MAX_SCREENED_LEN], Cell::new(false));
    let text = heapless::format!(MAX_SCREENED_LEN; "{text}").ok();
    let is_public = |text: &&str| {
        let lower_case = text.chars().flat_map(char::to_lowercase);
        !has_payload(Workspace::new(&mut scratch, &ran_out).collect(lower_case)) && !ran_out.get()
    };
    then(text.as_deref().filter(is_public))
}

fn is_private_text(text: Str, workspace: &mut Workspace) -> bool {
    text.spelling().iter().any(|byte| matches!(byte, b':' | b'=' | b'\\'))
        && has_payload(workspace.lower_cased(text))
}

/// Whether text in lower case has a piece of a request in it, such as `prompt: …` or `"messages":`.
fn has_payload(text: &str) -> bool {
    const QUOTES: [char; 2] = ['"', '\''];
    let is_word_character = |character: char| character.is_alphanumeric() || character == '_';
    text.split_inclusive([':', '=']).any(|piece| {
        let Some(before) = piece.strip_suffix([':', '=']) else { return false };
        let before = before.trim_end_matches(is_space);
        let (quoted, before) = before.strip_suffix(QUOTES).map_or((false, before), |inside| (true, inside));
        let lead = before.trim_end_matches(is_word_character);
        let word = before.strip_prefix(lead).unwrap_or_default();
        if quoted {
            piece.ends_with(':')
                && lead.ends_with(QUOTES)
                && (lists(PAYLOAD_WORDS, word) || lists(QUOTED_PAYLOAD_WORDS, word))
        } else {
            lists(PAYLOAD_WORDS, word) || lists(BARE_PAYLOAD_WORDS, word)
        }
    })
}

/// A key as it is spelled, and what may stand under it.
type Judged<'a> = (&'a [u8], Allows);
const SETS: usize = 32;

/// A scan of the values of one file.
pub(super) struct Scan<'a> {
    file: &'a [u8],
    vocabulary: Vocabulary,
    /// Keys that were judged lately. A log has the same few in every record.
    recent: [[Option<Judged<'a>>; 4]; SETS],
}

impl<'a> Scan<'a> {
    pub const fn new(file: &'a [u8], vocabulary: Vocabulary) -> Self {
        Self { file, vocabulary, recent: [[None; 4]; SETS] }
    }

    /// Scans a value that lies `level` levels below the root. What a repeated key hides is scanned too.
    pub fn value(&mut self, value: Value<'a>, level: u8, workspace: &mut Workspace) -> Result<(), Cause> {
        let mut walk = Walk { scan: self, workspace, text: value.text(), level, passed: 0, found: None };
        let scanned = Scanner::new().scan(value.text(), &mut walk);
        walk.found.map_or(scanned.map_err(Cause::from), Err)
    }

    fn allows(&mut self, key: &'a [u8], workspace: &mut Workspace) -> Allows {
        let hash = key.len() + 7 * usize::from(key.first().copied().unwrap_or(0));
        let Some(set) = self.recent.get_mut(hash % SETS) else { return Allows::Nothing };
        if let Some((_, allows)) = set.iter().flatten().find(|(recent, _)| *recent == key) {
            return *allows;
        }
        let allows = self.vocabulary.allows(Str::new(key), workspace);
        set.rotate_right(1);
        set[0] = Some((key, allows));
        allows
    }
}

/// Follows the scanner through one value.
struct Walk<'s, 'a, 'w> {
    scan: &'s mut Scan<'a>,
    workspace: &'s mut Workspace<'w>,
    text: &'a [u8],
    /// How far below the root the next value lies.
    level: u8,
    /// Where a value last began or ended.
    passed: usize,
    found: Option<Cause>,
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
        self.found.get_or_insert(Cause::new(problem).at(offset_in(self.scan.file, part)));
    }

    /// Judges a value by where it stands: its level, and its key if it has one.
    fn enter(&mut self, key: Option<&'a [u8]>, kind: Kind) {
        if self.level > MAX_DEPTH {
            self.report("a value lies too deep to be scanned", self.text);
        }
        let Some(key) = key.filter(|_| self.found.is_none()) else { return };
        match (self.scan.allows(key, self.workspace), kind) {
            (Allows::Nothing, _) => self.report("a key names private content", key),
            (Allows::NoText, Kind::String | Kind::Object | Kind::Array) => {
                self.report("a key that is not on the public list holds text, an object or an array", key);
            }
            _ => {}
        }
    }

    fn read_string(&mut self, string: Option<&[u8]>) {
        if let Some(string) = string.filter(|string| is_private_text(Str::new(string), self.workspace)) {
            self.report("a string looks like part of a prompt or a raw payload", string);
        }
    }
}

impl Sink for Walk<'_, '_, '_> {
    fn member(&mut self, PlainMember { key, kind, value }: PlainMember) {
        let ([start, end], [_, passed]) = (span(self.text, key), span(self.text, value));
        self.passed = passed as usize;
        self.enter(Some(spanned(self.text, [start + 1, end - 1])), kind);
        self.read_string(Value::new(value).as_str().map(Str::spelling));
    }

    fn begin(&mut self, kind: Kind, place: Place) {
        // Only punctuation and a key can stand between two values.
        let key = self.quoted_up_to(place);
        self.enter(key, kind);
        self.level += 1;
    }

    fn end(&mut self, _: Kind, place: Place) -> Result<(), Reason> {
        let string = self.quoted_up_to(place);
        self.read_string(string);
        self.level -= 1;
        Ok(())
    }
}
