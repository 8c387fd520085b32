//! The action profile (KRY-SPEC section 4).

use super::anchor::Anchor;
use super::chain::Chain;
use super::figures::{Actions, AtAnchor, Warning};
use super::fingerprint::Fingerprint;
use super::link::{Link, link_members};
use super::preimage::hex_hash;
use crate::Reason;
use crate::json::{self, Field, FieldFault, Sorted, Value};
use crate::sha256::Sha256;

/// The root `kind` that selects this profile.
pub(super) const KIND: &str = "kry_action_attestation";

const FLOOR_TOLERANCE: f64 = 0.01;

link_members! {
    agent_id args_commit chain_hash evidence_tier receipt_hash receipt_id result_commit server_evidence_commit status
    tool ts
}

/// What the links so far add up to.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    /// Links that claim a witness and commit to one, which the specification calls anchored.
    witnessed: u32,
    witnessed_at_anchor: u32,
    last_ts: Option<f64>,
    unwitnessed: Option<Warning>,
    time_went_back: Option<Warning>,
}

impl Log {
    /// Checks one link, and returns its id.
    pub fn check_link(
        &mut self,
        link: &Link,
        chain: &mut Chain,
        anchor: Option<&mut Anchor>,
    ) -> Result<Fingerprint, FieldFault> {
        let id = Member::receipt_id.of(link).string()?;
        let ts = Member::ts.of(link).optional(Field::number)?;

        let receipt_hash = hex_hash(Sha256::new(), |payload| {
            let text = |member: Member, if_absent: &'static [u8]| member.of(link).text_or(if_absent);
            payload.member(br#"{"action_hash_version":1,"agent_id":"#, text(Member::agent_id, b"\"\""));
            payload.member(br#","args_commit":"#, text(Member::args_commit, b"\"\""));
            payload.member(br#","evidence_tier":"#, text(Member::evidence_tier, b"\"\""));
            payload.member(br#","result_commit":"#, text(Member::result_commit, b"null"));
            payload.member(br#","server_evidence_commit":"#, text(Member::server_evidence_commit, b"null"));
            payload.member(br#","status":"#, text(Member::status, b"\"\""));
            payload.member(br#","tool":"#, text(Member::tool, b"\"\""));
            payload.string(br#","ts":"#, &ts.and_then(json::canon_f64).unwrap_or([b'f'; 16]));
            payload.push(b"}");
        });
        Member::receipt_hash.of(link).ensure_hash(&receipt_hash, Reason::ReceiptHashMismatch)?;
        chain.advance(Member::chain_hash.of(link), None, |preimage| preimage.push(&receipt_hash))?;

        let tier = Member::evidence_tier.of(link).text_or(b"");
        if tier == br#""server_witnessed""# || tier == br#""attested""# {
            if Member::server_evidence_commit.of(link).value.is_some_and(Value::is_truthy) {
                self.witnessed += 1;
            } else {
                Warning::raise(&mut self.unwitnessed, chain.links);
            }
        }
        if anchor.is_some_and(|anchor| anchor.covers(chain, None)) {
            self.witnessed_at_anchor = self.witnessed;
        }
        if ts.zip(self.last_ts).is_some_and(|(ts, last)| ts < last) {
            Warning::raise(&mut self.time_went_back, chain.links);
        }
        self.last_ts = ts.or(self.last_ts);
        Ok(Fingerprint::of(id.spelling()))
    }

    pub fn check_envelope(&self, root: &Sorted, chain: &Chain) -> Result<Actions, FieldFault> {
        root.field("action_count").ensure_count(chain.links, Reason::CountMismatch)?;
        root.field("chain_tip").ensure_hash(&chain.head, Reason::HeadMismatch)?;

        let veracity_floor = floor(self.witnessed, chain.links);
        let veracity = root.field("veracity");
        veracity.optional(Field::object)?;
        let declared = veracity.member("veracity.veracity_floor");
        if declared.value.is_some() {
            let is_near = (declared.number()? - veracity_floor).abs() <= FLOOR_TOLERANCE;
            declared.ensure(is_near, Reason::AmountMismatch)?;
        }
        let Self { witnessed: anchored_actions, unwitnessed, time_went_back, .. } = *self;
        Ok(Actions { anchored_actions, veracity_floor, unwitnessed, time_went_back })
    }

    /// Adds this profile's figures for the links that an anchor covers.
    pub fn at_anchor(&self, covered: AtAnchor) -> AtAnchor {
        let anchored_actions = self.witnessed_at_anchor;
        AtAnchor { anchored_actions, veracity_floor: floor(anchored_actions, covered.links), ..covered }
    }
}

fn floor(witnessed: u32, links: u32) -> f64 {
    json::round(f64::from(witnessed) / f64::from(links.max(1)), 4)
}

/// Checked before any link's failure is reported, since another version hashes links in another way.
pub(super) fn check_version(root: &Sorted) -> Result<(), FieldFault> {
    root.field("action_hash_version").ensure_count(1, Reason::UnknownVersion)
}
