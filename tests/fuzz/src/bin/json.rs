//! The scanner, the canonical form and the look-ups, against each other and against `serde_json`.

#![no_main]

use kryverify::Reason;
use kryverify::json::{self, Scanner, Value};
use kryverify_fuzz::seed::{Seed, pick, seed};
use kryverify_fuzz::{check_with_less, choices};
use kryverify_vectors::case::Case;
use serde_json::Value as Theirs;

libfuzzer_sys::fuzz_target!(init: seed(&["canon", "nep413", "merkle"], seeds), |input: &[u8]| run(input));

fn seeds(case: &Case) -> Vec<Seed> {
    vec![pick(case, &["input"])]
}

fn run(document: &[u8]) {
    let mut random = choices(document);
    let parsed = json::parse(document);
    let mut scanner = Scanner::new();
    let scanned = document.chunks(random.usize(1..8)).try_for_each(|chunk| scanner.update(chunk));
    assert_eq!(scanned.and_then(|()| scanner.finish()).err(), parsed.err());

    let text = document.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(document);
    let is_json =
        str::from_utf8(text).is_ok_and(|text| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok());
    assert!(parsed.is_ok() == is_json || parsed.is_err_and(|failure| failure.reason == Reason::TooDeep));

    let canonical = canonicalize(document);
    assert_eq!(canonical.as_ref().err(), json::parse_convertible(document).as_ref().err());
    check_with_less(&canonical, random.usize(..=3 * document.len()), |workspace| {
        json::canonicalize(document, workspace).map(Vec::from)
    });
    let Ok(canonical) = canonical else { return };
    assert_eq!(canonicalize(&canonical).as_ref(), Ok(&canonical));

    let root = json::parse(&canonical).unwrap();
    for object in root.objects() {
        let keys = object.members().unwrap().map(|(key, _)| Vec::from_iter(key.code_points()));
        assert!(keys.is_sorted_by(|left, right| left < right));
    }
    // `serde_json` has no value for a lone surrogate or a very long integer.
    if let Ok(theirs) = serde_json::from_slice(text) {
        assert!(is_same(parsed.unwrap(), &theirs) && is_same(root, &theirs));
    }
}

fn canonicalize(document: &[u8]) -> Result<Vec<u8>, kryverify::Failure> {
    json::canonicalize(document, &mut vec![0; json::canonical_workspace_size(document.len())]).map(Vec::from)
}

fn is_same(ours: Value, theirs: &Theirs) -> bool {
    match theirs {
        Theirs::Null => ours.is_null(),
        Theirs::Bool(truth) => ours.as_bool() == Some(*truth),
        Theirs::Number(number) => ours.as_f64() == number.as_f64(),
        Theirs::String(text) => ours.is_str(text) && ours.as_str().unwrap().to_string() == *text,
        Theirs::Array(elements) => ours.elements().is_some_and(|ours| {
            ours.clone().count() == elements.len()
                && ours.zip(elements).all(|(ours, theirs)| is_same(ours, theirs))
        }),
        Theirs::Object(members) => {
            ours.members().is_some_and(|mut ours| ours.all(|(key, _)| members.contains_key(&key.to_string())))
                && members.iter().all(|(key, theirs)| ours.get(key).is_some_and(|ours| is_same(ours, theirs)))
        }
    }
}
