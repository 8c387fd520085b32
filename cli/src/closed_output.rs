//! Noticing that the command was started with no standard output, as by `>&-`.
//!
//! Rust would let every write succeed, and the verdict would be lost.

#[cfg(not(windows))]
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(windows)]
pub fn was_closed() -> bool {
    use std::os::windows::io::{AsHandle, AsRawHandle};
    // The handle is null if there never was one, and cannot be copied if it has been closed.
    let stdout = std::io::stdout();
    stdout.as_raw_handle().is_null() || stdout.as_handle().try_clone_to_owned().is_err()
}

#[cfg(not(windows))]
pub fn was_closed() -> bool {
    WAS_CLOSED.load(Ordering::Relaxed)
}

#[cfg(not(windows))]
static WAS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Before `main`, Rust opens `/dev/null` in place of a closed descriptor. Only code that the loader runs still earlier
/// can see the difference.
#[cfg(unix)]
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static LOOK_BEFORE_MAIN: extern "C" fn() = {
    extern "C" fn look() {
        // SAFETY: asking for a descriptor's flags touches no memory, whether or not it is open.
        let flags = unsafe { libc::fcntl(libc::STDOUT_FILENO, libc::F_GETFD) };
        WAS_CLOSED.store(flags == -1, Ordering::Relaxed);
    }
    look
};
