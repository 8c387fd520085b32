//! Measuring a run of bytes of one class, a machine word at a time.

const WORD: usize = size_of::<usize>();
const ONES: usize = usize::from_le_bytes([1; WORD]);
const TOP_BITS: usize = ONES << 7;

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
    len_before_flag(text, |word| below(word, b'0') | word.wrapping_add(ONES * (0x7F - b'9') as usize) | word)
}

/// The bytes that two texts start with alike.
#[inline]
pub(super) fn common_prefix_len(left: &[u8], right: &[u8]) -> usize {
    let words = left.as_chunks::<WORD>().0.iter().zip(right.as_chunks::<WORD>().0);
    let in_words =
        if crate::FAVOURS_SPEED { WORD * words.take_while(|(left, right)| left == right).count() } else { 0 };
    in_words + left.iter().zip(right).skip(in_words).take_while(|(left, right)| left == right).count()
}

/// Whether any of eight ASCII bytes is a backslash.
#[inline(always)]
pub(super) fn has_backslash(ascii: &[u8; 8]) -> bool {
    ascii.as_chunks().0.iter().any(|word| equal(usize::from_le_bytes(*word), b'\\') & TOP_BITS != 0)
}

/// Sets the top bit of each ASCII byte that is below `limit`.
#[inline(always)]
const fn below(word: usize, limit: u8) -> usize {
    word.wrapping_sub(ONES * limit as usize)
}

#[inline(always)]
const fn equal(word: usize, byte: u8) -> usize {
    below(word ^ (ONES * byte as usize), 1)
}

/// The bytes before the first one whose top bit `flag` sets. A borrow or carry starts only at a byte that is itself
/// flagged, so the lowest flag is exact. The end of `text` reads as zeros, which are flagged.
#[inline(always)]
fn len_before_flag(text: &[u8], flag: impl Fn(usize) -> usize) -> usize {
    let (words, tail) = text.as_chunks();
    for (count, word) in words.iter().enumerate() {
        let flags = flag(usize::from_le_bytes(*word)) & TOP_BITS;
        if flags != 0 {
            return WORD * count + flags.trailing_zeros() as usize / 8;
        }
    }
    WORD * words.len() + (flag(padded(tail)) & TOP_BITS).trailing_zeros() as usize / 8
}

#[cold]
fn padded(tail: &[u8]) -> usize {
    tail.iter().rev().fold(0, |word, &byte| word << 8 | usize::from(byte))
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
