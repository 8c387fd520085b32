//! Constants that are written in hex.

/// The bytes of `hex`, in its order. Big-endian bytes compare as their numbers do, with no arithmetic.
#[allow(clippy::indexing_slicing, clippy::panic, reason = "it runs only while compiling")]
pub const fn from_hex<const N: usize>(hex: &str) -> [u8; N] {
    assert!(hex.len() == 2 * N);
    let (mut bytes, mut index) = ([0; N], 0);
    while index < N {
        let Ok(byte) = u8::from_str_radix(hex.split_at(2 * index).1.split_at(2).0, 16) else { panic!() };
        bytes[index] = byte;
        index += 1;
    }
    bytes
}
