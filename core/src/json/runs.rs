//! Measuring a run of bytes of one class, eight at a time.

const ONES: u64 = u64::from_le_bytes([1; 8]);
const TOP_BITS: u64 = ONES << 7;

/// The bytes before the first quote, backslash or byte that is not printable ASCII.
#[inline(always)]
pub(crate) fn plain_text_len(text: &[u8]) -> usize {
    len_before_flag(text, |word| {
        // Flipping this bit swaps the quote with the space, which puts it next to the control characters.
        let quote_or_control = below(word ^ (ONES * 2), b' ' + 1);
        let delete_or_above = word.wrapping_add(ONES) | word;
        quote_or_control | equal(word, b'\\') | delete_or_above
    })
}

#[inline(always)]
pub(super) fn digits_len(text: &[u8]) -> usize {
    len_before_flag(text, |word| below(word, b'0') | word.wrapping_add(ONES * (0x7F - b'9') as u64) | word)
}

/// Whether any of eight ASCII bytes is a backslash.
#[inline(always)]
pub(super) const fn has_backslash(ascii: [u8; 8]) -> bool {
    equal(u64::from_le_bytes(ascii), b'\\') & TOP_BITS != 0
}

/// Sets the top bit of each ASCII byte that is below `limit`.
#[inline(always)]
const fn below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(ONES * limit as u64)
}

#[inline(always)]
const fn equal(word: u64, byte: u8) -> u64 {
    below(word ^ (ONES * byte as u64), 1)
}

/// The bytes before the first one whose top bit `flag` sets. A borrow or carry starts only at a byte that is itself
/// flagged, so the lowest flag is exact. The end of `text` reads as zeros, which are flagged.
#[inline(always)]
fn len_before_flag(text: &[u8], flag: impl Fn(u64) -> u64) -> usize {
    let (words, tail) = text.as_chunks();
    for (count, word) in words.iter().enumerate() {
        let flags = flag(u64::from_le_bytes(*word)) & TOP_BITS;
        if flags != 0 {
            return 8 * count + flags.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + (flag(padded(tail)) & TOP_BITS).trailing_zeros() as usize / 8
}

#[cold]
fn padded(tail: &[u8]) -> u64 {
    tail.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_pair_of_bytes_ends_a_run_where_a_plain_loop_does() {
        let is_plain = |byte: &&u8| matches!(byte, b' '..=b'~') && !b"\"\\".contains(byte);
        for pair in (0..=u16::MAX).map(u16::to_le_bytes) {
            for at in 0..10 {
                let mut text = [b'7'; 11];
                text[at..at + 2].copy_from_slice(&pair);
                assert_eq!(super::plain_text_len(&text), text.iter().take_while(is_plain).count());
                assert_eq!(
                    super::digits_len(&text),
                    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
                );
            }
        }
    }
}
