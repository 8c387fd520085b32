//! The words of the report that differ between the rule sets.

use crate::packet::files::Rules;

/// Each caveat is a run of lines, which may be none.
pub(super) struct Wording {
    pub opening_caveat: &'static [&'static str],
    pub savings_heading: &'static str,
    pub saved_label: &'static str,
    pub spend_label: &'static str,
    pub spend_caveat: &'static [&'static str],
    pub floor_label: &'static str,
    pub floor_caveat: &'static [&'static str],
    /// The label of the floor that the attestation declares, where that has a line of its own.
    pub declared_floor_label: Option<&'static str>,
    pub claims_caveat: &'static [&'static str],
    pub last_line: &'static str,
}

const RETAINED: Wording = Wording {
    opening_caveat: &[],
    savings_heading: "## Retained Dollars",
    saved_label: "- Retained dollars",
    spend_label: "- Real spend",
    spend_caveat: &[],
    floor_label: "- Veracity floor",
    floor_caveat: &[],
    declared_floor_label: None,
    claims_caveat: &[],
    last_line: "- This is retained-dollars accounting, not a tradeable token or exchange instrument.",
};

const ESTIMATED: Wording = Wording {
    opening_caveat: &[
        "Monetary figures are usage-based estimates, not verified charges or retained cash.",
        "",
    ],
    savings_heading: "## Estimated Savings",
    saved_label: "- Estimated savings",
    spend_label: "- Estimated spend",
    spend_caveat: &["- Basis: operator-supplied usage and list prices; not actual charges or retained cash."],
    floor_label: "- Imported-log source floor",
    floor_caveat: &["- Receipt tiers are declared separately and do not authenticate the imported log."],
    declared_floor_label: Some("- Declared receipt floor"),
    claims_caveat: &[
        "Legacy packet eligibility below does not establish billing, settlement or causal savings.",
        "",
    ],
    last_line: "- This is usage-based estimation, not a statement of retained cash and not a tradeable token.",
};

impl Wording {
    pub const fn under(rules: &Rules) -> &'static Self {
        if rules.self_reported_log { &ESTIMATED } else { &RETAINED }
    }
}
