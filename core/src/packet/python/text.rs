//! Strings as Python trims and lower-cases them.

use crate::invariant::OrEmpty;
use crate::json::{Str, Value};
use crate::{Failure, packet::base::Workspace};

/// Python counts the four separator controls as whitespace too.
pub const fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\x1C'..='\x1F')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// A string value, trimmed and with each run of whitespace as one space. Any other value gives nothing.
pub fn collapsed(value: Value<'_>) -> impl Iterator<Item = char> {
    let mut after_space = false;
    let characters =
        value.as_str().into_iter().flat_map(Str::chars).skip_while(|&character| is_space(character));
    characters.flat_map(move |character| {
        let follows_space = core::mem::replace(&mut after_space, is_space(character));
        follows_space.then_some(' ').into_iter().chain([character]).filter(move |_| !is_space(character))
    })
}

/// Room for one string at a time, unescaped or in lower case.
///
/// It is set aside once, for the longest string of any input, so no rule can run out of room halfway.
pub struct Scratch<'w>(pub &'w mut [u8]);

impl<'w> Scratch<'w> {
    /// In lower case, no character takes more than this many times its bytes.
    pub const GROWTH: usize = 2;

    pub fn for_files<'f>(
        files: impl Iterator<Item = &'f [u8]>,
        workspace: &mut Workspace<'w>,
    ) -> Result<Self, Failure> {
        workspace.take(Self::GROWTH * files.map(longest_string_at_most).max().unwrap_or(0)).map(Self)
    }

    /// The characters as one string.
    pub fn collect(&mut self, characters: impl Iterator<Item = char>) -> &str {
        let len = characters.fold(0, |len, character| {
            let room = self.0.get_mut(len..len + character.len_utf8());
            len + room.map(|room| character.encode_utf8(room).len()).or_empty()
        });
        str::from_utf8(self.0.get(..len).or_empty()).or_empty()
    }

    /// The text that a JSON string stands for.
    pub fn unescaped<'t>(&'t mut self, text: Str<'t>) -> &'t str {
        text.as_plain().unwrap_or_else(|| self.collect(text.chars()))
    }

    /// The text that a JSON string stands for, in lower case.
    pub fn lower_cased<'t>(&'t mut self, text: Str<'t>) -> &'t str {
        match text.as_plain() {
            Some(plain) if plain.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) => plain,
            _ => self.collect(text.chars().flat_map(char::to_lowercase)),
        }
    }

    /// A string value, trimmed.
    pub fn trimmed<'t>(&'t mut self, value: Value<'t>) -> Option<&'t str> {
        value.as_str().map(|text| trim(self.unescaped(text)))
    }

    /// A string value, trimmed and in lower case.
    pub fn folded<'t>(&'t mut self, value: Value<'t>) -> Option<&'t str> {
        value.as_str().map(|text| trim(self.lower_cased(text)))
    }
}

/// A bound on the length of every JSON string in a file, found by reading a few bytes of each block.
///
/// A quote with no backslash before it is never inside a string. So a string covers only blocks that have no such
/// quote, and part of one more block at each end.
fn longest_string_at_most(file: &[u8]) -> usize {
    const BLOCK: usize = 1024;
    let has_quote =
        |block: &[u8; BLOCK]| block.windows(2).any(|pair| pair != br#"\""# && pair.ends_with(b"\""));
    let most_blocks = file.as_chunks().0.split(has_quote).map(<[_]>::len).max().unwrap_or(0);
    (most_blocks + 2) * BLOCK
}
