//! What a valid record leaves open.

use core::ffi::c_char;
use kryverify::Caveat;

/// `KRY_UNCHECKED_` flags: what a valid record leaves open, which an argument or a newer record could have closed.
pub type kry_unchecked = u32;

fn known(flag: kry_unchecked) -> Option<Caveat> {
    Caveat::ALL.iter().copied().find(|caveat| caveat.flag() == flag)
}

/// One flag's stable name, such as "links_after_anchor", as static text. Any other number is "unknown".
#[unsafe(no_mangle)]
pub extern "C" fn kry_unchecked_name(flag: kry_unchecked) -> *const c_char {
    known(flag).map_or(c"unknown", Caveat::c_name).as_ptr()
}

/// One flag as a sentence for a person, as static text. Its wording may change.
#[unsafe(no_mangle)]
pub extern "C" fn kry_unchecked_sentence(flag: kry_unchecked) -> *const c_char {
    known(flag).map_or(c"The flag is unknown to this version", Caveat::c_sentence).as_ptr()
}
