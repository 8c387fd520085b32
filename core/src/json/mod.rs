//! Strict JSON (RFC 8259 over UTF-8), and its canonical form as Python's `json.dumps` writes it.
//!
//! ```
//! use kryverify::json;
//!
//! let text = br#"{ "b": 1e3, "a": ["caf\u00E9"] }"#;
//! assert_eq!(json::canonicalize(text, &mut [0; 256])?, br#"{"a":["caf\u00e9"],"b":1000.0}"#);
//! assert_eq!(json::parse(text)?.get("b").and_then(json::Value::as_f64), Some(1000.0));
//! # Ok::<(), kryverify::Failure>(())
//! ```

// Only attestations reach into a canonical form that is still being built.
#![cfg_attr(not(feature = "attestation"), allow(dead_code))]

#[path = "canonical/writer.rs"]
mod canonical;
#[path = "number/long_division.rs"]
mod decimal;
mod hex_text;
#[path = "canonical/members.rs"]
mod members;
#[path = "number/python.rs"]
mod number;
#[path = "../attestation/engine/fast_link.rs"]
mod pattern;
mod plain;
mod runs;
mod scan;
#[path = "number/short_decimal.rs"]
mod short_decimal;
mod sink;
mod string;
mod value;

pub use canonical::{canonical_workspace_size, canonicalize, commit};
pub use number::{MAX_INTEGER_DIGITS, canon_f64, round};
pub use scan::{MAX_DEPTH, Scanner};
pub use string::Str;
pub use value::{Elements, Kind, Members, Value, parse, parse_convertible};

#[cfg(feature = "attestation")]
pub(crate) use {
    canonical::{Canonical, Cursor, MAX_EXPANSION},
    hex_text::{hex_digits, is_lower_hex},
    members::Sorted,
    pattern::{Flat, Pattern},
    plain::{LONGEST_NUMBER, PlainMember},
    sink::{Place, Sink},
};
