//! Webhook deliveries: a valid one is fresh and has the id that was signed, on both signature paths.

#![no_main]

use kryverify::receipt::webhook::{self, CLOCK_SKEW, Delivery, MAX_AGE};
use kryverify::receipt::{Jwks, KeyUse};
use kryverify::signature::{Es256Key, Prepared, Slot};
use kryverify_fuzz::seed::{Seed, header_lines, seed};
use kryverify_fuzz::{choices, fields, given, prepare};
use kryverify_vectors::case::Case;
use kryverify_vectors::suites::webhook::CREATED;
use kryverify_vectors::{mint::Ckrets, suites};
use std::sync::LazyLock;

static SIGNER: LazyLock<Ckrets> = LazyLock::new(suites::webhook::signer);
static JWKS: LazyLock<Jwks> =
    LazyLock::new(|| Jwks::parse(suites::receipt::jwks().to_string().leak().as_bytes()).unwrap());
static KEY: LazyLock<Prepared<Es256Key, Vec<Slot<Es256Key>>>> =
    LazyLock::new(|| prepare(JWKS.key("key-6", KeyUse::Webhooks).unwrap()));

libfuzzer_sys::fuzz_target!(init: seed(&["webhook"], seeds), |input: &[u8]| run(input));

/// The case as it is, and its body unsigned.
fn seeds(case: &Case) -> Vec<Seed> {
    let (body, parameters) = (case.get("input").unwrap(), SIGNER.parameters(CREATED, CREATED + 100));
    let headers = case.get("headers").map_or_else(|| header_lines(case), Vec::from);
    vec![vec![body.into(), headers], vec![body.into(), vec![], parameters.into()]]
}

fn run(input: &[u8]) {
    let ([body, headers, parameters], mut random) = (fields(input), choices(input));
    // The body and the times are read only under a good signature, so without headers we sign them.
    let sign = || SIGNER.deliver(String::from_utf8_lossy(body), &String::from_utf8_lossy(parameters));
    let headers = given(headers).map_or_else(|| sign().header_lines().replace('\r', "").into(), Vec::from);
    let buffer = &mut vec![0; headers.len()];
    let saved = webhook::split_headers(&headers, buffer).ok().filter(|_| random.bool());
    let lines = headers.split(|&byte| byte == b'\n').filter_map(|line| {
        let (name, rest) = line.split_at(line.iter().position(|&byte| byte == b':')?);
        Some((name, &rest[1..]))
    });
    let headers = saved.map_or_else(|| lines.collect(), Vec::from);
    let delivery = Delivery { url: Ckrets::URL.as_bytes(), headers, body };
    let now = CREATED - 2 * CLOCK_SKEW + random.u64(..2 * MAX_AGE);

    let outcome = webhook::verify_prepared(delivery.clone(), &JWKS, &KEY, now);
    if random.u8(..8) == 0 {
        assert_eq!(webhook::verify(delivery, &JWKS, now).err(), outcome.err());
    }
    if let Ok(event) = outcome {
        assert!((now - MAX_AGE..=now + CLOCK_SKEW).contains(&event.created()));
        assert!(event.id() == Ckrets::EVENT_ID && event.body().get("id").unwrap().is_str(Ckrets::EVENT_ID));
    }
}
