//! Canonical JSON. Fields: `input`, and for a valid one `canonical` and its `commit` in hex.

use crate::case::Case;
use crate::mint::sha256_hex;

/// The suite.
pub fn cases() -> Vec<Case> {
    let valid = [
        (
            "order",
            r#"{"b": [1, {"z": null, "y": true}], "a": {}}"#,
            r#"{"a":{},"b":[1,{"y":true,"z":null}]}"#,
        ),
        ("repeated key", r#"{"a": 1, "\u0061": 2}"#, r#"{"a":2}"#),
        ("numbers", "[-0, 1E3, 0.00001, 1e16, 2.50, 1e-400]", "[0,1000.0,1e-05,1e+16,2.5,0.0]"),
        ("tie in the last digit", "161852602146008.125", "161852602146008.12"),
        ("escapes", "\"é😀\x7f\\/\\u000A\\uD800\"", r#""\u00e9\ud83d\ude00\u007f/\n\ud800""#),
        ("as Windows saves it", "\u{feff}{\r\n\t\"a\": 1\r\n}\r\n", r#"{"a":1}"#),
    ];
    let long_integer = format!(r#"{{"a":{}}}"#, "7".repeat(641));
    let malformed = [
        ("empty", &b""[..], "empty_input"),
        ("not a number", b"[NaN]", "expected_value"),
        ("overflow", b"[1e309]", "number_overflow"),
        ("leading zero", b"01", "bad_number"),
        ("member with no fraction", br#"{"a":1.}"#, "bad_number"),
        ("member with no whole part", br#"{"a":.5}"#, "expected_value"),
        ("member of 641 digits", long_integer.as_bytes(), "too_many_digits"),
        ("Latin-1", b"\"caf\xE9\"", "bad_utf8"),
        ("two values", b"{}{}", "trailing_data"),
        ("too deep", &[b'['; 65], "too_deep"),
    ];
    let valid = valid.map(|(name, input, canonical)| {
        let case = Case::new(name).expect("VALID", "verified").with("input", input);
        case.with("canonical", canonical).with("commit", sha256_hex(canonical))
    });
    let malformed = malformed
        .map(|(name, input, reason)| Case::new(name).expect("PARSE_ERROR", reason).with("input", input));
    valid.into_iter().chain(malformed).collect()
}
