//! The prompt-cache discount of the newer rules. `tests/differential/prices.py` covers every model and both providers.

use crate::{agrees, check, refused};
use kryverify::Reason;
use kryverify::packet::PromptCache;
use kryverify_vectors::mint::packet::Cached::{self, Excluded, Malformed, Priced, Untimed};
use kryverify_vectors::mint::packet::{Draft, Kind, Request, forged};
use serde_json::json;

/// A demo whose sixth record is a call that must count as this.
fn with_call(counts_as: Cached) -> Draft {
    Draft::demo().and(Request::new("c", Kind::Listed(counts_as), [0, 10])).newer()
}

fn figures(calls: &[Cached]) -> PromptCache {
    let request = |&cached| Request::new("c", Kind::Listed(cached), [0, 10]);
    agrees(&calls.iter().map(request).fold(Draft::demo(), Draft::and).newer(), calls).prompt_cache.unwrap()
}

#[test]
fn what_the_record_itself_says_about_its_price() {
    let priced = Untimed([7, 900, 0]);
    let members = [
        ("custom_id", json!(1), Excluded),
        ("custom_id", json!(0), priced),
        ("batch", json!(true), Excluded),
        ("batch", json!(1), priced),
        ("service_tier", json!("flex"), Excluded),
        ("service_tier", json!("default"), Excluded),
        ("service_tier", json!("standard"), priced),
        ("service_tier", json!(null), priced),
        ("speed", json!("fast"), priced),
        ("model", json!("claude-haiku-4-5-20251001"), priced),
    ];
    let usage = json!({ "input_tokens": 7, "cache_read_input_tokens": 900, "output_tokens": 10 });
    for (key, value, counts_as) in members {
        let draft = with_call(counts_as).set("usage_log", "/5/usage", usage.clone());
        agrees(&draft.set("usage_log", &format!("/5/{key}"), value.clone()), (key, value));
    }
}

#[test]
fn the_first_status_that_is_reached_wins() {
    let usages = [
        (json!({ "speed": "fast" }), Malformed),
        (json!({ "speed": "fast", "input_tokens": null }), Excluded),
        (json!({ "input_tokens": null, "context_window": null }), Malformed),
        (
            json!({ "input_tokens": 1, "context_window": null, "cache_creation": { "ephemeral_5m_input_tokens": 1 } }),
            Excluded,
        ),
        (json!({ "input_tokens": 1, "cache_read_input_tokens": 199_999 }), Untimed([1, 199_999, 0])),
        (json!({ "input_tokens": 1, "cache_creation_input_tokens": 200_000 }), Excluded),
        (json!({ "input_tokens": 900_000, "context_window": "0-200k" }), Untimed([900_000, 0, 0])),
    ];
    for (mut usage, counts_as) in usages {
        usage["output_tokens"] = 10.into();
        agrees(&with_call(counts_as).set("usage_log", "/5/usage", usage.clone()), usage);
    }
}

#[test]
fn sums_are_rounded_once_with_ties_to_even_and_may_be_negative() {
    let dollars = |calls: &[Cached]| {
        let cache = figures(calls);
        [cache.without_caching_usd, cache.actual_usd, cache.self_reported_saving_usd]
    };
    assert_eq!(dollars(&[Priced([0, 1, 0, 0]); 5]), [0.000_005, 0.0, 0.000_004]);
    assert_eq!(dollars(&[Priced([0, 15, 0, 0])]), [0.000_015, 0.000_002, 0.000_014]);
    assert_eq!(dollars(&[Priced([0, 0, 6, 0])]), [0.000_006, 0.000_008, -0.000_002]);
    let mixed = figures(&[Untimed([1, 2, 3]), Excluded, Excluded, Malformed]);
    assert_eq!(
        [mixed.priced_calls, mixed.excluded_calls, mixed.malformed_calls, mixed.unpriced_calls],
        [1, 2, 1, 4]
    );
}

#[test]
fn a_model_that_no_call_used_is_not_listed() {
    let files = with_call(Excluded).build();
    for (list, model) in [("unpriced_models", "other"), ("by_model", "claude-haiku-4-5")] {
        let lie =
            forged(&files, |artifact| artifact["savings_report"]["prompt_cache"][list][model] = 0.into());
        let rejection = refused(check(&lie), Reason::ArtifactMismatch, "artifact.json");
        assert_eq!(rejection.pointer(), Some(&*format!("/savings_report/prompt_cache/{list}/{model}")));
    }
}

#[test]
fn sums_are_exact_up_to_the_limit_and_not_checked_beyond_it() {
    let with_input =
        |tokens| with_call(Untimed([tokens, 0, 0])).set("usage_log", "/5/usage/context_window", "0-200k");
    let limit = 10_u64.pow(17);
    assert_eq!(agrees(&with_input(limit - 1), "the most").prompt_cache.unwrap().actual_usd, 1e11);
    let beyond_64_bits = with_input(limit).respell("usage_log", &limit.to_string(), &"9".repeat(20));
    for draft in [with_input(limit), with_input(u64::MAX), beyond_64_bits] {
        refused(check(&draft.build()), Reason::InputTooLarge, "usage_log.jsonl");
    }
}
