//! The calls on JSON, attestations and packets.

use crate::{Caller, arguments::Arguments};
use kryverify_ffi::{attestation::*, json::*, packet::*, signed::span::*};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use std::ptr;

#[derive(Arbitrary, Debug)]
pub enum Call {
    Init(Options),
    Update(u16),
    Final,
    Rewind,
    Whole(Options),
    JsonInit,
    JsonUpdate(u16),
    JsonFinal,
    Canonicalize,
    Member,
    Unescape(u8),
    Packet { kind: u8, json_len: u16 },
}

#[derive(Arbitrary, Debug)]
pub struct Options {
    has_anchor: bool,
    multipliers: Option<[f64; 2]>,
    profile: u8,
    flags: u8,
}

impl Options {
    fn for_c(&self, anchor: &[u8], pass: &Arguments) -> kry_attestation_options {
        let (anchor, anchor_len) = if self.has_anchor { pass.input(anchor) } else { (ptr::null(), 0) };
        let (multipliers, multipliers_len) =
            self.multipliers.as_ref().map_or((ptr::null(), 0), |multipliers| pass.input(multipliers));
        let (profile, flags) = ((self.profile % 4).into(), (self.flags % 5).into());
        kry_attestation_options { anchor, anchor_len, multipliers, multipliers_len, profile, flags }
    }
}

impl Call {
    pub fn make(self, caller: &mut Caller, pass: &Arguments) {
        let piece = match self {
            Self::Update(len) | Self::JsonUpdate(len) => {
                let chunk = caller.input[caller.fed..].iter().take(len.into()).copied().collect::<Box<_>>();
                caller.fed += chunk.len();
                chunk
            }
            _ => caller.input.as_slice().into(),
        };
        let ((input, len), (work, work_len)) = (pass.input(&piece), pass.memory(&mut caller.work));
        let (stream, scanner) = (pass.state(&raw mut *caller.stream), pass.state(&raw mut *caller.scanner));
        // SAFETY: every pointer is null, misaligned, or good for the length that goes with it.
        unsafe {
            match self {
                Self::Init(options) => {
                    caller.fed = 0;
                    kry_attestation_init(
                        stream,
                        work,
                        work_len,
                        pass.state(&mut options.for_c(&caller.trusted, pass)),
                    );
                }
                Self::Update(_) => {
                    kry_attestation_workspace_wanted(stream, len);
                    kry_attestation_update(stream, work, work_len, input, len);
                }
                Self::Final => {
                    pass.verify(1, |report, out| kry_attestation_final(stream, work, work_len, report, out))
                }
                Self::Rewind => {
                    caller.fed = 0;
                    kry_attestation_rewind(stream);
                }
                Self::Whole(options) => pass.verify(1, |report, out| {
                    let options = &options.for_c(&caller.trusted, pass);
                    kry_verify_attestation(work, work_len, report, out, input, len, options)
                }),
                Self::JsonInit => kry_json_init(scanner),
                Self::JsonUpdate(_) => _ = kry_json_update(scanner, input, len),
                Self::JsonFinal => pass.verify::<()>(1, |report, _| kry_json_final(scanner, report)),
                Self::Canonicalize => {
                    pass.verify(1, |report, out| kry_canonicalize(work, work_len, report, out, input, len));
                    pass.verify::<[u8; 32]>(1, |report, out| {
                        kry_commit(work, work_len, report, out.cast(), input, len)
                    });
                }
                Self::Member => {
                    let (name, name_len) = pass.input(&caller.trusted);
                    pass.attempt(|report, out| kry_json_member(report, out, input, len, name, name_len));
                }
                Self::Unescape(room) => {
                    let mut text = vec![0; room.into()];
                    let (text, room) = (pass.state(text.as_mut_ptr()), text.len());
                    pass.attempt(|report, out| kry_json_unescape(text, room, report, out, input, len));
                }
                Self::Packet { kind, json_len } => {
                    let ((name, name_len), kind) = (pass.input(b"artifact.json"), (kind % 6).into());
                    let entries = [kry_packet_entry { name, name_len, bytes: input, len, kind, reserved: 0 }];
                    let (entries, count) = pass.input(&entries);
                    _ = kry_packet_read_limits(pass.state(&mut 0), entries, count, input, len);
                    kry_packet_workspace_size(entries, count);
                    let (mut json, mut fault) = (vec![0; json_len.into()], Vec::with_capacity(1));
                    let (json, fault) = (pass.state(json.as_mut_ptr()), pass.state(fault.as_mut_ptr()));
                    pass.verify(1, |report, out| {
                        kry_verify_packet(
                            work,
                            work_len,
                            report,
                            out,
                            fault,
                            json,
                            json_len.into(),
                            entries,
                            count,
                            0,
                        )
                    });
                }
            }
        }
    }
}
