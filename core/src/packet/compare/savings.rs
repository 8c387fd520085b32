//! The savings as the artifact reports them.

use super::expected::{Expected, OnlyIf, listed, object};
use super::prompt_cache;
use crate::json::round;
use crate::packet::files::Rules;
use crate::packet::usage::{Class, Usage, dollars};
use crate::packet::verdict::Derived;

pub fn report(Derived { usage, savings, context, .. }: &Derived) -> impl Expected {
    let (Usage { totals, classes, .. }, rules) = (usage, context.rules);
    object! {
        "records": savings.records,
        "by_kind": object! {
            "holdout": totals.holdouts,
            "cache_hit": totals.cache_hits,
            "displacement": totals.displacements,
            "paid_call": totals.paid_calls,
            "free_call": totals.free_calls,
        },
        "saved_kry": savings.saved_kry,
        "saved_usd": savings.saved_usd,
        "spend_kry": savings.spend_kry,
        "spend_usd": savings.spend_usd,
        "efficiency_ratio": savings.efficiency_ratio,
        "strict_baseline": false,
        "veracity": object! {
            "self_reported_kry": savings.self_reported_kry,
            "holdout_validated_kry": savings.holdout_validated_kry,
            "provider_metered_kry": savings.provider_metered_kry,
            "veracity_floor": savings.veracity_floor,
        },
        "holdout": object! {
            "measurement_cost_kry": round(totals.holdout_cost, 2),
            "measurement_cost_usd": dollars(totals.holdout_cost),
            "classes_measured": classes.iter().filter(|class| class.holdouts > 0).count() as u64,
        },
        "by_class": listed(|| classes.iter().map(|class| (class.records > 0).then(|| one_class(class, rules)))),
        "unpriced_spend_calls": OnlyIf(rules.exact_prices, savings.unpriced_spend_calls),
        "source_assurance": OnlyIf(rules.self_reported_log, source_assurance()),
        "prompt_cache": OnlyIf(rules.prompt_cache, usage.prompt_cache.as_ref().map(prompt_cache::report)),
    }
}

/// What stands behind the log, and behind the attestation's own account of its tiers: nothing.
pub fn assurance_scopes(Derived { attestation, .. }: &Derived) -> impl Expected {
    object! {
        "report_source_assurance": source_assurance(),
        "attestation_declared_veracity": attestation.declared.ok().map(|declared| declared.veracity),
        "attestation_source_truth_authenticated": false,
    }
}

fn source_assurance() -> impl Expected {
    object! { "source": "operator_supplied_log", "authenticated": false, "scope": "imported_savings_estimates" }
}

fn one_class(class: &Class, rules: &Rules) -> impl Expected {
    let if_measured = move |share: fn(&Class) -> f64| (class.holdouts > 0).then(|| round(share(class), 4));
    object! {
        "treated_n": class.cache_hits,
        "holdout_n": class.holdouts,
        "holdout_paid_n": class.paid_holdouts,
        "p_hat": if_measured(Class::paid_share),
        "ci_lo": if_measured(Class::paid_share_at_least),
        "saved_kry": round(class.saved, 2),
        "tier": rules.tier(class.tier()).name(),
    }
}
