//! What is derived from a packet, and what is wrong with one, as C has them. Every text ends in a NUL.

use core::ffi::c_char;
use core::fmt::{self, Display, Write};
use kryverify::packet::{Check, ClaimId, ClaimStatus, Figures, Gate, Gates, Ignored, Rejection, ShipScope};
use kryverify::packet::{Unmatched, UnmatchedReason, UnmatchedReceipt};

/// How far a packet may be shared: one of the `KRY_SCOPE_` numbers. A higher one allows more.
pub type kry_ship_scope = i32;
/// The product gate fails, or the kill gate is triggered.
pub const KRY_SCOPE_DO_NOT_SHIP: kry_ship_scope = 0;
/// The savings add up, but the science gate or the external-review gate fails.
pub const KRY_SCOPE_INTERNAL: kry_ship_scope = 1;
/// Every gate passes.
pub const KRY_SCOPE_EXTERNAL: kry_ship_scope = 2;

/// Whether a claim may be made: one of the `KRY_CLAIM_` numbers.
pub type kry_claim_status = i32;
/// The evidence does not support it.
pub const KRY_CLAIM_BLOCKED: kry_claim_status = 0;
/// The evidence supports it.
pub const KRY_CLAIM_ALLOWED: kry_claim_status = 1;
/// No evidence could.
pub const KRY_CLAIM_FORBIDDEN: kry_claim_status = 2;

/// The most checks that the four gates have.
pub const KRY_PACKET_CHECKS: usize = 31;
/// How many reasons there are for a receipt to take no row.
pub const KRY_PACKET_UNMATCHED_REASONS: usize = 7;
/// The most unmatched receipts that are listed one by one.
pub const KRY_PACKET_UNMATCHED_LISTED: usize = 20;

const _: () = assert!(KRY_PACKET_CHECKS == Gates::CHECKS);
const _: () = assert!(KRY_PACKET_UNMATCHED_REASONS == UnmatchedReason::ALL.len());
const _: () = assert!(KRY_PACKET_UNMATCHED_LISTED == Unmatched::MAX_LISTED);
const _: () = assert!(UnmatchedReceipt::MAX_ID_LEN < 40);

/// The four gates.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_gates {
    /// The savings are positive, and a valid attestation agrees with them.
    pub product_passes: bool,
    /// The corpus is real, and the provider's export confirms the metered receipts.
    pub science_passes: bool,
    /// An outside reviewer, a buyer and counsel have each passed these very files.
    pub external_review_passes: bool,
    /// Nothing triggers the kill gate.
    pub kill_is_clear: bool,
}

/// What a seller may say of the packet.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the fields are named as the claims are")]
pub struct kry_claims {
    pub internal_efficiency_artifact: kry_claim_status,
    pub external_verified_savings: kry_claim_status,
    pub provider_reconciled: kry_claim_status,
    pub real_corpus_validated: kry_claim_status,
    pub research_grade_readiness: kry_claim_status,
    pub production_ready: kry_claim_status,
    pub external_review_complete: kry_claim_status,
    pub tradeable_token: kry_claim_status,
}

/// The figures that the usage log gives. KRY are rounded to 2 decimals, dollars and ratios to 4.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_packet_savings {
    /// Records that count.
    pub records: u64,
    /// All that was saved.
    pub saved_kry: f64,
    /// The same in dollars, at list prices.
    pub saved_usd: f64,
    /// All that was spent.
    pub spend_kry: f64,
    /// The same in dollars.
    pub spend_usd: f64,
    /// Saved, over saved and spent.
    pub efficiency_ratio: f64,
    /// Savings that nothing confirms.
    pub self_reported_kry: f64,
    /// Cache hits, discounted by what holdouts measured.
    pub holdout_validated_kry: f64,
    /// Requests that a cheaper model served.
    pub provider_metered_kry: f64,
    /// The share of the savings that is not self-reported.
    pub veracity_floor: f64,
    /// Calls that the spend leaves out because their model has no price. Under kry 0.1.2 every model has one.
    pub unpriced_spend_calls: u64,
}

/// The discount that providers' prompt caches gave on input tokens, at list prices. It is self-reported: nothing
/// attests or reconciles it, no gate looks at it, and it is no part of the savings.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_prompt_cache {
    /// The difference of the next two. It is negative if writing to the cache cost more than reading saved.
    pub self_reported_saving_usd: f64,
    /// What the input of the priced calls would have cost with no cache.
    pub without_caching_usd: f64,
    /// What it cost.
    pub actual_usd: f64,
    /// The calls that these figures cover.
    pub priced_calls: u64,
    /// Calls to a model that is not on the price list.
    pub unpriced_calls: u64,
    /// Calls in a batch, a tier, a region or a context that has other prices.
    pub excluded_calls: u64,
    /// Calls whose counts are missing or do not add up.
    pub malformed_calls: u64,
}

/// How many receipts took no row for one reason.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_unmatched_count {
    /// Such as "TOKEN_MISMATCH" or "DUPLICATE_ID".
    pub reason: [c_char; 32],
    /// At least 1.
    pub count: u64,
}

/// A receipt that took no row.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_unmatched_receipt {
    /// Why, such as "TOKEN_MISMATCH".
    pub reason: [c_char; 32],
    /// Its `receipt_id` if that is a short run of ASCII letters, digits, '-', '_' and '.', and otherwise "".
    pub id: [c_char; 40],
    /// Where it starts in the T1 manifest, or in the mint log if there is none.
    pub offset: u64,
}

/// The receipts that took no row of the provider's export, in per-request mode.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_unmatched {
    /// How many of `by_reason` are filled in.
    pub by_reason_len: u32,
    /// How many of `receipts` are filled in.
    pub receipts_len: u32,
    /// All of them, counted under each reason that some receipt has.
    pub by_reason: [kry_unmatched_count; KRY_PACKET_UNMATCHED_REASONS],
    /// The first of them, in the order of their file.
    pub receipts: [kry_unmatched_receipt; KRY_PACKET_UNMATCHED_LISTED],
}

/// Ways in which a packet can pass and still be weak. Each is zero where it does not apply.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_weaknesses {
    /// The share of the savings that only the seller vouches for, from 0 to 1.
    pub self_reported_share: f64,
    /// Metered receipts that no provider export confirms, though their savings count.
    pub unreconciled_receipts: u64,
    /// Tokens by which a receipt may differ from its provider row, in per-request mode.
    pub token_tolerance: u64,
    /// Metered receipts whose time is outside a manifest's collection window.
    pub receipts_outside_window: u64,
    /// The provider-metered savings rest on more calls or tokens than the provider confirms: see `kry_metered`.
    pub metered_beyond_export: bool,
    /// Zero.
    pub reserved: [u8; 7],
}

/// What the provider-metered savings rest on, beside what the provider's export confirms. No gate ties the two.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_metered {
    /// Calls that the usage log says a cheaper model served.
    pub logged_calls: u64,
    /// Their completion tokens, from which the savings are computed.
    pub logged_completion_tokens: u64,
    /// If `has_confirmed_calls`: receipts that the provider's export has a row for.
    pub confirmed_calls: u64,
    /// The completion tokens of the receipts that it bills.
    pub confirmed_completion_tokens: u64,
    /// The same with their prompt tokens.
    pub confirmed_total_tokens: u64,
    /// False in aggregate mode, where only sums of tokens are compared.
    pub has_confirmed_calls: bool,
    /// Zero.
    pub reserved: [u8; 7],
}

/// A check that fails, or a trigger of the kill gate that fires. It holds no text from the packet.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_failed_check {
    /// "product", "science", "external_review" or "kill".
    pub gate: [c_char; 16],
    /// Its name in the artifact, such as "legal_review_valid".
    pub name: [c_char; 56],
    /// Why, for a person, such as "legal_review.date: lies in the future".
    pub cause: [c_char; 216],
}

/// What a packet's input files give. Nothing here is taken from the artifact on trust.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_packet {
    /// The savings that the usage log gives.
    pub savings: kry_packet_savings,
    /// What no gate looks at, and a reviewer should.
    pub weaknesses: kry_weaknesses,
    /// If `has_agreement`: the share of the receipts that the provider's export confirms.
    pub independent_agreement: f64,
    /// How far the packet may be shared.
    pub ship_scope: kry_ship_scope,
    /// What may be claimed.
    pub claims: kry_claims,
    /// Which gates pass.
    pub gates: kry_gates,
    /// How many of `failed_checks` are filled in.
    pub failed_checks_len: u32,
    /// Whether the receipts and the provider's export could be compared.
    pub has_agreement: bool,
    /// Whether the tool manifest is that of the revision whose rules these are.
    pub known_toolchain: bool,
    /// Whether these rules price `prompt_cache`.
    pub has_prompt_cache: bool,
    /// Zero.
    pub reserved: [u8; 1],
    /// The hash that the checklist and the report refer to.
    pub artifact_hash: [u8; 32],
    /// How the receipts compare with the export, such as "RECONCILED" or "NO_ORACLE".
    pub reconciliation: [c_char; 32],
    /// The readiness label if the claims were allowed, such as "production_ready". Only `claims` says if they are.
    pub readiness: [c_char; 24],
    /// All that stands in the way of an external claim, gate by gate.
    pub failed_checks: [kry_failed_check; KRY_PACKET_CHECKS],
    /// The calls behind the provider-metered savings.
    pub metered: kry_metered,
    /// How many entries were passed over as a system's leftovers, such as ".DS_Store".
    pub ignored_count: u64,
    /// As many of their names as fit, each with its NUL, then "". Escape them before they reach a terminal.
    pub ignored: [c_char; 1024],
    /// The rules that it was held to: "kry 0.1.2" or "kry 0.1.16". The producer chooses, and the older grant more.
    pub rules: [c_char; 16],
    /// What tied the receipts to their rows: "request_id", "token_counts_only", or "" if not compared one by one.
    pub matching_basis: [c_char; 24],
    /// The receipts that then took no row, and why.
    pub unmatched: kry_unmatched,
    /// If `has_prompt_cache`: what the log says the providers' prompt caches saved.
    pub prompt_cache: kry_prompt_cache,
}

/// Where a packet is not valid. A text that does not apply is "".
///
/// These texts are UTF-8 and come from the packet: escape them before they reach a terminal. Long ones are cut
/// short, and text that the privacy scan would find is withheld.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct kry_packet_fault {
    /// The entry at fault. The report's `offset` counts from its start.
    pub file: [c_char; 256],
    /// The JSON pointer to the value at fault, in the artifact or the checklist.
    pub pointer: [c_char; 256],
    /// What stands there, or the line of the FinOps report: a scalar as JSON, anything else in words.
    pub saved: [c_char; 128],
    /// What should stand there.
    pub derived: [c_char; 128],
    /// All of this with the reason, as a sentence or two for a person.
    pub message: [c_char; 1279],
    /// The packet names another revision of the builder, whose rules may differ from these.
    pub unknown_toolchain: bool,
    /// With `KRY_REASON_SCOPE_TOO_LOW`: the gates that fail, and all else that was derived. Otherwise zeros.
    pub figures: kry_packet,
    /// The rules that the packet was held to, if it came as far as that.
    pub rules: [c_char; 16],
}

impl kry_packet_fault {
    /// Fills in a fault that is all zeros.
    pub(super) fn describe(&mut self, rejection: &Rejection) {
        self.file = text(rejection.file().unwrap_or(""));
        self.pointer = text(rejection.pointer().unwrap_or(""));
        self.saved = text(rejection.saved().unwrap_or(""));
        self.derived = text(rejection.derived().unwrap_or(""));
        self.message = text(rejection);
        self.unknown_toolchain = rejection.unknown_toolchain;
        self.rules = text(rejection.rules.map_or("", |rules| rules.name()));
        if let Some(figures) = rejection.figures() {
            self.figures = kry_packet::of(figures);
        }
    }
}

/// As much as fits before a NUL. A NUL within the text becomes a space.
fn text<const N: usize>(text: impl Display) -> [c_char; N] {
    struct Room<'a>(core::slice::IterMut<'a, c_char>);
    impl Write for Room<'_> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            if piece.len() >= self.0.len() {
                return Err(fmt::Error);
            }
            piece
                .bytes()
                .zip(&mut self.0)
                .for_each(|(byte, slot)| *slot = if byte == 0 { b' ' } else { byte } as c_char);
            Ok(())
        }
    }
    let mut array = [0; N];
    let _ = write!(Room(array.iter_mut()), "{text}");
    array
}

/// Each name with a NUL after it, and at least one more NUL after the last.
fn names<const N: usize>(ignored: &Ignored) -> [c_char; N] {
    const { assert!(Ignored::MAX_NAMES_LEN < N) };
    let mut bytes = ignored.names().flat_map(|name| name.bytes().chain([0]));
    core::array::from_fn(|_| bytes.next().unwrap_or(0) as c_char)
}

impl From<Option<Check>> for kry_failed_check {
    fn from(check: Option<Check>) -> Self {
        match check {
            Some(Check { gate, name, outcome: Err(cause), .. }) => {
                Self { gate: text(gate.name()), name: text(name), cause: text(cause) }
            }
            _ => Self { gate: [0; 16], name: [0; 56], cause: [0; 216] },
        }
    }
}

impl kry_unmatched {
    fn of(unmatched: &Unmatched) -> Self {
        let (mut by_reason, receipts) = (unmatched.by_reason(), unmatched.receipts());
        Self {
            by_reason_len: by_reason.clone().count() as u32,
            receipts_len: receipts.len() as u32,
            by_reason: core::array::from_fn(|_| {
                let (reason, count) =
                    by_reason.next().map_or(("", 0), |(reason, count)| (reason.name(), count));
                kry_unmatched_count { reason: text(reason), count }
            }),
            receipts: core::array::from_fn(|at| {
                let (reason, id, offset) =
                    receipts.get(at).map_or(("", None, 0), |it| (it.reason.name(), it.id(), it.offset));
                kry_unmatched_receipt { reason: text(reason), id: text(id.unwrap_or("")), offset }
            }),
        }
    }
}

impl kry_packet {
    pub(super) fn of(packet: &Figures) -> Self {
        let [product_passes, science_passes, external_review_passes, kill_is_clear] =
            Gate::ALL.map(|gate| packet.gates.passes(gate));
        let claim = |id| match packet.claim(id) {
            ClaimStatus::Allowed => KRY_CLAIM_ALLOWED,
            ClaimStatus::Blocked => KRY_CLAIM_BLOCKED,
            ClaimStatus::Forbidden => KRY_CLAIM_FORBIDDEN,
        };
        let (mut failed, prompt_cache) = (packet.gates.blockers(), packet.prompt_cache.unwrap_or_default());
        Self {
            savings: same_fields!(packet.savings => kry_packet_savings {
                records saved_kry saved_usd spend_kry spend_usd efficiency_ratio self_reported_kry
                holdout_validated_kry provider_metered_kry veracity_floor unpriced_spend_calls
            }),
            weaknesses: kry_weaknesses {
                self_reported_share: packet.weaknesses.self_reported_share,
                unreconciled_receipts: packet.weaknesses.unreconciled_receipts,
                token_tolerance: packet.weaknesses.token_tolerance,
                receipts_outside_window: packet.weaknesses.receipts_outside_window,
                metered_beyond_export: packet.weaknesses.metered_beyond_export,
                reserved: [0; 7],
            },
            independent_agreement: packet.independent_agreement.unwrap_or(0.0),
            ship_scope: match packet.ship_scope {
                ShipScope::DoNotShip => KRY_SCOPE_DO_NOT_SHIP,
                ShipScope::Internal => KRY_SCOPE_INTERNAL,
                ShipScope::External => KRY_SCOPE_EXTERNAL,
            },
            claims: kry_claims {
                internal_efficiency_artifact: claim(ClaimId::InternalEfficiencyArtifact),
                external_verified_savings: claim(ClaimId::ExternalVerifiedSavings),
                provider_reconciled: claim(ClaimId::ProviderReconciled),
                real_corpus_validated: claim(ClaimId::RealCorpusValidated),
                research_grade_readiness: claim(ClaimId::ResearchGradeReadiness),
                production_ready: claim(ClaimId::ProductionReady),
                external_review_complete: claim(ClaimId::ExternalReviewComplete),
                tradeable_token: claim(ClaimId::TradeableToken),
            },
            gates: kry_gates { product_passes, science_passes, external_review_passes, kill_is_clear },
            failed_checks_len: failed.clone().count() as u32,
            has_agreement: packet.independent_agreement.is_some(),
            known_toolchain: packet.known_toolchain,
            has_prompt_cache: packet.prompt_cache.is_some(),
            reserved: [0],
            artifact_hash: packet.artifact_hash,
            reconciliation: text(packet.reconciliation.name()),
            readiness: text(packet.readiness.name()),
            failed_checks: core::array::from_fn(|_| failed.next().into()),
            metered: kry_metered {
                logged_calls: packet.metered.logged_calls,
                logged_completion_tokens: packet.metered.logged_completion_tokens,
                confirmed_calls: packet.metered.confirmed_calls.unwrap_or(0),
                confirmed_completion_tokens: packet.metered.confirmed_completion_tokens,
                confirmed_total_tokens: packet.metered.confirmed_total_tokens,
                has_confirmed_calls: packet.metered.confirmed_calls.is_some(),
                reserved: [0; 7],
            },
            ignored_count: packet.ignored.count() as u64,
            ignored: names(&packet.ignored),
            rules: text(packet.rules.name()),
            matching_basis: text(packet.matching_basis.map_or("", |basis| basis.name())),
            unmatched: kry_unmatched::of(&packet.unmatched),
            prompt_cache: same_fields!(prompt_cache => kry_prompt_cache {
                self_reported_saving_usd without_caching_usd actual_usd priced_calls unpriced_calls
                excluded_calls malformed_calls
            }),
        }
    }
}
