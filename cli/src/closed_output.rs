//! Noticing that the command was started with no standard output, as by `>&-`.
//!
//! Before `main`, Rust opens `/dev/null` in place of a closed descriptor, so that the verdict would be lost and every
//! write would succeed. Only code that the loader runs still earlier can see the difference.

use std::sync::atomic::{AtomicBool, Ordering};

static WAS_CLOSED: AtomicBool = AtomicBool::new(false);

pub fn was_closed() -> bool {
    WAS_CLOSED.load(Ordering::Relaxed)
}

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
