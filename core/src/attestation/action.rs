//! The action profile (KRY-SPEC section 4).

use super::chain::Chain;
use super::field::{Fault, Field, LinkValues, named, pick};
use super::key::{Key, key};
use super::preimage::hex_hash;
use super::{Actions, Warning};
use crate::Reason;
use crate::json::{self, Sorted, Value};
use sha2::{Digest, Sha256};

/// The root `kind` that selects this profile.
pub(super) const KIND: &str = "kry_action_attestation";

#[rustfmt::skip]
pub(super) const FIELDS: [&str; 11] = [
    "agent_id", "args_commit", "chain_hash", "evidence_tier", "receipt_hash", "receipt_id", "result_commit",
    "server_evidence_commit", "status", "tool", "ts",
];

const FLOOR_TOLERANCE: f64 = 0.01;

/// What the links so far add up to.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    anchored: u32,
    last_ts: Option<f64>,
    unwitnessed: Option<Warning>,
    time_went_back: Option<Warning>,
}

impl Log {
    /// Checks one link, and returns its id.
    pub fn check_link(&mut self, values: &LinkValues, chain: &mut Chain) -> Result<Key, Fault> {
        #[rustfmt::skip]
        let [agent_id, args_commit, chain_hash, tier, receipt_hash, receipt_id, result_commit, witness, status, tool, ts] =
            named(FIELDS, values);
        let id = receipt_id.string()?;
        let ts = ts.optional(Field::number)?;

        let derived = hex_hash(Sha256::new(), |payload| {
            payload.member(br#"{"action_hash_version":1,"agent_id":"#, agent_id.text_or(b"\"\""));
            payload.member(br#","args_commit":"#, args_commit.text_or(b"\"\""));
            payload.member(br#","evidence_tier":"#, tier.text_or(b"\"\""));
            payload.member(br#","result_commit":"#, result_commit.text_or(b"null"));
            payload.member(br#","server_evidence_commit":"#, witness.text_or(b"null"));
            payload.member(br#","status":"#, status.text_or(b"\"\""));
            payload.member(br#","tool":"#, tool.text_or(b"\"\""));
            payload.string(br#","ts":"#, &ts.and_then(json::canon_f64).unwrap_or([b'f'; 16]));
            payload.push(b"}");
        });
        receipt_hash.ensure_hash(&derived, Reason::ReceiptHashMismatch)?;
        chain.advance(chain_hash, |preimage| preimage.push(&derived))?;
        if let Some(anchor) = &mut chain.anchor {
            anchor.see_position(chain.links, &chain.head);
        }

        if matches!(tier.text_or(b""), br#""server_witnessed""# | br#""attested""#) {
            if witness.value.is_some_and(Value::is_truthy) {
                self.anchored += 1;
            } else {
                Warning::raise(&mut self.unwitnessed, chain.links);
            }
        }
        if ts.zip(self.last_ts).is_some_and(|(ts, last)| ts < last) {
            Warning::raise(&mut self.time_went_back, chain.links);
        }
        self.last_ts = ts.or(self.last_ts);
        Ok(key(id.spelling()))
    }

    pub fn check_envelope(&self, members: &Sorted, chain: &Chain) -> Result<Actions, Fault> {
        let [count, tip, veracity] = pick(members, ["action_count", "chain_tip", "veracity"]);
        count.ensure_count(chain.links, Reason::CountMismatch)?;
        tip.ensure_hash(&chain.head, Reason::HeadMismatch)?;

        let veracity_floor = json::round(f64::from(self.anchored) / f64::from(chain.links.max(1)), 4);
        let floor =
            veracity.optional(|veracity| veracity.member("veracity_floor", "veracity.veracity_floor"))?;
        if let Some(floor) = floor.filter(|floor| floor.value.is_some()) {
            floor.ensure(
                (floor.number()? - veracity_floor).abs() <= FLOOR_TOLERANCE,
                Reason::AmountMismatch,
            )?;
        }
        let Self { anchored: anchored_actions, unwitnessed, time_went_back, .. } = *self;
        Ok(Actions { anchored_actions, veracity_floor, unwitnessed, time_went_back })
    }
}

/// Checked before any link's failure is reported, since another version hashes links in another way.
pub(super) fn check_version(members: &Sorted) -> Result<(), Fault> {
    let [version] = pick(members, ["action_hash_version"]);
    version.ensure_count(1, Reason::UnknownVersion)
}
