//! Promotions in a workspace that cannot hold every id: another pass gives the one-call form's report, or none.

use fastrand::Rng;
use kryverify::attestation::{Figures, MIN_WORKSPACE, Options, Stream, WORKSPACE_PER_ID};
use kryverify::{Failure, Reason, Verdict};
use kryverify_tests::attestation::{Outcome, verdict, verify};
use kryverify_vectors::mint::{json, savings};
use serde_json::{Value, json};

/// A stream with its workspace.
#[derive(Clone)]
struct Device {
    stream: Stream,
    workspace: Vec<u8>,
}

impl Device {
    fn new(options: &Options, size: usize) -> Self {
        let mut workspace = vec![0xA5; size];
        Self { stream: Stream::new(options, &mut workspace), workspace }
    }

    /// One that has read `document` and wants it again for its promotions.
    fn after_first_pass(document: &[u8]) -> Self {
        let mut device = Self::new(&Options::default(), MIN_WORKSPACE);
        assert_eq!(reason(&device.pass(document, 255)), Reason::WorkspaceTooSmall);
        assert!(device.stream.rewind());
        device
    }

    fn pass(&mut self, document: &[u8], chunk_len: usize) -> Outcome {
        for chunk in document.chunks(chunk_len) {
            self.stream.update(&mut self.workspace, chunk);
        }
        self.stream.finish(&mut self.workspace)
    }

    /// The last outcome, and the reason of each pass before it.
    fn all_passes(mut self, document: &[u8], chunk_len: usize) -> (Outcome, Vec<Reason>) {
        let mut earlier = Vec::new();
        loop {
            let outcome = self.pass(document, chunk_len);
            if !self.stream.rewind() {
                return (outcome, earlier);
            }
            assert!(!earlier.contains(&reason(&outcome)), "a pass was repeated for the same cause");
            earlier.push(reason(&outcome));
        }
    }
}

fn reason(outcome: &Outcome) -> Reason {
    outcome.map_or_else(|failure| failure.reason, |_| Reason::Verified)
}

fn text(links: Vec<Value>) -> Vec<u8> {
    savings::attestation(links).to_string().into_bytes()
}

#[test]
fn ten_thousand_links_with_twenty_promotions_fit_five_kibibytes() {
    let document = savings::attestation(savings::promoted_links(10_000, 20, 1));
    let anchor = savings::anchor(&document, 7000).to_string();
    let options = Options { anchor: Some(anchor.as_bytes()), ..Options::default() };
    let text = json::indented(&document);
    let (outcome, earlier) = Device::new(&options, 4096).all_passes(text.as_bytes(), 255);
    assert!(size_of::<Stream>() <= 1024);
    assert_eq!((outcome, earlier), (verify(text.as_bytes(), &options), vec![Reason::WorkspaceTooSmall]));
    assert!(matches!(outcome.unwrap().figures, Figures::Savings(savings) if savings.promotions == 20));
}

/// The text overwrites the ids that are nearest to it, and a promotion may be among them.
#[test]
fn a_promotion_survives_the_growing_text_wherever_it_stands() {
    for seq in 2..100 {
        let mut links: Vec<Value> = (1..=120).map(|seq| savings::link(seq, 1.0)).collect();
        links[seq - 1] = savings::promotion(seq, 1);
        links[110]["note"] = "x".repeat(600).into();
        links[119] = savings::promotion(120, 100);
        let text = text(links);
        let (outcome, _) = Device::new(&Options::default(), MIN_WORKSPACE).all_passes(&text, 255);
        assert_eq!(outcome.unwrap(), verify(&text, &Options::default()).unwrap(), "at {seq}");
    }
}

#[test]
fn each_promotion_takes_the_room_of_two_ids() {
    let text = text(savings::promoted_links(2000, 300, 2));
    let with_room =
        |ids| Device::new(&Options::default(), MIN_WORKSPACE + ids * WORKSPACE_PER_ID).all_passes(&text, 255);
    assert!(with_room(600).0.is_ok());
    // No pass is asked for that could not succeed.
    let (outcome, earlier) = with_room(500);
    assert_eq!((reason(&outcome), earlier), (Reason::WorkspaceTooSmall, vec![]));
}

/// A chain whose promotions may name any link or none, and which may have one fault.
fn odd_document(random: &mut Rng) -> Value {
    let count = random.usize(2..120);
    let mut links = savings::producer_links(count, 0.0, random.u64(..));
    let favourite = random.usize(1..=count);
    for _ in 0..random.usize(..16) {
        let seq = random.usize(1..=count);
        let target = if random.u8(..4) == 0 { favourite } else { random.usize(..count + 5) };
        let tier = random.choice(["tee_attested", "tlsn_attested"]);
        links[seq - 1] = savings::with(savings::promotion(seq, target), json!({ "evidence_tier": tier }));
    }
    let [some, other] = [(); 2].map(|()| random.usize(..count));
    match random.u8(..16) {
        0 => links.swap(some, other),
        1 => links[some]["receipt_id"] = links[other]["receipt_id"].clone(),
        2 => links[some]["receipt_id"] = Value::Null,
        3..6 => links[some]["note"] = "x".repeat(random.usize(..3000)).into(),
        6 => links[..some].iter_mut().for_each(|link| link["hash_version"] = 5.into()),
        _ => {}
    }
    let mut document = savings::attestation(links);
    match random.u8(..16) {
        0 => document["links"][some]["kry_minted"] = 7.0.into(),
        1 => document["veracity"]["by_tier"]["tlsn_attested"] = 0.0.into(),
        2 => document["zz"] = "x".repeat(random.usize(..3000)).into(),
        _ => {}
    }
    let document = savings::sealed(document);
    if random.u8(..4) == 0 { json::reversed(&document) } else { document }
}

#[test]
fn any_workspace_gives_the_one_call_report_or_a_size_that_does() {
    let mut random = Rng::with_seed(3);
    let (mut valid_later, mut invalid_later, mut three_passes) = (0, 0, 0);
    for round in 0..400 {
        let document = odd_document(&mut random);
        let links = document["links"].as_array().unwrap().len();
        let anchor = savings::anchor(&document, random.usize(1..=links)).to_string();
        let options = Options { anchor: random.bool().then_some(anchor.as_bytes()), ..Options::default() };
        let text = document.to_string().into_bytes();
        let expected = verify(&text, &options);
        for _ in 0..6 {
            let chunk_len = random.choice([100, 255, 5000, text.len()]).unwrap();
            let run = |size| Device::new(&options, size).all_passes(&text, chunk_len);
            let size = random.usize(1000..6000);
            let (outcome, earlier) = match run(size) {
                (Err(Failure { workspace_needed: Some(needed), .. }), _) => {
                    let again = run(needed);
                    assert!(!again.1.contains(&Reason::WorkspaceTooSmall), "round {round} in {size}");
                    again
                }
                done => done,
            };
            assert_eq!(outcome, expected, "round {round} in {size} by {chunk_len}");
            if earlier.contains(&Reason::WorkspaceTooSmall) {
                *if outcome.is_ok() { &mut valid_later } else { &mut invalid_later } += 1;
                three_passes += usize::from(earlier.len() == 2);
            }
        }
    }
    assert!(valid_later > 200 && invalid_later > 10 && three_passes > 40);
}

#[test]
fn a_document_that_changes_between_the_passes_gets_its_own_verdict_or_none() {
    let links = savings::promoted_links(70, 3, 4);
    let first = text(links.clone());
    let device = Device::after_first_pass(&first);
    assert!(device.clone().pass(&first, 255).is_ok());

    // Each of these is valid by itself.
    let changed = |at: usize, link| text([&links[..at], &[link], &links[at + 1..]].concat());
    for other in [
        changed(60, savings::promotion(61, 1)),
        changed(69, savings::link(70, 0.0)),
        changed(0, savings::link(1, 2.0)),
        text(links[..69].to_vec()),
        savings::sealed(savings::with(savings::attestation(links.clone()), json!({ "zz": 1 })))
            .to_string()
            .into(),
    ] {
        assert!(verify(&other, &Options::default()).is_ok());
        assert_eq!(reason(&device.clone().pass(&other, 255)), Reason::ChangedBetweenPasses);
    }

    for at in (0..first.len()).filter(|at| at % 41 == 0 || !(400..first.len() - 400).contains(at)) {
        let mut flipped = first.clone();
        flipped[at] ^= 1;
        for again in [&flipped, &first[..at]] {
            let (outcome, mut device) = (verify(again, &Options::default()), device.clone());
            let second = device.pass(again, 5000);
            // The last digit of a float may be one that no double tells apart, and then nothing has changed.
            assert!(second == outcome || verdict(&second) == Verdict::NotChecked, "at {at}");
            assert!(!device.stream.rewind());
        }
    }
}

#[test]
fn the_workspace_may_grow_between_the_passes_but_not_lose_its_contents() {
    let text = text(savings::promoted_links(200, 5, 5));
    let mut device = Device::after_first_pass(&text);
    let mut wiped = device.clone();
    wiped.workspace.fill(0);
    assert_eq!(verdict(&wiped.pass(&text, 255)), Verdict::NotChecked);
    device.workspace.resize(10_000, 0xA5);
    assert_eq!(device.pass(&text, 255).unwrap(), verify(&text, &Options::default()).unwrap());
}
