//! A progress bar on standard error, for work that turns out to be long.

use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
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

    /// `source`, with what is read from it counted. What is read a second time counts once.
    pub fn watch<R: Read>(&self, source: R) -> Watched<'_, R> {
        Watched { source, progress: self, counted: 0 }
    }

    /// Hides the bar while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn show(&self) {
        if self.started.is_some_and(|started| started.elapsed() > QUIET_TIME) {
            self.bar.get_or_init(|| self.new_bar()).set_position(self.done.load(Ordering::Relaxed));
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

pub struct Watched<'a, R> {
    source: R,
    progress: &'a Progress,
    counted: u64,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.source.read(buffer)?;
        self.counted += len as u64;
        self.progress.done.fetch_add(len as u64, Ordering::Relaxed);
        self.progress.show();
        Ok(len)
    }
}

/// The only seek after a read is back to the start, for a second pass.
impl<R: Seek> Seek for Watched<'_, R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.progress.done.fetch_sub(std::mem::take(&mut self.counted), Ordering::Relaxed);
        self.source.seek(position)
    }
}
