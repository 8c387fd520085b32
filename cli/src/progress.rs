//! A progress bar on standard error, for work that turns out to be long.

use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal, Read};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

const QUIET_TIME: Duration = Duration::from_millis(200);

/// Counts the bytes read from all inputs.
pub struct Progress {
    /// `None` if standard error is not a terminal.
    started: Option<Instant>,
    total: Option<u64>,
    done: AtomicU64,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    /// `total` gives the size of all inputs, if that can be known.
    pub fn new(total: impl FnOnce() -> Option<u64>) -> Self {
        let started = io::stderr().is_terminal().then(Instant::now);
        Self { started, total: started.and_then(|_| total()), done: AtomicU64::new(0), bar: OnceLock::new() }
    }

    /// `source`, with what is read from it counted.
    pub fn watch(&self, source: impl Read) -> impl Read {
        Watched { source, progress: self }
    }

    /// Uncounts bytes that are about to be read again.
    pub fn take_back(&self, bytes: u64) {
        self.done.fetch_sub(bytes, Ordering::Relaxed);
    }

    /// Hides the bar while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn advance(&self, bytes: u64) {
        let Some(started) = self.started else { return };
        let done = self.done.fetch_add(bytes, Ordering::Relaxed) + bytes;
        if started.elapsed() > QUIET_TIME {
            self.bar.get_or_init(|| self.new_bar()).set_position(done);
        }
    }

    fn new_bar(&self) -> ProgressBar {
        let (bar, template) = match self.total {
            Some(total) => (ProgressBar::new(total), "verifying {wide_bar} {bytes}/{total_bytes}"),
            None => (ProgressBar::no_length(), "verifying {spinner} {bytes}"),
        };
        bar.with_style(ProgressStyle::with_template(template).expect("the template is well formed"))
    }
}

struct Watched<'a, R> {
    source: R,
    progress: &'a Progress,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&len| self.progress.advance(len as u64))
    }
}
