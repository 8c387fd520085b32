//! Verdicts and figures, on our cases and on the outside corpus.

use kryverify::attestation::{self, Figures, Options, PUBLISHED_MULTIPLIERS};
use kryverify::{Failure, Reason, json};
use kryverify_tests::attestation::{corpus_cases, verdict, verify, with_options};
use kryverify_vectors::mint::savings::{self, link, promotion, with};
use kryverify_vectors::mint::{
    action,
    json::{indented, reversed},
};
use kryverify_vectors::suites;
use serde_json::{Value, json};

fn check(document: &Value) -> Result<attestation::Attestation, Failure> {
    verify(document.to_string().as_bytes(), &Options::default())
}

#[test]
fn every_verdict_of_the_corpus() {
    for case in corpus_cases() {
        let outcome = with_options(&case, verify);
        assert_eq!(Some(verdict(&outcome).name()), case.text("verdict"), "{}: {outcome:?}", case.name());
    }
}

#[test]
fn every_case_has_its_reason_place_and_figures() {
    for case in suites::attestation::cases() {
        let (name, outcome) = (case.name(), with_options(&case, verify));
        let number = |field| case.text(field).map(|number| number.parse::<u32>().unwrap());
        let bits = |figure| json::canon_f64(figure).unwrap().to_vec();
        assert_eq!(Some(verdict(&outcome).name()), case.text("verdict"), "{name}: {outcome:?}");
        match outcome {
            Ok(verified) => {
                assert_eq!(
                    (Some(verified.links), verified.anchored_links),
                    (number("links"), number("anchored_links"))
                );
                let (total, floor) = match verified.figures {
                    Figures::Savings(savings) => {
                        (Some(bits(savings.total_kry)), bits(savings.veracity_floor))
                    }
                    Figures::Action(actions) => (None, bits(actions.veracity_floor)),
                };
                assert_eq!(
                    (total.as_deref(), Some(&*floor)),
                    (case.get("total_kry"), case.get("veracity_floor")),
                    "{name}"
                );
                let unchecked = verified.unchecked.iter().map(|caveat| caveat.name().as_bytes());
                assert!(unchecked.eq(case.all("unchecked")), "{name}");
                let covered = verified.at_anchor;
                assert_eq!(covered.map(|covered| covered.count as u32), number("anchor_count"), "{name}");
                if let Some(covered) = covered {
                    assert_eq!(covered.anchored_actions, number("covered_anchored_actions").unwrap_or(0));
                    for (field, figure) in [
                        ("covered_total_kry", covered.total_kry),
                        ("covered_anchored_kry", covered.anchored_kry),
                        ("covered_veracity_floor", covered.veracity_floor),
                    ] {
                        assert_eq!(bits(figure), case.get(field).unwrap_or(&bits(0.0)), "{name}: {field}");
                    }
                }
                assert_eq!(
                    verified.repeated_key,
                    ["repeated key in a link", "links twice"].contains(&name),
                    "{name}"
                );
            }
            Err(failure) => {
                assert_eq!(Some(failure.reason.name()), case.text("reason"), "{name}");
                assert_eq!(
                    failure.field.unwrap_or_default(),
                    case.text("field").unwrap_or_default(),
                    "{name}"
                );
                assert_eq!(failure.link, number("link"), "{name}");
            }
        }
    }
}

#[test]
fn a_failure_points_at_its_link_or_its_member() {
    let document = savings::attestation(savings::producer_links(50, 0.0, 1));
    let text = indented(&document);
    let offset_of =
        |text: &str| verify(text.as_bytes(), &Options::default()).unwrap_err().offset.unwrap() as usize;

    let broken = text.replace("KRY-00000031", "KRY-00000999");
    assert!(broken[offset_of(&broken)..].starts_with("{\n      \"seq\": 31,"));
    let message = verify(broken.as_bytes(), &Options::default()).unwrap_err().to_string();
    assert!(message.starts_with("links[30].chain_hash: The chain hash does not follow"), "{message}");

    let broken = text.replace("\"veracity_floor\": 0", "\"veracity_floor\": 1");
    assert!(broken[..offset_of(&broken)].ends_with("\"veracity\": "));
}

#[test]
fn savings_figures_are_by_tier_and_event_after_promotions() {
    let own = json!({ "evidence_tier": "notarised", "event_type": "batching", "earn_rate": 0.5, "tokens_saved": 16 });
    let holdout = json!({ "evidence_tier": "holdout_validated" });
    let links = vec![
        link(1, 30.0),
        link(2, 50.0),
        with(link(3, 8.0), own),
        with(link(4, 12.0), holdout),
        promotion(5, 1),
    ];
    let document = savings::attestation(links);
    let verified = check(&document).unwrap();
    assert_eq!(hex::encode(verified.head), document["chain_head"]);
    let Figures::Savings(savings) = verified.figures else { panic!("not savings") };
    let tiers =
        [("self_reported", 50.0), ("holdout_validated", 12.0), ("tlsn_attested", 30.0), ("other", 8.0)];
    assert!(savings.tiers.named().filter(|(_, kry)| *kry > 0.0).eq(tiers));
    assert!(savings.events.named().filter(|(_, links)| *links > 0).eq([
        ("cache_hit", 3),
        ("tier_promotion", 1),
        ("other", 1)
    ]));
    assert_eq!((savings.anchored_kry, savings.usd_equivalent), (42.0, 0.0025));
    assert_eq!((savings.promotions, savings.legacy_links), (1, 0));
}

#[test]
fn the_figures_at_any_anchor_are_those_of_the_chain_cut_there() {
    let links = savings::producer_links(120, 0.2, 21);
    let document = savings::attestation(links.clone());
    for count in 1..=links.len() {
        let anchor = savings::anchor(&document, count).to_string();
        let options = Options { anchor: Some(anchor.as_bytes()), ..Options::default() };
        let Figures::Savings(cut) = check(&savings::attestation(links[..count].to_vec())).unwrap().figures
        else {
            panic!("not savings")
        };
        for text in [document.to_string(), reversed(&document).to_string()] {
            let covered = verify(text.as_bytes(), &options).unwrap().at_anchor.unwrap();
            assert_eq!(
                (covered.links as usize, covered.total_kry, covered.anchored_kry, covered.veracity_floor),
                (count, cut.total_kry, cut.anchored_kry, cut.veracity_floor)
            );
        }
    }
}

#[test]
fn legacy_links_are_counted() {
    let legacy = |seq| with(link(seq, 1.0), json!({ "hash_version": seq }));
    let document = savings::attestation((0..6).map(legacy).collect()).to_string();
    let verified =
        verify(document.as_bytes(), &Options { allow_legacy: true, ..Options::default() }).unwrap();
    assert!(matches!(verified.figures, Figures::Savings(savings) if savings.legacy_links == 4));
}

#[test]
fn rounding_cannot_leave_a_tier_far_below_zero() {
    // 1e17 swallows the 1.0, which is then taken out again all the same.
    let links = vec![link(1, 1e17), link(2, 1.0), promotion(3, 1), promotion(4, 2)];
    assert_eq!(check(&savings::attestation(links)).unwrap_err().reason, Reason::NegativeTier);
}

#[test]
fn actions_warn_of_missing_witnesses_and_of_time_going_back() {
    let mut links = action::producer_links(6, 1);
    for at in [2, 4] {
        links[at]["evidence_tier"] = "attested".into();
    }
    (links[4]["ts"], links[5]["ts"]) = (7.into(), 7.into());
    let Figures::Action(actions) = check(&action::attestation(links)).unwrap().figures else {
        panic!("not actions")
    };
    let counts =
        |warning: Option<attestation::Warning>| warning.map(|warning| (warning.count, warning.first_link));
    assert_eq!((counts(actions.unwitnessed), counts(actions.time_went_back)), (Some((2, 2)), Some((1, 4))));
    assert_eq!((actions.anchored_actions, actions.veracity_floor), (2, 0.3333));
}

#[test]
fn every_published_rate_and_multiplier_passes_and_none_between() {
    let rates = [
        ("cache_hit", 1.0),
        ("short_circuit", 1.0),
        ("l3_semantic_match", 0.8),
        ("feed_bag_deposit", 0.7),
        ("compression", 0.6),
        ("continuity_capsule", 0.1),
        ("anything else", 0.5),
    ];
    for thousandths in 0..1010 {
        let (event, rate) = rates[thousandths % rates.len()];
        let multiplier = (thousandths as f64 + 0.5) / 1000.0;
        let changes =
            json!({ "event_type": event, "earn_rate": rate, "kry_minted": 1000.0 * rate * multiplier });
        let is_near = PUBLISHED_MULTIPLIERS.iter().any(|published| (published - multiplier).abs() < 0.001);
        assert_eq!(
            check(&savings::attestation(vec![with(link(1, 1000.0), changes)])).is_ok(),
            is_near,
            "{multiplier}"
        );
    }
}

#[test]
fn multipliers_are_read_from_a_file_shaped_like_the_published_one() {
    let read = |text: &str| {
        attestation::read_multipliers(text.as_bytes()).map(Vec::from_iter).map_err(|failure| failure.reason)
    };
    assert_eq!(read(r#"{"multipliers": [1, 0.25]}"#), Ok(vec![1.0, 0.25]));
    for text in ["", "[1]", r#"{"multipliers": []}"#, r#"{"multipliers": [-1]}"#, r#"{"multipliers": ["1"]}"#]
    {
        assert_eq!(read(text), Err(Reason::BadMultipliers), "{text}");
    }
    if let Some(path) = kryverify_tests::corpus("kry-v1.3/primitives/legal_multipliers.json") {
        let published = read(&std::fs::read_to_string(path).unwrap()).unwrap();
        assert_eq!(
            published.iter().filter(|multiplier| PUBLISHED_MULTIPLIERS.contains(multiplier)).count(),
            30
        );
    }
}

#[test]
fn many_distinct_names_and_unordered_ids_verify() {
    let links = (1..=3000).map(|seq| {
        let name = format!("{}{}", "n".repeat(seq % 40), seq * 7919 % 1000);
        let id = format!("{}{}", "i".repeat(seq % 40), seq * 7919 % 3001);
        with(link(seq, 2.0), json!({ "event_type": name, "evidence_tier": name, "earn_rate": 0.5, "kry_minted": 1.0, "receipt_id": id }))
    });
    let mut links: Vec<_> = links.collect();
    assert_eq!(check(&savings::attestation(links.clone())).unwrap().links, 3000);
    for (repeat, original) in [(2900, 5), (2000, 1999)] {
        links[repeat]["receipt_id"] = links[original]["receipt_id"].clone();
        let failure = check(&savings::attestation(links.clone())).unwrap_err();
        assert_eq!((failure.reason, failure.link), (Reason::DuplicateId, Some(repeat as u32)));
    }
}
