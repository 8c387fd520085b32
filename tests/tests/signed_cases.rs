//! The vectors of the signed formats, through the Rust API.

use kryverify::receipt::{self, Jwks, webhook};
use kryverify::signature::Ed25519Key;
use kryverify::{Failure, Reason, Unchecked, merkle, nep413, pdr};
use kryverify_vectors::case::{self, Case};

/// Holds `verify` to the reason of every case. Where that is VALID, `verify` checks the fields itself.
fn check(suite: &str, verify: fn(&Case, &[u8]) -> Result<(), Failure>) {
    let path = kryverify_tests::project_root().join(format!("vectors/cases/{suite}.txt"));
    for case in case::read(&std::fs::read(path).unwrap()) {
        let reason =
            verify(&case, field(&case, "input")).map_or_else(|failure| failure.reason, |()| Reason::Verified);
        let expected = ["verdict", "reason"].map(|name| case.text(name).unwrap());
        assert_eq!([reason.verdict().name(), reason.name()], expected, "{}", case.name());
    }
}

fn field<'a>(case: &'a Case, name: &str) -> &'a [u8] {
    case.get(name).unwrap_or_else(|| panic!("{} has no {name}", case.name()))
}

fn array<'a, const N: usize>(case: &'a Case, name: &str) -> Option<&'a [u8; N]> {
    case.get(name).map(|bytes| bytes.try_into().unwrap())
}

fn number(case: &Case, name: &str) -> u64 {
    str::from_utf8(field(case, name)).unwrap().parse().unwrap()
}

#[track_caller]
fn check_unchecked(case: &Case, unchecked: Unchecked) {
    let names = unchecked.iter().map(|caveat| caveat.name().as_bytes());
    assert!(names.eq(case.all("unchecked")), "{}: {unchecked:?}", case.name());
}

#[test]
fn pdrs() {
    check("pdr", |case, input| {
        let key = Ed25519Key::from_bytes(array(case, "key").unwrap())?;
        let agent = array(case, "agent_signature").zip(array(case, "agent_key"));
        let agent = agent.map(|(signature, key)| pdr::Agent { signature, key });
        let expected = pdr::Expected {
            issuer: case.get("issuer"),
            subject: case.get("subject"),
            work: array(case, "work_hash").map(|hash| pdr::Work { hash, agent }),
            escrow_lock: case
                .get("escrow_lock")
                .map(|lock| pdr::EscrowLock::verify(lock, &key))
                .transpose()?,
        };
        let keys = case
            .all("other_key")
            .chain(case.get("key"))
            .map(|key| Ed25519Key::from_bytes(key.try_into().unwrap()));
        let keys = keys.collect::<Result<Vec<_>, _>>()?;
        let verified = pdr::verify_any(pdr::decode(input, &mut [0; pdr::MAX_LEN])?, keys, &expected)?;
        if let Some(numbers) = case.get("payment_types") {
            verified.require_payment(numbers.iter().copied().map(pdr::PaymentType))?;
        }
        check_unchecked(case, verified.unchecked());
        assert_eq!(verified.key(), key.as_bytes());
        assert_eq!(u64::from(verified.fields().payment_type().0), number(case, "payment_type"));
        Ok(())
    });
}

#[test]
fn envelopes() {
    check("envelope", |case, input| {
        let key = Ed25519Key::from_bytes(array(case, "key").unwrap())?;
        pdr::verify_envelope(input, array(case, "signature").unwrap(), &key)
    });
}

#[test]
fn wallet_messages() {
    check("nep413", |case, input| {
        let (key, recipient): (Ed25519Key, _) =
            (case.text("key").unwrap().parse()?, case.text("recipient").unwrap());
        let expected = nep413::Expected { recipient, nonce: array(case, "nonce") };
        let (message, callback_url) = (case.text("asked_message"), case.text("asked_callback_url"));
        let reply = nep413::verify_reply(
            input,
            &key,
            &nep413::Challenge { message, callback_url, ..expected.into() },
        );
        if message.or(callback_url).is_none()
            && reply.is_ok_and(|reply| reply.payload().recipient.in_document().is_some())
        {
            assert_eq!(
                nep413::verify_json(input, &key, &expected)?.payload().message,
                case.text("message").unwrap()
            );
        }
        let (reply, message) = (reply?, case.text("message").unwrap());
        assert_eq!(reply.payload().message.to_string(), message);
        check_unchecked(case, reply.unchecked());

        let (nonce, callback_url) = (array(case, "signed_nonce").unwrap(), case.text("callback_url"));
        let bare = |message| {
            nep413::verify(
                &nep413::Payload { message, nonce, recipient, callback_url },
                array(case, "signature").unwrap(),
                &key,
            )
        };
        assert_eq!(bare("another message"), Err(Reason::SignatureMismatch.into()));
        bare(message)
    });
}

#[test]
fn merkle_proofs() {
    check("merkle", |case, input| {
        let tree = merkle::Tree { root: *array(case, "root").unwrap(), size: number(case, "size") };
        if let Some(&root) = array(case, "old_root") {
            let older = merkle::Tree { root, size: number(case, "old_size") };
            return merkle::verify_consistency_json(input, &older, &tree).map(drop);
        }
        let included = match array(case, "asked_leaf") {
            Some(leaf) => merkle::verify_leaf_json(input, leaf, &tree)?,
            None => merkle::verify_json(input, &tree)?,
        };
        assert_eq!((&included.leaf()[..], included.index()), (field(case, "leaf"), number(case, "index")));
        Ok(())
    });
}

#[test]
fn receipts() {
    check("receipt", |case, input| {
        let workspace = &mut vec![0; 1 << 16];
        let dig = case.get("digest_key").map(|key| receipt::dig(key, field(case, "value"))).transpose()?;
        let pol = case.get("policy").map(|policy| receipt::pol(policy, workspace)).transpose()?;
        let expected = receipt::Expected {
            issuer: case.text("issuer").unwrap(),
            tok: case.get("tok"),
            dig: dig.as_ref().map(|dig| &dig[..]),
            pol: pol.as_ref().map(|pol| &pol[..]),
        };
        let buffer = &mut vec![0; input.len()];
        let receipt = receipt::verify(
            receipt::decode(input, buffer)?,
            &Jwks::parse(field(case, "jwks"))?,
            &expected,
            workspace,
        )?;
        case.text("typ").map(|event| receipt.require_typ(event)).transpose()?;
        check_unchecked(case, receipt.unchecked());
        assert_eq!(receipt.claims().text(), field(case, "claims"));
        Ok(())
    });
}

#[test]
fn webhooks() {
    check("webhook", |case, body| {
        let buffer = &mut vec![0; case.get("headers").map_or(0, <[u8]>::len)];
        let headers: Vec<_> = match case.get("headers") {
            Some(text) => webhook::split_headers(text, buffer)?.into(),
            None => case.all("header_name").zip(case.all("header_value")).collect(),
        };
        let delivery = webhook::Delivery { url: field(case, "url"), headers, body };
        let event = webhook::verify(delivery, &Jwks::parse(field(case, "jwks"))?, number(case, "now"))?;
        assert_eq!((event.id().spelling(), event.created()), (field(case, "id"), number(case, "created")));
        Ok(())
    });
}
