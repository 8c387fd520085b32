//! PDRs, and their envelope over other payloads.

use crate::case::Case;
use crate::mint::{Notary, base64, base64url, sha256};

/// The work that the sample record is for.
const WORK: &str = "The quarterly report, as delivered.\n";
const LOCK: u8 = 4;
const SETTLED: u8 = 9;
const AGENT_SIGNATURE: [u8; 64] = [0x51; 64];
const AGENT_KEY: [u8; 32] = [0x52; 32];

fn notary() -> Notary {
    Notary::new(1)
}

fn agent() -> Notary {
    Notary::new(7)
}

fn record() -> Vec<u8> {
    notary().external(3, sha256(WORK))
}

fn case(name: &str, input: impl AsRef<[u8]>) -> Case {
    Case::new(name).with("input", input).with("key", notary().key())
}

fn valid(case: Case, version: u8, payment_type: u8) -> Case {
    let case = if case.get("work_hash").is_none() { case.with("unchecked", "work") } else { case };
    let case = if version == 4 { case.with("unchecked", "agent_signature") } else { case };
    accepted(case, version, payment_type)
}

/// A valid case with no more than the caveats that it has already.
fn accepted(case: Case, version: u8, payment_type: u8) -> Case {
    case.expect("VALID", "verified")
        .with("version", version.to_string())
        .with("payment_type", payment_type.to_string())
        .with("timestamp", Notary::TIMESTAMP.to_string())
}

/// Every case of `pdr.txt`.
pub fn cases() -> Vec<Case> {
    [
        forms(),
        spellings(),
        unreadable(),
        signatures(),
        expectations(),
        agents(),
        payments(),
        several_keys(),
        escrows(),
    ]
    .concat()
}

fn forms() -> Vec<Case> {
    let (notary, record, work) = (notary(), record(), sha256(WORK));
    let edited = |at: usize, byte| notary.resign(&record, |payload| payload[at] = byte);
    vec![
        valid(case("v2.3", &record), 3, 5).with("payload_hash", work),
        valid(case("v2.2", notary.external(2, work)), 2, 1).with("payload_hash", work),
        valid(case("v2.4", notary.external(4, work)), 4, 5),
        valid(case("internal", notary.internal(1, work, 7, 0)), 3, 1).with("payload_hash", work),
        valid(case("unlisted payment type", edited(2, 0x77)), 3, 0x77),
        case("empty", "").expect("PARSE_ERROR", "empty_input"),
        case("cut short", &record[..200]).expect("PARSE_ERROR", "pdr_length"),
        case("a byte too long", [&record[..], b"\n"].concat()).expect("PARSE_ERROR", "pdr_length"),
        case("version 2 in 239 bytes", edited(0, 2)).expect("PARSE_ERROR", "pdr_length"),
        case("version 5", edited(0, 5)).expect("PARSE_ERROR", "pdr_version"),
        case("scheme 2", edited(1, 2)).expect("INVALID", "signature_scheme"),
    ]
}

/// Every way to write a record as text.
fn spelled(record: &[u8]) -> [(&'static str, String); 24] {
    let text = base64(record);
    let escaped = text.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    let wrapped = format!("{}\n{}\n", &text[..76], &text[76..]);
    [
        ("hex", hex::encode_upper(record)),
        ("wrapped base64", format!("\u{FEFF}{}", wrapped.replace('\n', "\r\n"))),
        ("broken where a shorter record would end", format!("{}\n{}", &text[..258], &text[258..])),
        ("base64url", base64url(record)),
        ("link", format!("https://verify.example/?a=1&pdr={escaped}#top")),
        ("shortest link", format!("https://verify.example/?pdr={escaped}")),
        ("API link", format!("https://api.example/v1/pdr/verify/{}", base64url(record))),
        ("API link with more after it", format!("https://api.example/v1/pdr/verify/{text}/?format=json")),
        ("indented with a tab", format!("\t{text}")),
        ("reply", format!(r#"{{"result": {{"pdr_b64": "{}"}}}}"#, text.replace('/', "\\/"))),
        ("base64 in quotes", format!("\"{text}\"\n")),
        ("hex in quotes", format!("\"0x{}\"", hex::encode(record))),
        ("link in quotes", format!("\"https://verify.example/?pdr={escaped}\"")),
        ("after Bearer", format!("Bearer '{text}'")),
        ("link wrapped in its host", format!("https://verify.exam\nple/?pdr={escaped}")),
        ("link wrapped everywhere", format!("https://verify.example/?p\r\n dr={}&utm=a\nbc", wrapped.trim())),
        ("link with no scheme", format!("verify.example/v1/pdr/verify/?pdr={text}")),
        ("link with another in it", format!("https://verify.example/?from=https://a.example/s/x&pdr={text}")),
        ("link as jq -Rs prints it", format!("{:?}", format!("https://verify.example/?pdr={escaped}\n"))),
        (
            "link with escaped slashes",
            format!("\"https://api.example/v1/pdr/verify/{text}\"").replace('/', "\\/"),
        ),
        ("hex as jq -Rs prints it", format!("{:?}", format!("0x{}\n", hex::encode(record)))),
        ("reply with it twice", format!(r#"{{"pdr_b64": "{text}", "result": {{"pdr_b64": "{text}"}}}}"#)),
        ("wrapped, then quoted", format!("{wrapped:?}")),
        ("quoted, then wrapped", format!("\"{}\"", wrapped.trim())),
    ]
}

/// Each spelling, with a twin whose payment type was changed.
fn spellings() -> Vec<Case> {
    let mut forged = record();
    forged[2] = 1;
    let honest = spelled(&record()).map(|(name, input)| valid(case(name, input), 3, 5));
    let forged = spelled(&forged)
        .map(|(name, input)| case(&format!("forged: {name}"), input).expect("INVALID", "signature_mismatch"));
    [honest, forged].concat()
}

fn unreadable() -> Vec<Case> {
    let (text, link) = (base64(record()), format!("https://verify.example/?pdr={}", base64url(record())));
    let several = |name, input: String| case(name, input).expect("PARSE_ERROR", "several_records");
    vec![
        case("prose", "not a record!").expect("PARSE_ERROR", "not_a_pdr"),
        case("long prose", "not a record! ".repeat(50)).expect("PARSE_ERROR", "not_a_pdr"),
        case("one quote", format!("\"{text}")).expect("PARSE_ERROR", "not_a_pdr"),
        case("another link", "https://verify.example/about").expect("PARSE_ERROR", "not_a_pdr"),
        case("base64 cut short", &text[..301]).expect("PARSE_ERROR", "pdr_length"),
        case("base64 that runs on", text.repeat(2)).expect("PARSE_ERROR", "pdr_length"),
        case("gzip", b"\x1F\x8B\x08\x00").expect("PARSE_ERROR", "gzip_input"),
        case("zip", b"PK\x03\x04\x14\x00").expect("PARSE_ERROR", "zip_input"),
        case("shield id", "91ce7b66").expect("NOT_CHECKED", "shield_id"),
        case("shield link", "https://verify.example/s/91ce7b66\n").expect("NOT_CHECKED", "shield_id"),
        case("reply with no record", r#"{"result": null}"#).expect("INVALID", "missing_field"),
        several("two lines", format!("{text}\n").repeat(2)),
        several("two lines of hex", format!("{}\r\n", hex::encode(record())).repeat(2)),
        several("two lines in quotes", format!("{text:?}\n").repeat(2)),
        several("two wrapped records", format!("{}\n{}\n", &text[..76], &text[76..]).repeat(2)),
        several("two links", format!("{link}\n").repeat(2)),
        several("a link, then a record", format!("{link}#top\n{text}")),
        several("a record, then a link", format!("{text}\n{link}")),
        case("two raw records", record().repeat(2)).expect("PARSE_ERROR", "several_records"),
        several("a record before a link", format!("{text} {link}")),
        several("a record and a comma before a link", format!("{text},{link}")),
        several("a record after a link", format!("{link}&x=1 {text}")),
        several("a record in another parameter", format!("{link}&x={}", hex::encode(record()))),
        several("a record and a link in an array", format!(r#"["{text}","{link}&a=b"]"#)),
        several("an escaped second parameter", format!("{link}&%70dr=91ce7b66")),
        several("an empty first parameter", link.replace("?", "?PDR=&")),
        several("a shield link with a record", link.replace("/?", "/s/91ce7b66?")),
        several("a link, then a shield link", format!("{link}#top\nhttps://verify.example/s/91ce7b66")),
        case("a record in a shield link's fragment", link.replace("/?", "/s/91ce7b66#?"))
            .expect("PARSE_ERROR", "several_records"),
        case("a record in the fragment", link.replace("/?", "/#?")).expect("PARSE_ERROR", "not_a_pdr"),
        case("words before a link", format!("91ce7b66\n{link}")).expect("PARSE_ERROR", "not_a_pdr"),
        case("words after a link", format!("{link}&x=1 91ce7b66")).expect("PARSE_ERROR", "not_a_pdr"),
        case(
            "a reply with two records",
            format!(r#"{{"pdr_b64": "{text}", "result": {{"pdr_b64": "AAAA"}}}}"#),
        )
        .expect("INVALID", "repeated_member"),
        several("two records in one link", format!("{link}&pdr={text}")),
    ]
}

fn signatures() -> Vec<Case> {
    let record = record();
    let patched = |at: usize, bytes: &[u8]| [&record[..at], bytes, &record[at + bytes.len()..]].concat();
    let under = |name, key: [u8; 32]| Case::new(name).with("input", &record).with("key", key);
    let point = |y| std::array::from_fn(|at| if at == 0 { y } else { 0 });
    vec![
        case("payment type changed", patched(2, &[0])).expect("INVALID", "signature_mismatch"),
        case("S beyond the order", patched(238, &[0x20])).expect("INVALID", "signature_out_of_range"),
        case("R of small order", patched(175, &point(1))).expect("INVALID", "small_order_signature"),
        under("another key", Notary::new(2).key()).expect("INVALID", "signature_mismatch"),
        under("key of small order", point(1)).expect("NOT_CHECKED", "weak_key"),
        under("key off the curve", point(2)).expect("NOT_CHECKED", "key_off_curve"),
    ]
}

fn expectations() -> Vec<Case> {
    let (notary, record, work) = (notary(), record(), sha256(WORK));
    let internal = notary.internal(1, work, 7, 0);
    let anonymous = notary.resign(&record, |payload| payload[47..79].fill(0));
    let bilateral = notary.external(4, sha256([&work[..], &AGENT_SIGNATURE, &AGENT_KEY].concat()));
    let bound = |name, record: &[u8], work: [u8; 32]| {
        case(name, record)
            .with("work_hash", work)
            .with("agent_signature", AGENT_SIGNATURE)
            .with("agent_key", AGENT_KEY)
    };
    let everything = case("issuer, subject and work", &record).with("issuer", Notary::ISSUER);
    vec![
        valid(everything.with("subject", Notary::SUBJECT).with("work_hash", work), 3, 5),
        valid(
            case("internal subject and work", &internal)
                .with("subject", Notary::SUBJECT)
                .with("work_hash", work),
            3,
            1,
        ),
        case("a prefix of the issuer", &record)
            .with("issuer", "notary.example")
            .expect("INVALID", "issuer_mismatch"),
        case("an empty issuer", &record).with("issuer", "").expect("INVALID", "issuer_mismatch"),
        case("internal issuer", &internal)
            .with("issuer", Notary::ISSUER)
            .expect("NOT_CHECKED", "nothing_to_compare"),
        case("another subject", &record).with("subject", "eve.near").expect("INVALID", "subject_mismatch"),
        case("no subject", anonymous)
            .with("subject", Notary::SUBJECT)
            .expect("NOT_CHECKED", "nothing_to_compare"),
        case("other work", &record).with("work_hash", sha256("")).expect("INVALID", "work_mismatch"),
        valid(bound("binding", &bilateral, work), 4, 5),
        bound("binding of other work", &bilateral, sha256("")).expect("INVALID", "binding_mismatch"),
        bound("binding in version 3", &record, work).expect("NOT_CHECKED", "not_bilateral"),
        case("version 4 and work alone", &bilateral)
            .with("work_hash", work)
            .expect("NOT_CHECKED", "agent_needed"),
    ]
}

fn agents() -> Vec<Case> {
    let work = sha256(WORK);
    let bound = |name, signature: [u8; 64]| {
        case(name, notary().external(4, sha256([&work[..], &signature, &agent().key()].concat())))
            .with("work_hash", work)
            .with("agent_signature", signature)
            .with("agent_key", agent().key())
    };
    let signed = |payload: &[u8]| agent().envelope_signature(payload);
    vec![
        accepted(bound("agent signed the hash", signed(&work)), 4, 5),
        accepted(bound("agent signed its hex", signed(hex::encode(work).as_bytes())), 4, 5),
        valid(bound("agent signed upper-case hex", signed(hex::encode_upper(work).as_bytes())), 4, 5),
        valid(bound("agent signed other work", signed(&sha256(""))), 4, 5),
        valid(bound("another agent signed", notary().envelope_signature(&work)), 4, 5),
        valid(bound("agent signature of zeros", [0; 64]), 4, 5),
    ]
}

fn payments() -> Vec<Case> {
    let unpaid = notary().resign(&record(), |payload| payload[2] = 0);
    vec![
        valid(case("an accepted payment", record()).with("payment_types", [1, 5]), 3, 5),
        valid(case("payment of v2.2", notary().external(2, sha256(WORK))).with("payment_types", [1]), 2, 1),
        valid(case("unpaid", &unpaid), 3, 0),
        case("unpaid where payment is required", &unpaid)
            .with("payment_types", [1, 5])
            .expect("INVALID", "payment_mismatch"),
    ]
}

fn several_keys() -> Vec<Case> {
    let among = |name, record: Vec<u8>| case(name, record).with("other_key", Notary::new(2).key());
    let [settled, foreign_lock] = [(1, SETTLED, 8, 7), (2, LOCK, 7, 0)]
        .map(|(seed, kind, seq, parent)| Notary::new(seed).internal(kind, sha256(WORK), seq, parent));
    vec![
        valid(among("the second key", record()).with("work_hash", sha256(WORK)), 3, 5),
        valid(
            among("escrow under the second key", settled)
                .with("escrow_lock", notary().internal(LOCK, sha256(WORK), 7, 0)),
            3,
            SETTLED,
        ),
        among("neither key", agent().external(3, sha256(WORK))).expect("INVALID", "signature_mismatch"),
        among("the first key, and other work", foreign_lock)
            .with("work_hash", sha256(""))
            .expect("INVALID", "work_mismatch"),
        case("a weak key in the list", record()).with("other_key", [0; 32]).expect("NOT_CHECKED", "weak_key"),
    ]
}

fn escrows() -> Vec<Case> {
    let internal = |kind, seq, parent| notary().internal(kind, sha256(WORK), seq, parent);
    let pair = |name, settled: Vec<u8>, lock: Vec<u8>| case(name, settled).with("escrow_lock", lock);
    let foreign_lock = Notary::new(2).internal(LOCK, sha256(WORK), 7, 0);
    vec![
        valid(pair("escrow", internal(SETTLED, 8, 7), internal(LOCK, 7, 0)), 3, SETTLED),
        pair("another lock", internal(SETTLED, 8, 6), internal(LOCK, 7, 0))
            .expect("INVALID", "escrow_mismatch"),
        pair("zeros in both", internal(SETTLED, 0, 0), internal(LOCK, 0, 0))
            .expect("INVALID", "escrow_mismatch"),
        pair("not settled", internal(1, 8, 7), internal(LOCK, 7, 0)).expect("INVALID", "not_settled"),
        pair("not a lock", internal(SETTLED, 8, 7), internal(1, 7, 0))
            .expect("INVALID", "not_an_escrow_lock"),
        pair("lock by another key", internal(SETTLED, 8, 7), foreign_lock)
            .expect("INVALID", "signature_mismatch"),
    ]
}

/// Every case of `envelope.txt`.
pub fn envelope_cases() -> Vec<Case> {
    let signed = |name, input: &str, payload: &str| {
        case(name, input).with("signature", notary().envelope_signature(payload.as_bytes()))
    };
    vec![
        signed("any payload", WORK, WORK).expect("VALID", "verified"),
        signed("empty payload", "", "").expect("VALID", "verified"),
        signed("another payload", "abc", "abd").expect("INVALID", "signature_mismatch"),
    ]
}

/// The files for `examples/records`.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("notary.key", format!("{}\n", hex::encode(notary().key())).into()),
        ("pdr.txt", format!("{}\n", base64(record())).into()),
        ("work.txt", WORK.into()),
    ]
}
