//! Runs a check over files or lines, on all cores, and prints in input order.

use crate::input;
use crate::lines::{Line, Lines};
use crate::output::{Form, Format, Page, Source, Status};
use crate::problem::Fatal;
use crate::progress::Progress;
use anstream::{AutoStream, ColorChoice};
use kryverify::host::{self, Error};
use rayon::prelude::*;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

/// Lines that a thread takes at a time, at most.
const BATCH: usize = 256;

/// Inputs whose output may wait in memory for its turn.
const MAX_UNPRINTED: usize = 64 * BATCH;

/// One record to check.
pub struct Record<'a> {
    pub source: Source<'a>,
    pub bytes: &'a [u8],
}

/// What a subcommand does with its inputs.
pub trait Check: Sync {
    /// The most bytes that a line, or a file that is read whole, may hold.
    const MAX_RECORD: u64;

    /// Files that a thread takes at a time, at most.
    const FILE_BATCH: usize = 32;

    /// Adds one outcome to `page` for each record, in order.
    fn check(&self, records: &[Record], page: &mut Page);

    /// Adds one outcome for each file, in order.
    fn check_files(&self, paths: &[PathBuf], progress: &Progress, page: &mut Page) {
        let read = |path| host::read_all(host::as_text(progress.watch(input::open(path)?)), Self::MAX_RECORD);
        let files: Vec<_> = paths.iter().map(|path| (path.to_string_lossy(), read(path))).collect();
        let inputs = files.iter().map(|(file, text)| (Source { file, line: None }, text.as_deref()));
        check_readable(self, inputs, page);
    }
}

/// How verdicts are printed.
#[derive(clap::Args)]
pub struct Printing {
    /// Print one JSON object a line for each input
    #[arg(long)]
    json: bool,
}

impl Printing {
    fn format(&self, form: Form) -> Format {
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Format { form: if self.json { Form::Json } else { form }, colour, offers_lines: false }
    }

    /// Prints what `fill` adds for a single input.
    pub fn print_one(&self, path: &Path, fill: impl FnOnce(Source, &mut Page)) -> Result<Status, Fatal> {
        let mut page = Page::new(self.format(Form::Sheet));
        fill(Source { file: &path.to_string_lossy(), line: None }, &mut page);
        print(&page)?;
        Ok(page.status)
    }
}

fn print(page: &Page) -> io::Result<()> {
    // Colour was decided when the text was made. The wrapper only adapts it to an old Windows console.
    AutoStream::always(io::stdout().lock()).write_all(page.text.as_bytes())
}

/// The inputs of a subcommand that takes many.
#[derive(clap::Args)]
pub struct Inputs {
    /// Files to verify; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Take one record from each line
    #[arg(long)]
    lines: bool,
    /// The most threads to use; never more than one for each core, which is the default
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    printing: Printing,
}

impl Inputs {
    pub fn run<C: Check>(&self, check: C) -> Result<Status, Fatal> {
        let format = self.format();
        let progress = Progress::new(|| self.files.iter().map(|path| input::regular_len(path)).sum());
        let pool = if self.is_single() { None } else { self.pool()? };
        let mut run = Run { format, pool: pool.as_ref(), progress: &progress, total: Page::new(format) };
        if self.lines {
            self.files.iter().try_for_each(|path| run.lines(path, &check))?;
        } else {
            run.files(&self.files, &check)?;
        }
        let Page { status, records, valid, .. } = run.total;
        drop(progress);
        if format.form == Form::Line {
            crate::complain(format_args!("{valid} of {records} VALID"));
        }
        Ok(status)
    }

    /// Gives every file, unread, the verdict of a fault that they share. Any other fault is passed on.
    pub fn refuse_all(&self, fatal: Fatal) -> Result<Status, Fatal> {
        let Fatal::Shared(error) = fatal else { return Err(fatal) };
        let mut page = Page::new(self.format());
        for path in &self.files {
            page.refuse(Source { file: &path.to_string_lossy(), line: None }, error.clone());
        }
        print(&page)?;
        Ok(page.status)
    }

    const fn is_single(&self) -> bool {
        self.files.len() == 1 && !self.lines
    }

    fn format(&self) -> Format {
        let form = if self.is_single() { Form::Sheet } else { Form::Line };
        Format { offers_lines: !self.lines, ..self.printing.format(form) }
    }

    /// `None` for one thread, which is then the main one.
    fn pool(&self) -> Result<Option<rayon::ThreadPool>, Fatal> {
        // Further threads would only wait for a core, and thousands of them take minutes to start and stop.
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.jobs.map_or(cores, |jobs| jobs.get().min(cores));
        let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        pool.transpose().map_err(|error| Fatal::Message(format!("cannot start threads: {error}")))
    }
}

struct Run<'a> {
    format: Format,
    pool: Option<&'a rayon::ThreadPool>,
    progress: &'a Progress,
    /// The counts and status so far.
    total: Page,
}

impl Run<'_> {
    fn files<C: Check>(&mut self, paths: &[PathBuf], check: &C) -> Result<(), Fatal> {
        let progress = self.progress;
        self.in_order(paths, C::FILE_BATCH, |paths, page| check.check_files(paths, progress, page))
    }

    fn lines<C: Check>(&mut self, path: &Path, check: &C) -> Result<(), Fatal> {
        let (file, before) = (path.to_string_lossy(), self.total.records);
        let source = |line| Source { file: &file, line };
        let mut lines = match input::open(path) {
            Ok(bytes) => Lines::new(host::as_text(self.progress.watch(bytes)), C::MAX_RECORD as usize),
            Err(error) => return self.refuse(source(None), error.into()),
        };
        loop {
            let number = lines.next_number();
            let window = match lines.next_window() {
                Ok(Some(window)) => window,
                Ok(None) if self.total.records > before => return Ok(()),
                Ok(None) => {
                    return self.refuse(
                        source(None),
                        Error::new(kryverify::Reason::NotVerified, "the file holds no record"),
                    );
                }
                Err(error) => return self.refuse(source(Some(number)), error),
            };
            self.in_order(&window, BATCH, |lines, page| check_lines(check, lines, &file, page))?;
        }
    }

    fn refuse(&mut self, source: Source, error: Error) -> Result<(), Fatal> {
        let mut page = Page::new(self.format);
        page.refuse(source, error);
        self.print(&page)
    }

    /// Shares `items` out in batches of up to `batch`, and prints the pages in order.
    fn in_order<T: Sync>(
        &mut self,
        items: &[T],
        batch: usize,
        fill: impl Fn(&[T], &mut Page) + Sync,
    ) -> Result<(), Fatal> {
        let format = self.format;
        let page_for = |items: &[T]| {
            let mut page = Page::new(format);
            fill(items, &mut page);
            page
        };
        let Some(pool) = self.pool else {
            return items.chunks(batch).try_for_each(|items| self.print(&page_for(items)));
        };
        items.chunks(MAX_UNPRINTED).try_for_each(|items| {
            // The same number of batches for each thread, so that none waits for another at the end.
            let batches = items.len().div_ceil(batch).next_multiple_of(pool.current_num_threads());
            let pages: Vec<_> =
                pool.install(|| items.par_chunks(items.len().div_ceil(batches)).map(page_for).collect());
            pages.iter().try_for_each(|page| self.print(page))
        })
    }

    fn print(&mut self, page: &Page) -> Result<(), Fatal> {
        self.total.status = self.total.status.max(page.status);
        self.total.records += page.records;
        self.total.valid += page.valid;
        Ok(self.progress.suspend(|| print(page))?)
    }
}

fn check_lines<C: Check>(check: &C, lines: &[Line], file: &str, page: &mut Page) {
    let too_large = Error::too_large(C::MAX_RECORD);
    let inputs =
        lines.iter().map(|line| (Source { file, line: Some(line.number) }, line.text.ok_or(&too_large)));
    check_readable(check, inputs, page);
}

/// Checks the inputs that could be read together, and refuses the others in their places.
fn check_readable<'a>(
    check: &(impl Check + ?Sized),
    inputs: impl Iterator<Item = (Source<'a>, Result<&'a [u8], &'a Error>)>,
    page: &mut Page,
) {
    let mut records = Vec::new();
    for (source, bytes) in inputs {
        match bytes {
            Ok(bytes) => records.push(Record { source, bytes }),
            Err(error) => {
                check.check(&std::mem::take(&mut records), page);
                page.refuse(source, error.clone());
            }
        }
    }
    check.check(&records, page);
}
