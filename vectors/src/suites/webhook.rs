//! ckrets webhooks.

use crate::case::Case;
use crate::mint::{Ckrets, Delivery};
use serde_json::{Value, json};

/// When the deliveries were signed.
pub const CREATED: u64 = 1_798_761_600;

const BODY: &str = r#"{"id":"evt_7","type":"secret.revealed"}"#;

/// Signs the deliveries.
pub fn signer() -> Ckrets {
    Ckrets::new(6)
}

fn deliver(body: &str) -> Delivery {
    signer().deliver(body, &signer().parameters(CREATED, CREATED + 300))
}

fn received(name: &str, delivery: &Delivery, url: &str, key_use: &str, now: u64) -> Case {
    let case = Case::new(name).with("input", &delivery.body).with("url", url).with("now", now.to_string());
    delivery.with_headers(case.with("jwks", json!({"keys": [signer().jwk(key_use)]}).to_string()))
}

fn at(name: &str, delivery: &Delivery, now: u64) -> Case {
    received(name, delivery, Ckrets::URL, "ckrets-event", now)
}

fn edited(name: &str, edit: impl FnOnce(&mut Delivery)) -> Case {
    let mut delivery = deliver(BODY);
    edit(&mut delivery);
    at(name, &delivery, CREATED)
}

fn valid(case: Case) -> Case {
    case.expect("VALID", "verified").with("id", Ckrets::EVENT_ID).with("created", CREATED.to_string())
}

/// Every case of `webhook.txt`.
pub fn cases() -> Vec<Case> {
    [deliveries(), keys(), saved_headers(), mixed_traces()].concat()
}

fn deliveries() -> Vec<Case> {
    let honest = deliver(BODY);
    let brief = signer().deliver(BODY, &signer().parameters(CREATED, CREATED));
    let reworded =
        |old, new| signer().deliver(BODY, &signer().parameters(CREATED, CREATED).replace(old, new));
    vec![
        valid(at("oldest", &honest, CREATED + 300)),
        valid(at("newest", &honest, CREATED - 60)),
        valid(at("expired by our clock only", &brief, CREATED + 60)),
        valid(edited("names in capitals", |it| {
            it.headers.iter_mut().for_each(|(name, _)| name.make_ascii_uppercase())
        })),
        at("too old", &honest, CREATED + 301).expect("INVALID", "too_old"),
        at("too new", &honest, CREATED - 61).expect("INVALID", "too_new"),
        at("expired", &brief, CREATED + 61).expect("INVALID", "expired"),
        at("another tag", &reworded("ckrets-", ""), CREATED).expect("INVALID", "header_shape"),
        at("a quote in the key id", &reworded("key-", "key\"-"), CREATED).expect("INVALID", "header_shape"),
        at("a time with a sign", &reworded("created=", "created=+"), CREATED)
            .expect("INVALID", "header_shape"),
        at("another id", &deliver(r#"{"id":"evt_8"}"#), CREATED).expect("INVALID", "event_id_mismatch"),
        at("body in an array", &deliver("[]"), CREATED).expect("INVALID", "not_an_object"),
        received("another URL", &honest, "https://eve.example/", "ckrets-event", CREATED)
            .expect("INVALID", "signature_mismatch"),
        received("receipt key", &honest, Ckrets::URL, "sig", CREATED).expect("INVALID", "unsuitable_key"),
        edited("newline after the body", |it| it.body.push('\n')).expect("INVALID", "body_mismatch"),
        edited("no signature", |it| it.headers.truncate(4)).expect("INVALID", "missing_header"),
        edited("a header twice", |it| it.headers.push(it.headers[2].clone()))
            .expect("INVALID", "repeated_header"),
        edited("line break", |it| it.headers[1].1.push('\n')).expect("INVALID", "line_break"),
    ]
}

fn without_headers(name: &str, key: &Value) -> Case {
    let case = Case::new(name).with("input", BODY).with("url", Ckrets::URL).with("now", CREATED.to_string());
    case.with("jwks", json!({"keys": [key]}).to_string())
}

fn keys() -> Vec<Case> {
    let for_only = |name, operation| {
        let mut key = signer().jwk("ckrets-event");
        key["key_ops"] = json!([operation]);
        deliver(BODY).with_headers(without_headers(name, &key))
    };
    vec![
        valid(for_only("key for verifying", "verify")),
        for_only("key for deriving", "deriveKey").expect("INVALID", "unsuitable_key"),
    ]
}

/// Every way to save a delivery's headers.
fn saved(delivery: &Delivery) -> [(&'static str, String); 5] {
    let lines = delivery.header_lines();
    let request: String = lines.lines().map(|line| format!("> {line}\r\n")).collect();
    let object = |value: fn(&str) -> Value| {
        let members =
            delivery.headers.iter().map(|(name, text)| format!("{}: {}, ", json!(name), value(text)));
        format!(r#"{{{}"content-length": 39}}"#, members.collect::<String>())
    };
    let response = "} [39 bytes data]\n< HTTP/1.1 200 OK\r\n< Content-Type: text/plain\r\n< \r\n* Closing\n";
    let tunnel = "*   Trying 192.0.2.1:443...\n> CONNECT hooks.example.com:443 HTTP/1.1\r\n> \r\n";
    [
        ("lines", format!("\u{FEFF}{}", lines.replace('\r', ""))),
        (
            "a whole request",
            format!("POST /ckrets HTTP/1.1\r\nVia: a,\r\n b\r\n{lines}\r\n{BODY}\nSignature: x"),
        ),
        ("curl -v", format!("{tunnel}> POST /ckrets HTTP/2\r\n{request}> \r\n{response}")),
        ("a JSON object", object(|text| json!(text))),
        ("JSON arrays", object(|text| json!([text]))),
    ]
}

/// Each form, with a twin in which a signed header was changed, one in which it is repeated and one that lacks it.
fn saved_headers() -> Vec<Case> {
    let case =
        |name: &str, text: &str| without_headers(name, &signer().jwk("ckrets-event")).with("headers", text);
    let refused = |fault, reason, edit: fn(&mut Delivery)| {
        let mut delivery = deliver(BODY);
        edit(&mut delivery);
        saved(&delivery)
            .map(|(name, text)| case(&format!("{fault}: {name}"), &text).expect("INVALID", reason))
    };
    let [(_, lines), _, (_, curl), (_, object), (_, arrays)] = saved(&deliver(BODY));
    let malformed = [
        case("folded", &format!("{lines} more\n")).expect("INVALID", "line_break"),
        case("folded in curl -v", &curl.replace("evt_7\r\n", "evt_7\r\n>  more\r\n"))
            .expect("INVALID", "line_break"),
        case("two values in an array", &arrays.replace(r#""evt_7""#, r#""evt_7","evt_7""#))
            .expect("INVALID", "repeated_header"),
        case("a number for a value", &object.replace(r#""evt_7""#, "7")).expect("INVALID", "not_a_string"),
        case("prose among the lines", &format!("{lines}prose\n")).expect("PARSE_ERROR", "not_a_header"),
    ];
    [
        saved(&deliver(BODY)).map(|(name, text)| valid(case(name, &text))),
        refused("changed", "signature_mismatch", |it| it.headers[1].1.push('x')),
        refused("repeated", "repeated_header", |it| it.headers.push(it.headers[2].clone())),
        refused("missing", "missing_header", |it| drop(it.headers.remove(2))),
        malformed,
    ]
    .concat()
}

/// Text in which only some lines are the delivery's headers.
fn mixed_traces() -> Vec<Case> {
    let case =
        |name, text: String| without_headers(name, &signer().jwk("ckrets-event")).with("headers", text);
    let (lines, post) = (deliver(BODY).header_lines(), "> POST /ckrets HTTP/1.1\r\n");
    let marked: Vec<_> = lines.lines().map(|line| format!("> {line}\r\n")).collect();
    let (request, other) = (marked.concat(), marked.concat().replace("evt_7", "evt_8"));
    let meter = "Note: Unnecessary use of -X\n  % Total    % Received\n\r  0     0 --:--:--     0";
    vec![
        valid(case("a body with a quoted line", format!("{lines}\r\n> quoted\n"))),
        valid(case("a redirect", format!("{post}{other}> \r\n< HTTP/1.1 307\r\n{post}{request}> \r\n"))),
        valid(case("a progress meter before the request line", format!("{meter}{post}{request}"))),
        case("a redirect to other headers", format!("{post}{request}> \r\n{post}{other}"))
            .expect("INVALID", "signature_mismatch"),
        case("a trace in the body", format!("Webhook-Id: evt_8\n\n{post}{request}"))
            .expect("INVALID", "missing_header"),
        case("a trace in the body of another request", format!("Host: a\n\n{post}{request}"))
            .expect("INVALID", "missing_header"),
        case("one header in each request", format!("{post}{}", marked.join(post)))
            .expect("INVALID", "missing_header"),
        case("headers on both sides of an empty line", marked.join("> \r\n"))
            .expect("INVALID", "missing_header"),
    ]
}

/// The files for `examples/records`.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    vec![("webhook-headers.txt", deliver(BODY).header_lines().into()), ("webhook-body.json", BODY.into())]
}
