//! Lower-case hex, as hashes, doubles and escapes are written in canonical text and in reports.

/// Lower-case hex by arithmetic, which compiles to vector instructions where a table lookup does not.
#[inline]
pub(crate) fn hex_digits<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut digits = [0; N];
    for (pair, &byte) in digits.as_chunks_mut().0.iter_mut().zip(bytes) {
        let nibbles = u16::from(byte >> 4) | u16::from(byte & 0xF) << 8;
        let letters = (nibbles + 0x0606) >> 4 & 0x0101;
        *pair = (nibbles + 0x3030 + letters * u16::from(b'a' - b'0' - 10)).to_le_bytes();
    }
    digits
}

/// With no early exit, a fixed length compiles to vector instructions.
#[inline(always)]
pub(crate) fn is_lower_hex(text: &[u8]) -> bool {
    text.iter().fold(true, |is_hex, byte| is_hex & (byte.is_ascii_digit() | (b'a'..=b'f').contains(byte)))
}
