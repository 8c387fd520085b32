//! Requests, and the usage log, the links and the savings report that follow from them.

use super::prompt_cache::{self, Cached};
use crate::mint::json::round;
use crate::mint::savings::{link, with};
use fastrand::Rng;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

/// The start of the collection window: 2026-09-21T00:00:00Z.
pub const SINCE: f64 = 1_789_948_800.0;
/// Its end, a week later.
pub const UNTIL: f64 = SINCE + 604_800.0;

const FRONTIER: &str = "or/anthropic/claude-opus-4.8";
const CHEAP: &str = "or/deepseek/deepseek-v4-pro";
const FREE: &str = "local/small";

/// What happened to a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The cache saved a call to the frontier model.
    CacheHit,
    /// A cheap model served it in the frontier model's place.
    Displacement,
    /// A holdout that the frontier model served.
    PaidHoldout,
    /// A holdout that a free model served.
    FreeHoldout,
    /// The frontier model served it.
    Paid,
    /// A free model served it.
    Free,
    /// Under the rules of kry 0.1.16: a model with a list price served it.
    Listed(Cached),
}

impl Kind {
    /// The model that serves such a request, or that would have.
    pub(super) const fn model(self) -> &'static str {
        match self {
            Self::CacheHit | Self::PaidHoldout | Self::Paid => FRONTIER,
            Self::Displacement => CHEAP,
            Self::FreeHoldout | Self::Free => FREE,
            Self::Listed(_) => prompt_cache::LISTED,
        }
    }
}

/// One line of the usage log.
#[derive(Clone, Debug)]
pub struct Request {
    class: String,
    /// What happened to it.
    pub kind: Kind,
    /// Prompt tokens, then completion tokens.
    pub tokens: [u64; 2],
}

impl Request {
    /// A request of this class, with its prompt and completion tokens.
    pub fn new(class: &str, kind: Kind, tokens: [u64; 2]) -> Self {
        Self { class: class.into(), kind, tokens }
    }

    fn cost(&self, is_newer: bool) -> f64 {
        let tokens = self.tokens[1] as f64;
        let per_thousand = match self.kind {
            Kind::PaidHoldout | Kind::Paid => 1000.0,
            Kind::Displacement => 44.0,
            Kind::Listed(_) => return tokens * 5.0 / 25.0,
            _ => 0.0,
        };
        if is_newer { (per_thousand / 1000.0) * tokens } else { per_thousand * (tokens / 1000.0) }
    }
}

/// Mixed traffic in a dozen classes, with exactly this many displacements.
pub fn random_requests(count: usize, displacements: usize, random: &mut Rng) -> Vec<Request> {
    use Kind::{CacheHit, Displacement, Free, FreeHoldout, Paid, PaidHoldout};
    let others = [CacheHit, CacheHit, PaidHoldout, PaidHoldout, FreeHoldout, Paid, Paid, Paid, Free, Free];
    let mut request = |index| {
        let kind = if index < displacements { Displacement } else { random.choice(others).unwrap() };
        Request::new(&format!("class-{}", random.u8(..12)), kind, [random.u64(1..8000), random.u64(1..2000)])
    };
    let mut requests: Vec<_> = (0..count).map(&mut request).collect();
    random.shuffle(&mut requests);
    requests
}

pub(super) fn usage_log(requests: &[Request]) -> Value {
    let record = |(index, request): (usize, &Request)| {
        let routing = match request.kind {
            Kind::CacheHit => json!({ "cache_hit": true, "avoided_model": FRONTIER }),
            Kind::Displacement => json!({ "model": CHEAP, "served_model": CHEAP, "avoided_model": FRONTIER }),
            kind @ (Kind::PaidHoldout | Kind::FreeHoldout) => {
                json!({ "holdout": true, "model": kind.model() })
            }
            kind => json!({ "model": kind.model() }),
        };
        let usage = match request.kind {
            Kind::Listed(cached) => cached.usage(request.tokens[1]),
            _ => usage(request.tokens),
        };
        let record = with(json!({ "id": format!("req-{index}"), "request_class": request.class }), routing);
        with(record, json!({ "usage": usage }))
    };
    requests.iter().enumerate().map(record).collect()
}

pub(super) fn usage([prompt, completion]: [u64; 2]) -> Value {
    json!({ "prompt_tokens": prompt, "completion_tokens": completion })
}

#[derive(Default)]
struct Class {
    hits: u32,
    displacements: u32,
    holdouts: u32,
    paid: u32,
    saved: f64,
}

impl Class {
    fn wilson(&self) -> f64 {
        let (z, m) = (1.959_963_984_540_054_f64, f64::from(self.holdouts));
        let (p, q) = (f64::from(self.paid) / m, z * z);
        let lower =
            ((p + q / (2.0 * m)) - z * (p * (1.0 - p) / m + q / (4.0 * m * m)).sqrt()) / (1.0 + q / m);
        if self.paid == 0 { 0.0 } else { lower.max(0.0) }
    }

    /// The tokens that a request saves, the worth of each, and the tier.
    fn saving(&self, request: &Request) -> Option<(f64, f64, &'static str)> {
        let tokens = request.tokens[1] as f64;
        match request.kind {
            Kind::CacheHit if self.holdouts >= 30 => Some((tokens * self.wilson(), 1.0, "holdout_validated")),
            Kind::CacheHit => Some((tokens, 1.0, "self_reported")),
            Kind::Displacement => Some((tokens, 1.0 - 1.10 / 25.0, "provider_metered")),
            _ => None,
        }
    }

    fn report(&self, is_newer: bool) -> Value {
        let measured = |share: f64| (self.holdouts > 0).then(|| round(share, 4));
        let tier = match (self.hits, self.holdouts, self.displacements) {
            _ if is_newer => "self_reported",
            (1.., 30.., _) => "holdout_validated",
            (0, _, 1..) => "provider_metered",
            _ => "self_reported",
        };
        json!({
            "treated_n": self.hits, "holdout_n": self.holdouts, "holdout_paid_n": self.paid,
            "p_hat": measured(f64::from(self.paid) / f64::from(self.holdouts)), "ci_lo": measured(self.wilson()),
            "saved_kry": round(self.saved, 2), "tier": tier,
        })
    }
}

fn classes(requests: &[Request]) -> BTreeMap<&str, Class> {
    let mut classes = BTreeMap::<_, Class>::new();
    for request in requests {
        let class = classes.entry(request.class.as_str()).or_default();
        class.hits += u32::from(request.kind == Kind::CacheHit);
        class.displacements += u32::from(request.kind == Kind::Displacement);
        class.holdouts += u32::from(matches!(request.kind, Kind::PaidHoldout | Kind::FreeHoldout));
        class.paid += u32::from(request.kind == Kind::PaidHoldout);
    }
    classes
}

/// A link for each request that saves, a second apart.
pub(super) fn links(requests: &[Request]) -> Vec<Value> {
    let classes = classes(requests);
    let savings = requests.iter().filter_map(|it| Some((it, classes[it.class.as_str()].saving(it)?)));
    let link = |((request, (tokens, worth, tier)), seq): ((&Request, (f64, f64, &str)), usize)| {
        let metered = (request.kind == Kind::Displacement).then_some(request.tokens);
        let changes = json!({
            "event_type": if metered.is_some() { "short_circuit" } else { "cache_hit" }, "tokens_saved": tokens,
            "ts": SINCE + seq as f64 + 0.25, "evidence_tier": tier, "metered_tokens": metered,
        });
        with(link(seq, tokens * worth), changes)
    };
    savings.zip(1..).map(link).collect()
}

fn cache_block(requests: &[Request]) -> Value {
    let (mut listed, mut unpriced) = (Vec::new(), BTreeMap::new());
    for request in requests {
        match request.kind {
            Kind::CacheHit => {}
            Kind::Listed(cached) => listed.push(cached),
            kind => *unpriced.entry(kind.model()).or_default() += 1,
        }
    }
    prompt_cache::block(&listed, &unpriced)
}

pub(super) fn savings_report(requests: &[Request], is_newer: bool) -> Value {
    let of_kind =
        |kinds: &'static [Kind]| requests.iter().filter(move |request| kinds.contains(&request.kind));
    let (mut classes, mut saved) = (classes(requests), 0.0);
    let mut tiers =
        BTreeMap::from(["self_reported", "holdout_validated", "provider_metered"].map(|it| (it, 0.0)));
    for request in of_kind(&[Kind::CacheHit]).chain(of_kind(&[Kind::Displacement])) {
        let class = classes.get_mut(request.class.as_str()).unwrap();
        let (tokens, worth, tier) = class.saving(request).unwrap();
        let tier = if is_newer { "self_reported" } else { tier };
        for sum in [&mut saved, &mut class.saved, tiers.get_mut(tier).unwrap()] {
            *sum += tokens * worth;
        }
    }
    let holdouts = || of_kind(&[Kind::PaidHoldout, Kind::FreeHoldout]);
    let spend = requests.iter().fold(0.0, |sum, request| sum + request.cost(is_newer));
    let measuring = holdouts().fold(0.0, |sum, request| sum + request.cost(is_newer));
    let dollars = |kry: f64| round(kry * 0.000_025, 4);
    let ratio = |part: f64, whole: f64| if whole > 0.0 { round(part / whole, 4) } else { 0.0 };
    let mut veracity: Value =
        tiers.iter().map(|(tier, kry)| (format!("{tier}_kry"), round(*kry, 2))).collect();
    veracity["veracity_floor"] = ratio(tiers["holdout_validated"] + tiers["provider_metered"], saved).into();
    let paid = requests.iter().filter(|request| matches!(request.kind, Kind::Paid | Kind::Listed(_)));
    let report = json!({
        "records": requests.len(), "strict_baseline": false,
        "by_kind": {
            "holdout": holdouts().count(), "cache_hit": of_kind(&[Kind::CacheHit]).count(),
            "displacement": of_kind(&[Kind::Displacement]).count(), "paid_call": paid.count(),
            "free_call": of_kind(&[Kind::Free]).count(),
        },
        "saved_kry": round(saved, 2), "saved_usd": dollars(saved), "spend_kry": round(spend, 2),
        "spend_usd": dollars(spend), "efficiency_ratio": ratio(saved, saved + spend), "veracity": veracity,
        "holdout": {
            "measurement_cost_kry": round(measuring, 2), "measurement_cost_usd": dollars(measuring),
            "classes_measured": classes.values().filter(|class| class.holdouts > 0).count(),
        },
        "by_class": Map::from_iter(classes.iter().map(|(name, class)| (name.to_string(), class.report(is_newer)))),
    });
    if !is_newer {
        return report;
    }
    let source = json!({
        "source": "operator_supplied_log", "authenticated": false, "scope": "imported_savings_estimates",
    });
    with(
        report,
        json!({ "unpriced_spend_calls": 0, "source_assurance": source, "prompt_cache": cache_block(requests) }),
    )
}
