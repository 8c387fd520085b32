//! The savings as the artifact reports them.

use super::expected::{Expected, Rule, object};
use crate::json::round;
use crate::packet::usage::{Class, Usage, dollars};
use crate::packet::verdict::Derived;

pub fn report(Derived { usage: Usage { totals, classes, .. }, savings, .. }: &Derived) -> impl Expected {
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
        "by_class": Rule(|stated, workspace| {
            stated.members().zip(*classes).try_for_each(|((_, listed), class)| {
                listed.require(class.records > 0, "absent")?;
                one_class(class).check(listed, workspace)
            })
        }),
    }
}

fn one_class(class: &Class) -> impl Expected {
    let if_measured = move |share: fn(&Class) -> f64| (class.holdouts > 0).then(|| round(share(class), 4));
    object! {
        "treated_n": class.cache_hits,
        "holdout_n": class.holdouts,
        "holdout_paid_n": class.paid_holdouts,
        "p_hat": if_measured(Class::paid_share),
        "ci_lo": if_measured(Class::paid_share_at_least),
        "saved_kry": round(class.saved, 2),
        "tier": class.tier().name(),
    }
}
