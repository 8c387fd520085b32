//! ckrets webhooks.

use crate::case::Case;
use crate::mint::{Ckrets, Delivery};
use serde_json::json;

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

/// The files for `examples/records`.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    vec![("webhook-headers.txt", deliver(BODY).header_lines().into()), ("webhook-body.json", BODY.into())]
}
