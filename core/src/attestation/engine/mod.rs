//! Reads an attestation from any number of pieces, holding one link at a time, and decides nothing about its contents.
//!
//! `stream` is the life of one verification. It feeds the JSON scanner, whose events `reader` follows. At the end of
//! each link, and of the document, the reader calls `rules`, which passes them to the right profile. `pass` says why
//! some documents are read twice, and `fast_link` reads most links without the scanner.

mod fast_link;
mod held_failure;
mod pass;
mod position;
mod reader;
mod rules;
mod stream;

pub use stream::{MAX_ENVELOPE_BYTES, MAX_LINK_BYTES, Stream, verify};
