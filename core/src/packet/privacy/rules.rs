//! Which keys and which strings are private.

use crate::invariant::OrEmpty;
use crate::json::{Str, Value};
use crate::packet::base::TOKEN_KEYS;
use crate::packet::python::{Scratch, is_space};
use core::fmt::Display;

// A key's label is its runs of letters and digits, in lower case and joined by `_`.

/// Labels that only count tokens, besides [`TOKEN_KEYS`]. A provider's export may not have the native ones.
const TOTAL_LABELS: &[&str] = &words![total_tokens metered_tokens];
const NATIVE_LABELS: &[&str] = &words![native_tokens_prompt native_tokens_completion];

/// A label is private if it is one of these, contains one of the parts, or has one of the words.
const PRIVATE_LABELS: &[&str] = &words![input output request response];
const PRIVATE_PARTS: &[&str] = &words![prompt_text completion_text input_text output_text message_content
    request_body response_body raw_request raw_response raw_body request_payload response_payload];
const PRIVATE_WORDS: &[&str] = &words![prompt prompts completion completions message messages content
    conversation conversations chat transcript dialog dialogue body];

/// In these two files, no other label may hold text, an object or an array.
const USAGE_LOG_LABELS: &[&str] = &words![id request_id requestid request_class class tag kind cache_hit
    cached displacement holdout model model_name avoided_model served_model usage tokens_saved evidence_tier
    ts timestamp time seq saved cost treated];
const PROVIDER_EXPORT_LABELS: &[&str] = &words![id request_id requestid generation_id gen_id model model_name
    provider provider_name object type index created created_at ts timestamp finish_reason
    native_finish_reason usage cost total_cost];

/// What providers add to their token counts. Rules with `usage_details` hold each of these labels to its form.
const DETAILS: [(&str, Form); 3] = [
    ("input_tokens_details", Form::Counts(&words![cached_tokens cache_write_tokens])),
    ("prompt_tokens_details", Form::CountsOrNull(&words![cached_tokens cache_write_tokens audio_tokens])),
    ("output_tokens_details", Form::Counts(&words![reasoning_tokens])),
];
/// They know these too, but only in the usage log and the provider's export.
const MODIFIERS: [(&str, Form); 4] = [
    (
        "service_tier",
        Form::Word(
            &words![standard priority priority_on_demand batch flex flex_discount default auto fast ultrafast],
        ),
    ),
    ("speed", Form::Word(&words![standard fast])),
    ("inference_geo", Form::Word(&words![global us not_available])),
    ("context_window", Form::Word(&["0-200k", "200k-1M"])),
];
const CACHE_WRITES_LABEL: &str = "cache_creation";

/// Words that mark a payload in a string: in quotes (`"prompt":`) or bare (`prompt=`), then those of only one form.
const PAYLOAD_WORDS: &[&str] = &words![prompt completion input output message messages content request_body
    response_body raw_request raw_response raw_body];
const QUOTED_PAYLOAD_WORDS: &[&str] = &words![body request response];
const BARE_PAYLOAD_WORDS: &[&str] = &words![request_payload response_payload];

/// Which keys may hold text, an object or an array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vocabulary {
    /// Any that is not private.
    Open,
    UsageLog,
    ProviderExport,
}

/// What may stand under a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Allows {
    Nothing,
    NoText,
    /// A value of this form, to which no other rule applies.
    Only(&'static Form),
    Anything,
}

/// A kind of value that has no room for private text.
#[derive(PartialEq, Eq)]
pub enum Form {
    /// An object of counts under some of these keys.
    Counts(&'static [&'static str]),
    CountsOrNull(&'static [&'static str]),
    /// One of these strings, or null.
    Word(&'static [&'static str]),
}

impl Form {
    pub fn fits(&self, value: Value) -> bool {
        let has_counts = |keys: &[&str], may_be_null: bool| {
            let is_counter = |(key, count): (Str, Value)| {
                keys.iter().any(|name| key == *name) && (count.is_count() || (may_be_null && count.is_null()))
            };
            value.members().is_some_and(|mut members| members.all(is_counter))
        };
        match self {
            Self::Counts(keys) => has_counts(keys, false),
            Self::CountsOrNull(keys) => has_counts(keys, true),
            Self::Word(words) => value.is_null() || words.iter().any(|word| value.is_str(word)),
        }
    }
}

impl Vocabulary {
    pub fn allows(self, key: Str, knows_details: bool, scratch: &mut Scratch) -> Allows {
        let label = label(key, scratch);
        if knows_details {
            let modifiers: &[_] = if self == Self::Open { &[] } else { &MODIFIERS };
            match DETAILS.iter().chain(modifiers).find(|(known, _)| *known == label) {
                Some((_, form)) => return Allows::Only(form),
                None if label == CACHE_WRITES_LABEL => return Allows::Anything,
                None => {}
            }
        }
        let counts_tokens = TOKEN_KEYS.contains(&label)
            || TOTAL_LABELS.contains(&label)
            || (NATIVE_LABELS.contains(&label) && self != Self::ProviderExport);
        let is_private = PRIVATE_LABELS.contains(&label)
            || (label.contains('_') && PRIVATE_PARTS.iter().any(|part| label.contains(part)))
            || label.split('_').any(|word| PRIVATE_WORDS.contains(&word));
        match self {
            _ if counts_tokens => Allows::Anything,
            _ if is_private => Allows::Nothing,
            Self::UsageLog if !USAGE_LOG_LABELS.contains(&label) => Allows::NoText,
            Self::ProviderExport if !PROVIDER_EXPORT_LABELS.contains(&label) => Allows::NoText,
            _ => Allows::Anything,
        }
    }
}

fn label<'t>(key: Str, scratch: &'t mut Scratch) -> &'t str {
    let mut in_run = false;
    let marked = key.chars().filter_map(|character| {
        let ends_run = core::mem::replace(&mut in_run, character.is_alphanumeric());
        if in_run { Some(character) } else { ends_run.then_some('_') }
    });
    scratch.collect(marked.flat_map(char::to_lowercase)).trim_end_matches('_')
}

pub fn is_private_text(text: Str, scratch: &mut Scratch) -> bool {
    text.spelling().iter().any(|byte| matches!(byte, b':' | b'=' | b'\\'))
        && has_payload(scratch.lower_cased(text))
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
        let word = before.strip_prefix(lead).or_empty();
        if quoted {
            piece.ends_with(':')
                && lead.ends_with(QUOTES)
                && (PAYLOAD_WORDS.contains(&word) || QUOTED_PAYLOAD_WORDS.contains(&word))
        } else {
            PAYLOAD_WORDS.contains(&word) || BARE_PAYLOAD_WORDS.contains(&word)
        }
    })
}

/// The most bytes of text that a message may be made from. Longer text is withheld unread.
const MAX_SCREENED_LEN: usize = 512;

/// Whether a message must withhold any text that stands under this key.
pub fn withholds_all_under(key: Str) -> bool {
    let mut room = [0; Scratch::GROWTH * MAX_SCREENED_LEN];
    let scratch = &mut Scratch(&mut room);
    key.spelling().len() > MAX_SCREENED_LEN || Vocabulary::Open.allows(key, true, scratch) != Allows::Anything
}

/// The text, unless a message must withhold it.
pub fn if_public(text: impl Display) -> Option<heapless::String<MAX_SCREENED_LEN>> {
    let mut room = [0; Scratch::GROWTH * MAX_SCREENED_LEN];
    let scratch = &mut Scratch(&mut room);
    let text = heapless::format!(MAX_SCREENED_LEN; "{text}").ok()?;
    (!has_payload(scratch.collect(text.chars().flat_map(char::to_lowercase)))).then_some(text)
}

/// What a message has in place of private text.
pub const WITHHELD: &str = "(text withheld)";
