//! Strict JSON (RFC 8259 over UTF-8), and its canonical form as Python's `json.dumps` writes it.
//!
//! `scan` checks the grammar and tells a `sink` what it reads. `canonical` is the sink that writes the canonical form.
//! Once text has been scanned, `value` and `string` look into it, and `field` checks the types of its members.
//!
//! ```
//! use kryverify::json;
//!
//! let text = br#"{ "b": 1e3, "a": ["caf\u00E9"] }"#;
//! assert_eq!(json::canonicalize(text, &mut [0; 256])?, br#"{"a":["caf\u00e9"],"b":1000.0}"#);
//! assert_eq!(json::parse(text)?.get("b").and_then(json::Value::as_f64), Some(1000.0));
//! # Ok::<(), kryverify::Failure>(())
//! ```

// Each format uses only a part of what is here for the formats.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports))]

mod canonical;
mod field;
mod hex_text;
mod kind;
mod number;
mod parse;
pub(crate) mod plain;
mod runs;
mod scan;
mod sink;
mod string;
mod value;

pub use canonical::{canonical_workspace_size, canonicalize, commit};
pub use kind::Kind;
pub use number::{MAX_INTEGER_DIGITS, canon_f64, round};
pub use parse::{parse, parse_convertible};
pub use scan::{MAX_DEPTH, Scanner};
pub use string::Str;
pub use value::{Elements, Members, Value};

pub(crate) use canonical::{Canonical, Cursor, MAX_EXPANSION, Sorted};
pub(crate) use field::{Field, FieldFault, lower_hex_hash};
pub(crate) use hex_text::{hex_digits, is_lower_hex};
pub(crate) use number::{Spelling, float_spelling, write_float};
pub(crate) use parse::parse_picking;
pub(crate) use plain::PlainMember;
pub(crate) use runs::plain_text_len;
pub(crate) use sink::{Place, Sink};
