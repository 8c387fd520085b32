//! What the C libraries do on a panic, which no input is known to cause: stop, and never return a verdict.

#[cfg(not(any(target_os = "none", target_family = "wasm")))]
fn stop() -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}

#[cfg(all(target_os = "none", target_arch = "arm"))]
fn stop() -> ! {
    // SAFETY: the instruction only raises a fault. The branch catches a handler that skips it.
    unsafe { core::arch::asm!("2: udf #0", "b 2b", options(noreturn, nostack)) }
}

#[cfg(all(target_os = "none", any(target_arch = "riscv32", target_arch = "riscv64")))]
fn stop() -> ! {
    // SAFETY: the instruction only raises a fault. The jump catches a handler that skips it.
    unsafe { core::arch::asm!("2: unimp", "j 2b", options(noreturn, nostack)) }
}

#[cfg(all(
    target_os = "none",
    not(any(target_arch = "arm", target_arch = "riscv32", target_arch = "riscv64"))
))]
fn stop() -> ! {
    loop {
        core::hint::spin_loop();
    }
}

#[cfg(target_arch = "wasm32")]
fn stop() -> ! {
    core::arch::wasm32::unreachable()
}

#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo) -> ! {
    stop()
}
