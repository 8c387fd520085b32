//! Verifies the attestation on standard input with no standard library, no heap, and a panic handler of its own.

#![no_std]
#![no_main]

use core::ffi::{c_char, c_int};
use kryverify::attestation;

#[link(name = "c")]
unsafe extern "C" {
    safe fn getchar() -> c_int;
    safe fn abort() -> !;
    fn puts(text: *const c_char) -> c_int;
}

#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo) -> ! {
    abort()
}

/// Linux's prebuilt `core` names this although nothing unwinds. A bare-metal one does not.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    let (mut json, mut workspace) = ([0; 8192], [0; 4096]);
    let input = core::iter::from_fn(|| u8::try_from(getchar()).ok());
    let len = json.iter_mut().zip(input).map(|(slot, byte)| *slot = byte).count();

    let is_valid = attestation::verify(&json[..len], &Default::default(), &mut workspace).is_ok();
    // SAFETY: both texts end in a NUL.
    unsafe { puts(if is_valid { c"VALID" } else { c"INVALID" }.as_ptr()) };
    c_int::from(!is_valid || kryverify_ffi::version::kry_version() == 0)
}
