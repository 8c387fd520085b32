//! The scanner, lookups, the canonical form and the number primitives.

use kryverify::json::{self, Kind, Scanner, Value};
use kryverify::{Failure, Reason};
use kryverify_tests::{corpus, corpus_lines};

fn canon(input: impl AsRef<[u8]>) -> Result<String, Failure> {
    let input = input.as_ref();
    let mut workspace = vec![0; json::canonical_workspace_size(input.len())];
    json::canonicalize(input, &mut workspace).map(|text| String::from_utf8(text.to_vec()).unwrap())
}

#[test]
fn the_must_accept_corpus_has_pythons_canonical_form() {
    for case in corpus_lines("json-accept.ndjson") {
        assert_eq!(canon(case["input"].as_str().unwrap()).unwrap(), case["canon"], "{}", case["id"]);
    }
}

#[test]
fn the_primitives_of_the_specification_hold() {
    let Some(folder) = corpus("kry-v1.3/primitives") else { return };
    let text = |case: Value, key| case.get(key).unwrap().as_str().unwrap().to_string();

    let file = std::fs::read(folder.join("canonical_json.json")).unwrap();
    for case in json::parse(&file).unwrap().get("cases").unwrap().elements().unwrap() {
        assert_eq!(canon(case.get("input_object").unwrap().text()).unwrap(), text(case, "expected_bytes"));
    }
    let file = std::fs::read(folder.join("canon_f64.json")).unwrap();
    for case in json::parse(&file).unwrap().get("cases").unwrap().elements().unwrap() {
        match case.get("input_number") {
            Some(number) => {
                assert_eq!(
                    json::canon_f64(number.as_f64().unwrap()).unwrap(),
                    text(case, "expected_hex").as_bytes()
                );
            }
            None => assert_eq!([f64::NAN, f64::INFINITY].map(json::canon_f64), [None; 2]),
        }
    }
}

#[test]
fn numbers_are_spelled_as_python_spells_them() {
    for (input, expected) in [
        ("-0", "0"),
        ("-0.0", "-0.0"),
        ("-0e5", "-0.0"),
        ("1.50", "1.5"),
        ("10.00", "10.0"),
        ("1E2", "100.0"),
        ("0.0001", "0.0001"),
        ("0.00001", "1e-05"),
        ("-0.0000123", "-1.23e-05"),
        ("0.000001", "1e-06"),
        ("-2.5e-9", "-2.5e-09"),
        ("1e-10", "1e-10"),
        ("1e-400", "0.0"),
        ("1e15", "1000000000000000.0"),
        ("9999999999999998.0", "9999999999999998.0"),
        ("10000000000000000.0", "1e+16"),
        ("123456789012345678.0", "1.2345678901234568e+17"),
        ("161852602146008.125", "161852602146008.12"),
        ("9.000000000000001", "9.000000000000002"),
        ("5e-324", "5e-324"),
        ("123456789012345678901234567890", "123456789012345678901234567890"),
    ] {
        assert_eq!(canon(input).unwrap(), expected, "{input}");
    }
}

#[test]
fn a_short_decimal_comes_out_as_it_does_with_an_exponent() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100_000 {
        let (whole_digits, fraction_digits) = (random.u32(0..17), random.usize(1..18));
        let whole = random.u64(..10_u64.pow(whole_digits));
        let fraction: String =
            (0..fraction_digits).map(|_| if random.bool() { '0' } else { random.digit(10) }).collect();
        let literal = format!("{whole}.{fraction}");
        assert_eq!(canon(&literal), canon(format!("{literal}e0")), "{literal}");
    }
}

#[test]
fn decimals_convert_as_the_standard_library_does() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..100_000 {
        // Odd multiples of a power of two lie at or near the midpoints between doubles.
        let (whole, places) = (random.u64(..) >> random.u32(..64), random.usize(..8));
        let fraction = format!("{:.places$}", f64::from(random.u8(..16)) / 16.0);
        for literal in [format!("{whole}{}", &fraction[1..]), format!("0.{whole}")] {
            assert_eq!(json::parse(literal.as_bytes()).unwrap().as_f64(), literal.parse().ok(), "{literal}");
        }
    }
}

#[test]
fn rounding_is_that_of_the_exact_decimal_expansion() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..100_000 {
        let value = match random.u8(..3) {
            0 => f64::from_bits(random.u64(..)),
            1 => f64::from(random.i32(..)) / f64::from(1 << random.u8(..20)),
            _ => random.f64() * 10_f64.powi(random.i32(-25..18)),
        };
        let places = random.usize(..=22);
        let expected: f64 = format!("{value:.places$}").parse().unwrap();
        let rounded = json::round(value, places as u32);
        assert!(rounded.to_bits() == expected.to_bits() || value.is_nan(), "{value:e} at {places}");
    }
    assert!(json::round(1.0, 23).is_nan());
}

#[test]
fn keys_sort_by_code_point_and_the_last_repeat_counts() {
    for (input, expected) in [
        (r#"{"b":1,"a":2,"b":3}"#, r#"{"a":2,"b":3}"#),
        (r#"{"\u0061":1,"a":{"x":1,"x":[]}}"#, r#"{"a":{"x":[]}}"#),
        (r#"{"\ud83d\ude00":1,"\uffff":2,"\ud83d":3}"#, r#"{"\ud83d":3,"\uffff":2,"\ud83d\ude00":1}"#),
        (r#"{"a ":1,"a":2,"a\u0000":3,"a!":4,"a\"":5}"#, r#"{"a":2,"a\u0000":3,"a ":1,"a!":4,"a\"":5}"#),
        (r#"{"éa":1,"èz":2,"z":3,"\n":4,"":5}"#, r#"{"":5,"\n":4,"z":3,"\u00e8z":2,"\u00e9a":1}"#),
        (r#"{"12345678é":1,"12345678z":2}"#, r#"{"12345678z":2,"12345678\u00e9":1}"#),
        ("\"\x7f/\\/\\b\\u000C\"", r#""\u007f//\b\f""#),
    ] {
        assert_eq!(canon(input).unwrap(), expected);
    }
}

#[test]
fn strings_compare_as_their_code_points_do_however_they_are_spelled() {
    let units = r#"a u d83d \\ \" \n \u0061 é \u00e9 \u00E9 \uffff \ud83d \ud83e \ude00 \ude01 😀"#;
    let (units, mut random) = (units.split(' ').collect::<Vec<_>>(), fastrand::Rng::with_seed(4));
    let mut text =
        |most| (0..random.usize(..=most)).map(|_| *random.choice(&units).unwrap()).collect::<String>();
    for _ in 0..200_000 {
        let start = text(6);
        let quoted = [(); 2].map(|()| format!("\"{start}{}\"", text(2)));
        let [left, right] =
            quoted.each_ref().map(|text| json::parse(text.as_bytes()).unwrap().as_str().unwrap());
        assert_eq!(left.cmp(&right), left.code_points().cmp(right.code_points()), "{quoted:?}");
    }
}

#[test]
fn random_keys_sort_as_strings_do() {
    let mut random = fastrand::Rng::with_seed(3);
    let alphabet = ['\0', '\n', ' ', '"', '\\', 'a', 'a', 'a', 'a', 'b', '\x7f', 'é', '\u{ffff}', '😀'];
    for _ in 0..2000 {
        let keys: Vec<String> = (0..random.usize(..60))
            .map(|_| (0..random.usize(..11)).map(|_| random.choice(alphabet).unwrap()).collect())
            .collect();
        let members: Vec<_> =
            keys.iter().zip(0..).map(|(key, at)| format!("{}:{at}", serde_json::json!(key))).collect();
        let expected: std::collections::BTreeMap<_, _> = keys.into_iter().zip(0..).collect();
        let output = canon(format!("{{{}}}", members.join(","))).unwrap();
        let members = json::parse(output.as_bytes()).unwrap().members().unwrap();
        assert!(
            members.map(|(key, value)| (key.to_string(), value.as_u64().unwrap())).eq(expected),
            "{output}"
        );
    }
}

#[test]
fn each_syntax_error_has_its_cause_and_place_wherever_the_input_is_cut() {
    let deep = "[".repeat(65);
    for (input, reason, offset) in [
        (&b"[1,]"[..], Reason::ExpectedValue, 3),
        (b"[}", Reason::ExpectedValue, 1),
        (b"NaN", Reason::ExpectedValue, 0),
        (b"nul!", Reason::ExpectedValue, 3),
        (b"\x0c1", Reason::ExpectedValue, 0),
        (b" \xEF\xBB\xBF1", Reason::ExpectedValue, 1),
        (b"\xEF\xBB1", Reason::ExpectedValue, 0),
        (b"{\"a\":]", Reason::ExpectedValue, 5),
        (b"{\"a\":1,}", Reason::ExpectedKey, 7),
        (b"{1:1}", Reason::ExpectedKey, 1),
        (b"{\"a\" 1}", Reason::ExpectedColon, 5),
        (b"[1 2]", Reason::ExpectedComma, 3),
        (b"[1}", Reason::ExpectedComma, 2),
        (b"{\"a\":1]", Reason::ExpectedComma, 6),
        (b"{} {}", Reason::TrailingData, 3),
        (b"1,", Reason::TrailingData, 1),
        (b"01", Reason::BadNumber, 1),
        (b"-", Reason::BadNumber, 1),
        (b"[1.]", Reason::BadNumber, 3),
        (b"[1e+]", Reason::BadNumber, 4),
        (b"\"\\x\"", Reason::BadEscape, 2),
        (b"\"\\u12g4\"", Reason::BadEscape, 5),
        (b"\"0123456789\n1234567\"", Reason::ControlCharacter, 11),
        (b"\"\xC0\x80\"", Reason::BadUtf8, 1),
        (b"\"\xED\xA0\x80\"", Reason::BadUtf8, 2),
        (b"\"\xF4\x90\x80\x80\"", Reason::BadUtf8, 2),
        (b"\"\xC3\"", Reason::BadUtf8, 2),
        (b"[1", Reason::UnexpectedEnd, 2),
        (b"\"a", Reason::UnexpectedEnd, 2),
        (b"tru", Reason::UnexpectedEnd, 3),
        (deep.as_bytes(), Reason::TooDeep, 64),
    ] {
        for cut in 0..=input.len() {
            let mut scanner = Scanner::new();
            let _ = (scanner.update(&input[..cut]), scanner.update(&input[cut..]));
            assert_eq!(scanner.finish(), Err(Failure::new(reason).at(offset)), "{}", input.escape_ascii());
        }
    }
    for blank in ["", " \r\n", "\u{feff}"] {
        assert_eq!(canon(blank), Err(Reason::EmptyInput.into()));
    }
}

#[test]
fn only_converting_readers_refuse_numbers_out_of_range() {
    let digits = |count| "9".repeat(count);
    for (number, reason) in [
        ("1e309".into(), Some(Reason::NumberOverflow)),
        (format!("{}.0", digits(309)), Some(Reason::NumberOverflow)),
        (format!("{}.0", digits(308)), None),
        (digits(641), Some(Reason::TooManyDigits)),
        (format!("-{}", digits(640)), None),
    ] {
        let (input, expected) = (format!("[{number}]"), reason.map(|reason| Failure::new(reason).at(1)));
        assert_eq!(canon(&input).err(), expected);
        assert_eq!(json::parse_convertible(input.as_bytes()).err(), expected);
        assert!(json::parse(input.as_bytes()).is_ok());
    }
}

#[test]
fn a_short_workspace_is_refused_and_the_stated_size_is_enough() {
    let inputs =
        ["{}", "1e15", "{\"\":{\"\":{\"\":0,\"\":0}}}", "{\"\x7f\x7f\x7f\":\"\x7f\x7f\x7f\x7f\",\"a\":1.10}"];
    for input in inputs {
        let (expected, enough) = (canon(input).unwrap(), json::canonical_workspace_size(input.len()));
        for size in 0..enough {
            match json::canonicalize(input.as_bytes(), &mut vec![0; size]) {
                Ok(output) => assert_eq!(output, expected.as_bytes()),
                Err(failure) => assert_eq!(failure, Failure::needs_workspace(enough)),
            }
        }
    }
}

#[test]
fn commit_is_the_hash_of_the_canonical_form() {
    let digest = json::commit(b" { } ", &mut [0; 64]).unwrap();
    assert_eq!(hex::encode(digest), "44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a");
}

#[test]
fn values_are_found_by_what_their_keys_stand_for() {
    let text = "\u{feff} {\"a\": 1, \"\\u0061\": [ -0, 2.0, \"]\\\"\", {\"x\": [ ]} ], \"s\": \"é\\ud83d\\ude00\\n\", \"\\\\n\": 0}\n";
    let root = json::parse(text.as_bytes()).unwrap();
    let [array, string, absent] = root.pick(["a", "s", "\n"]);
    assert!(absent.is_none() && root.get("\\n").is_some());

    let elements: Vec<_> = array.unwrap().elements().unwrap().collect();
    let each = |read: fn(Value) -> bool| elements.iter().copied().map(read).collect::<Vec<_>>();
    assert!(elements.iter().map(|value| value.kind()).eq([
        Kind::Integer,
        Kind::Float,
        Kind::String,
        Kind::Object
    ]));
    assert_eq!(each(|value| value.is_truthy()), [false, true, true, true]);
    assert_eq!(each(|value| value.is_count()), [true, false, false, false]);
    assert_eq!(each(|value| value.as_u64() == Some(0)), [true, false, false, false]);
    assert_eq!(elements[0].as_f64().map(f64::to_bits), Some(0));
    assert!(!elements[3].get("x").unwrap().is_truthy());

    let string = string.unwrap().as_str().unwrap();
    assert_eq!(string.unescape(&mut [0; 7]), Ok("é😀\n"));
    assert_eq!(string.unescape(&mut [0; 6]), Err(Failure::needs_workspace(7)));
    assert_eq!(string.as_plain(), None);
    let lone = json::parse(br#""\ud83d!""#).unwrap().as_str().unwrap();
    assert_eq!(lone.unescape(&mut [0; 8]), Err(Reason::LoneSurrogate.into()));
    assert!(lone != "\u{fffd}!");
}
