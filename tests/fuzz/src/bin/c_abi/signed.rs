//! The calls on signed records and prepared keys.

use crate::{Caller, arguments::Arguments};
use kryverify_ffi::signed::span::kry_json_unescape;
use kryverify_ffi::signed::{ed25519::*, es256::*, merkle::*, nep413::*, pdr::*, receipt::*, webhook::*};
use kryverify_vectors::mint::{Ckrets, Wallet};
use kryverify_vectors::suites::webhook::CREATED;
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use std::{mem::zeroed, ptr::null};

#[derive(Arbitrary, Debug)]
pub enum Call {
    Decode,
    /// The memory may be a few bytes short.
    PrepareEd25519(i8),
    PrepareEs256(i8),
    Pdr(Path),
    Nep413(Path),
    Receipt(Path),
    Webhook {
        is_prepared: bool,
    },
    Merkle {
        size: u8,
    },
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Path {
    Plain,
    Prepared,
    /// The input, cut into records at these lengths. They may not add up.
    Batch(u8, Option<u32>),
}

impl Call {
    pub fn make(self, caller: &mut Caller, pass: &Arguments) {
        let memory = |size: usize, spare: i8| vec![0; size.saturating_add_signed(spare.into())];
        let (mut records, mut lengths) = (caller.input.clone(), Vec::new());
        match self {
            Self::PrepareEd25519(spare) => caller.prepared = memory(kry_ed25519_prepared_size(0), spare),
            Self::PrepareEs256(spare) => caller.prepared = memory(kry_es256_prepared_size(0), spare),
            Self::Pdr(Path::Batch(count, first))
            | Self::Nep413(Path::Batch(count, first))
            | Self::Receipt(Path::Batch(count, first)) => {
                let count = usize::from(count % 20);
                (records, lengths) = (records.repeat(count), vec![records.len() as u32; count]);
                lengths.iter_mut().zip(first).for_each(|(len, first)| *len = first);
            }
            _ => {}
        }
        let key = Box::new(caller.trusted.first_chunk::<32>().copied().unwrap_or_default());
        let ((input, len), (lengths, count)) = (pass.input(&records), pass.input(&lengths));
        let ((key, _), (jwks, jwks_len)) = (pass.input(&*key), pass.input(&caller.trusted));
        let ((tables, size), (work, work_len)) =
            (pass.memory(&mut caller.prepared), pass.memory(&mut caller.work));
        // SAFETY: every pointer is null, misaligned, or good for the length that goes with it.
        unsafe {
            match self {
                Self::Decode => {
                    // Not `work`: text needs no alignment, so a misaligned pointer would be used, past its end.
                    let mut room = vec![0; work_len];
                    let text = pass.state(room.as_mut_ptr());
                    pass.attempt(|report, out| kry_receipt_decode(text, work_len, report, out, input, len));
                    pass.attempt::<[u32; 10]>(|report, out| {
                        kry_webhook_split_headers(text, work_len, report, out.cast(), input, len)
                    });
                    let mut in_place = records.clone();
                    let (text, len) = (in_place.as_mut_ptr(), in_place.len());
                    pass.attempt(|report, out| kry_json_unescape(text, len, report, out, text, len));
                    pass.attempt(|report, out| kry_pdr_decode(report, out, input, len));
                    pass.attempt(|report, out| kry_pdr_parse_unverified(report, out, input, len));
                    pass.attempt::<[u8; 32]>(|report, out| {
                        kry_ed25519_decode_key(report, out.cast(), input, len)
                    });
                }
                Self::PrepareEd25519(_) => {
                    pass.attempt::<()>(|report, _| kry_ed25519_prepare(tables, size, report, key))
                }
                Self::PrepareEs256(_) => pass.attempt::<()>(|report, _| {
                    kry_receipt_prepare(tables, size, work, work_len, report, input, len, jwks, jwks_len)
                        || kry_es256_prepare(
                            tables,
                            size,
                            report,
                            jwks,
                            jwks_len,
                            b"key-6".as_ptr(),
                            5,
                            KRY_KEY_USE_WEBHOOKS,
                        )
                }),
                Self::Pdr(path) => {
                    let (escrow_lock, escrow_lock_len) =
                        if caller.extra.is_empty() { (null(), 0) } else { pass.input(&caller.extra) };
                    let options = &kry_pdr_options { escrow_lock, escrow_lock_len, ..zeroed() };
                    pass.verify(1, |report, out| {
                        kry_verify_pdr_any(report, out, input, len, jwks, jwks_len / 32, options)
                    });
                    pass.verify(path.reports(count), |report, out| match path {
                        Path::Plain => kry_verify_pdr(report, out, input, len, key, options),
                        Path::Prepared => {
                            kry_verify_pdr_prepared(tables, size, report, out, input, len, options)
                        }
                        Path::Batch(..) => kry_verify_pdr_batch(
                            tables, size, report, out, input, len, lengths, count, options,
                        ),
                    });
                }
                Self::Nep413(path) => {
                    let (to, to_len) = pass.input(Wallet::RECIPIENT.as_bytes());
                    let (message, message_len) = pass.input(&caller.extra);
                    let challenge = &kry_nep413_challenge {
                        recipient: to,
                        recipient_len: to_len,
                        message,
                        message_len,
                        ..zeroed()
                    };
                    pass.verify(1, |report, out| {
                        kry_verify_nep413_reply(report, out, input, len, key, challenge)
                    });
                    pass.verify(path.reports(count), |report, out| match path {
                        Path::Plain => {
                            kry_verify_nep413_json(report, out, input, len, key, to, to_len, null())
                        }
                        Path::Prepared => kry_verify_nep413_prepared(
                            tables,
                            size,
                            report,
                            out,
                            input,
                            len,
                            to,
                            to_len,
                            null(),
                        ),
                        Path::Batch(..) => kry_verify_nep413_batch(
                            tables,
                            size,
                            report,
                            out,
                            input,
                            len,
                            lengths,
                            count,
                            to,
                            to_len,
                            null(),
                        ),
                    });
                }
                Self::Receipt(path) => {
                    let (issuer, issuer_len) = pass.input(Ckrets::ISSUER.as_bytes());
                    let options = &kry_receipt_options { issuer, issuer_len, ..zeroed() };
                    pass.verify(path.reports(count), |report, out| match path {
                        Path::Plain => kry_verify_receipt(
                            work, work_len, report, out, input, len, jwks, jwks_len, options,
                        ),
                        Path::Prepared => kry_verify_receipt_prepared(
                            tables, size, work, work_len, report, out, input, len, jwks, jwks_len, options,
                        ),
                        Path::Batch(..) => kry_verify_receipt_batch(
                            tables, size, work, work_len, report, out, input, len, lengths, count, jwks,
                            jwks_len, options,
                        ),
                    });
                }
                Self::Webhook { is_prepared } => {
                    let parts = caller
                        .extra
                        .split(|&byte| byte == b'\n')
                        .flat_map(|line| line.splitn(2, |&byte| byte == b':'));
                    let parts: Vec<_> = parts.collect();
                    let (joined, lengths) =
                        (parts.concat(), Vec::from_iter(parts.iter().map(|part| part.len() as u32)));
                    let ((headers, headers_len), (header_lengths, _)) =
                        (pass.input(&joined), pass.input(&lengths));
                    let ((url, url_len), header_count) =
                        (pass.input(Ckrets::URL.as_bytes()), parts.len() / 2);
                    let delivery = &kry_delivery {
                        url,
                        url_len,
                        headers,
                        headers_len,
                        header_lengths,
                        header_count,
                        body: input,
                        body_len: len,
                    };
                    pass.verify(1, |report, out| match is_prepared {
                        false => kry_verify_webhook(report, out, delivery, jwks, jwks_len, CREATED),
                        true => kry_verify_webhook_prepared(
                            tables, size, report, out, delivery, jwks, jwks_len, CREATED,
                        ),
                    });
                }
                Self::Merkle { size } => {
                    pass.verify(1, |report, out| {
                        kry_verify_merkle_json(report, out, input, len, key, size.into())
                    });
                    pass.verify::<()>(1, |report, _| {
                        kry_verify_merkle(report, key, 0, input, len / 32, key, size.into())
                    });
                }
            }
        }
    }
}

impl Path {
    const fn reports(self, in_batch: usize) -> usize {
        if matches!(self, Self::Batch(..)) { in_batch } else { 1 }
    }
}
