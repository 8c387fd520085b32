//! Texts that lie end to end, each with its NUL. Firmware walks to one, since a `match` takes 12 bytes of flash for each.

use core::ffi::CStr;

/// The bytes of these texts, in a static of their own.
macro_rules! joined {
    ($($text:expr,)*) => {{
        const TEXTS: &[&str] = &[$($text),*];
        static JOINED: [u8; $crate::joined::joined_len(TEXTS)] = $crate::joined::join(TEXTS);
        &JOINED
    }};
}
pub(crate) use joined;

pub(crate) const fn joined_len(mut texts: &[&str]) -> usize {
    let mut len = 0;
    while let [text, later @ ..] = texts {
        (len, texts) = (len + text.len() + 1, later);
    }
    len
}

pub(crate) const fn join<const LEN: usize>(mut texts: &[&str]) -> [u8; LEN] {
    let mut joined = [0; LEN];
    let mut free: &mut [u8] = &mut joined;
    while let [text, later @ ..] = texts {
        let (room, rest) = free.split_at_mut(text.len());
        room.copy_from_slice(text.as_bytes());
        (texts, free) = (later, rest.split_at_mut(1).1);
    }
    joined
}

/// The text at this position, from 0.
pub(crate) const fn nth(mut joined: &[u8], mut position: usize) -> &CStr {
    while let (1.., [byte, rest @ ..]) = (position, joined) {
        position -= (*byte == 0) as usize;
        joined = rest;
    }
    match CStr::from_bytes_until_nul(joined) {
        Ok(text) => text,
        Err(_) => c"",
    }
}

#[test]
fn each_text_is_found_at_its_position() {
    let joined = joined!("", "one", "", "", "four",);
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|position| nth(joined, position)),
        [c"", c"one", c"", c"", c"four", c""]
    );
}
