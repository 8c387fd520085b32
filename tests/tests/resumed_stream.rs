//! A C stream's state holds no pointer, so another process, whose code lies at other addresses, can finish it.

use kryverify_ffi::attestation::{
    kry_attestation_final, kry_attestation_init, kry_attestation_options, kry_attestation_stream,
    kry_attestation_update,
};
use kryverify_ffi::report::kry_report;
use kryverify_vectors::suites;
use std::ffi::CStr;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::mem::MaybeUninit;
use std::process::Command;
use std::{env, ptr, slice};

const SAVED_STATES: &str = "KRYVERIFY_TEST_SAVED_STATES";

#[repr(C)]
struct Saved {
    stream: kry_attestation_stream,
    workspace: [u64; 1024],
}

impl Saved {
    fn new() -> Self {
        Self { stream: kry_attestation_stream { opaque: [0; 128] }, workspace: [0; 1024] }
    }

    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: this is the memory that a C program would hand to `fwrite` and `fread`, and any bytes are valid in it.
        unsafe { slice::from_raw_parts_mut(ptr::from_mut(self).cast(), size_of::<Self>()) }
    }

    fn read(&mut self, input: &[u8], anchor: Option<&[u8]>) {
        // SAFETY: zeros are the default options, and every pointer is to memory of the length beside it.
        unsafe {
            let mut options: kry_attestation_options = std::mem::zeroed();
            (options.anchor, options.anchor_len) =
                anchor.map_or((ptr::null(), 0), |text| (text.as_ptr(), text.len()));
            let (work, work_len) = (self.workspace.as_mut_ptr().cast(), size_of_val(&self.workspace));
            kry_attestation_init(&mut self.stream, work, work_len, &options);
            kry_attestation_update(&mut self.stream, work, work_len, input.as_ptr(), input.len());
        }
    }

    /// The reason's number and the field.
    fn finish(&mut self) -> String {
        let mut report = MaybeUninit::<kry_report>::uninit();
        // SAFETY: the workspace is the stream's own, and the call always writes the report, with a NUL in its field.
        unsafe {
            let (work, work_len) = (self.workspace.as_mut_ptr().cast(), size_of_val(&self.workspace));
            let _ =
                kry_attestation_final(&mut self.stream, work, work_len, report.as_mut_ptr(), ptr::null_mut());
            let report = report.assume_init();
            format!("{} {:?}\n", report.reason, CStr::from_ptr(report.field.as_ptr()))
        }
    }
}

#[test]
fn another_process_gives_the_same_reports() {
    if let Ok(path) = env::var(SAVED_STATES) {
        let (mut file, mut saved, mut reports) = (File::open(&path).unwrap(), Saved::new(), String::new());
        while file.read_exact(saved.bytes()).is_ok() {
            reports += &saved.finish();
        }
        return fs::write(path, reports).unwrap();
    }
    let (mut file, mut reports) = (tempfile::NamedTempFile::new().unwrap(), String::new());
    for case in suites::attestation::cases() {
        let mut saved = Saved::new();
        saved.read(case.get("input").unwrap(), case.get("anchor"));
        file.write_all(saved.bytes()).unwrap();
        reports += &saved.finish();
    }
    let other = Command::new(env::current_exe().unwrap()).env(SAVED_STATES, file.path()).output().unwrap();
    assert!(other.status.success(), "{other:?}");
    assert_eq!(fs::read_to_string(&file).unwrap(), reports);
    assert!(reports.contains("\"kry_minted\"") && reports.contains("\"anchor.tip\""));
}
