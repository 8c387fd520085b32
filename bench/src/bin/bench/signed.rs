//! Signed records, in the modes that their workloads name.

use crate::Call;
use kryverify::host::{IssuerKeys, NotaryKeys};
use kryverify::receipt::{self, Jwks, KeyUse, webhook};
use kryverify::signature::{Ed25519Key, Key, Prepared, Slot};
use kryverify::{Failure, Verdict, merkle, nep413, pdr};
use kryverify_vectors::case::Case;
use std::hint::black_box;

fn text<'a>(case: &'a Case, field: &str) -> &'a str {
    case.text(field).unwrap()
}

fn inputs(case: &Case) -> Vec<&[u8]> {
    case.all("input").collect()
}

/// The verdict that every record got.
fn shared_verdict<T>(outcomes: impl Iterator<Item = Result<T, Failure>>) -> Verdict {
    let verdicts =
        outcomes.map(|outcome| black_box(outcome).map_or_else(|why| why.verdict(), |_| Verdict::Valid));
    verdicts.reduce(|first, next| if first == next { first } else { Verdict::NotChecked }).unwrap()
}

/// Times the preparing of `key`, or else `verify` under the prepared key.
fn under<'a, K: Key>(
    case: &'a Case,
    key: K,
    mut verify: impl FnMut(&str, &Prepared<K, Vec<Slot<K>>>) -> Verdict + 'a,
) -> Call<'a> {
    let slots = Slot::<K>::needed(text(case, "window_bits").parse().unwrap());
    let prepare = move || Prepared::new(black_box(key), vec![Slot::default(); slots]);
    let (mode, prepared) = (text(case, "mode"), prepare().unwrap());
    Box::new(move || match mode {
        "prepare" => shared_verdict([prepare()].into_iter()),
        _ => verify(mode, &prepared),
    })
}

pub fn pdr(case: &Case) -> Call<'_> {
    if text(case, "mode") == "set" {
        let records = inputs(case);
        let keys = Vec::from_iter(case.all("key").map(|key| key.try_into().unwrap()));
        return Box::new(move || {
            let keys = NotaryKeys::new(keys.iter().map(|&key| Ed25519Key::from_bytes(key).unwrap()));
            shared_verdict(
                records.iter().map(|record| keys.verifier().verify(record).map_err(|error| error.failure)),
            )
        });
    }
    let (records, expected) = (inputs(case), pdr::Expected::default());
    let key_bytes = case.get("key").unwrap().try_into().unwrap();
    let key = move || Ed25519Key::from_bytes(black_box(key_bytes)).unwrap();
    under(case, key(), move |mode, prepared| match mode {
        "plain" => shared_verdict(records.iter().map(|record| pdr::verify(record, &key(), &expected))),
        "prepared" => shared_verdict(records.iter().map(|record| pdr::verify(record, prepared, &expected))),
        _ => shared_verdict(pdr::verify_batch(&records, prepared, &expected)),
    })
}

pub fn nep413(case: &Case) -> Call<'_> {
    let (documents, expected) =
        (inputs(case), nep413::Expected { recipient: text(case, "recipient"), nonce: None });
    let key_bytes = Ed25519Key::decode(case.get("key").unwrap()).unwrap();
    let key = move || Ed25519Key::from_bytes(black_box(&key_bytes)).unwrap();
    under(case, key(), move |mode, prepared| {
        let documents = documents.iter().copied();
        match mode {
            "plain" => shared_verdict(documents.map(|json| nep413::verify_json(json, &key(), &expected))),
            "prepared" => {
                shared_verdict(documents.map(|json| nep413::verify_json(json, prepared, &expected)))
            }
            _ => shared_verdict(nep413::verify_json_batch(documents, prepared, &expected)),
        }
    })
}

pub fn merkle(case: &Case) -> Call<'_> {
    let (replies, root) = (inputs(case), case.get("root").unwrap().try_into().unwrap());
    let tree = merkle::Tree { root, size: text(case, "size").parse().unwrap() };
    Box::new(move || shared_verdict(replies.iter().map(|reply| merkle::verify_json(black_box(reply), &tree))))
}

pub fn receipt(case: &Case) -> Call<'_> {
    let (tokens, expected) = (inputs(case), receipt::Expected::issuer(text(case, "issuer")));
    let jwks_text = case.get("jwks").unwrap();
    if text(case, "mode") == "set" {
        return Box::new(move || {
            let keys = IssuerKeys::new(jwks_text).unwrap();
            let verifier = keys.verifier(expected.issuer);
            shared_verdict(tokens.iter().map(|token| verifier.verify(token).map_err(|error| error.failure)))
        });
    }
    let jwks = || Jwks::parse(black_box(jwks_text)).unwrap();
    let mut workspace = vec![0; receipt::workspace_size(tokens.concat().len())];
    under(case, jwks().key(text(case, "kid"), KeyUse::Receipts).unwrap(), move |mode, prepared| {
        let (tokens, jwks, workspace) = (tokens.iter().copied(), jwks(), &mut workspace);
        match mode {
            "plain" => shared_verdict(
                tokens.map(|token| receipt::verify(token, &jwks, &expected, workspace).map(drop)),
            ),
            "prepared" => shared_verdict(tokens.map(|token| {
                receipt::verify_prepared(token, &jwks, prepared, &expected, workspace).map(drop)
            })),
            _ => shared_verdict(receipt::verify_batch(tokens, &jwks, prepared, &expected, workspace)),
        }
    })
}

pub fn webhook(case: &Case) -> Call<'_> {
    let headers: Vec<_> = case.all("header_name").zip(case.all("header_value")).collect();
    let [url, body, jwks_text] = ["url", "input", "jwks"].map(|field| case.get(field).unwrap());
    let (jwks, now) =
        (move || Jwks::parse(black_box(jwks_text)).unwrap(), text(case, "now").parse().unwrap());
    under(case, jwks().key(text(case, "kid"), KeyUse::Webhooks).unwrap(), move |mode, prepared| {
        let delivery = webhook::Delivery { url, headers: headers.iter().copied(), body };
        let event = match mode {
            "plain" => webhook::verify(delivery, &jwks(), now),
            _ => webhook::verify_prepared(delivery, &jwks(), prepared, now),
        };
        shared_verdict([event].into_iter())
    })
}
