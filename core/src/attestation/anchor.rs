//! A published anchor: the chain hash that a given link must have. It covers that link and all before it.

use super::chain::{Chain, GENESIS};
use super::fingerprint::Fingerprint;
use super::options::Profile;
use super::preimage::HexHash;
use crate::json::{self, Field, Value};
use crate::{Failure, Reason};

/// Every place that a refusal of an anchor's own text can name.
pub(super) const FIELD_NAMES: [&str; 6] = [WHOLE, SCHEMA, KIND, COUNT, TIP, CHAIN_TIP];
const WHOLE: &str = "anchor";
const SCHEMA: &str = "anchor.schema";
const KIND: &str = "anchor.kind";
const COUNT: &str = "anchor.count";
const TIP: &str = "anchor.tip";
const CHAIN_TIP: &str = "anchor.chain_tip";

#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    profile: Profile,
    /// The digits of the count, since a savings link's `seq` may be an integer of any size.
    count_digits: Fingerprint,
    /// The count, or `u64::MAX` if it is larger.
    pub count: u64,
    tip: HexHash,
    named_link: NamedLink,
}

/// The link that an anchor's count names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum NamedLink {
    NotYetFound,
    Found { position: u32, has_tip: bool },
}

impl Anchor {
    /// A refusal's field is among [`FIELD_NAMES`], and its offset is in `text`.
    pub fn parse(text: &[u8]) -> Result<Self, Failure> {
        let malformed = |field| Reason::BadAnchor.in_field(field);
        let root = json::parse_convertible(text)
            .map_err(|syntax| Failure { offset: syntax.offset, ..malformed(WHOLE) })?;
        let [schema, kind, count, tip, chain_tip] =
            root.pick(["schema", "kind", "count", "tip", "chain_tip"]);
        let is = |field: Option<Value>, text| field.is_some_and(|value| value.is_str(text));
        let (profile, tip, tip_name) = if is(schema, "kry_chain_anchor/v1") {
            (Profile::Savings, tip, TIP)
        } else if is(kind, "kry_action_anchor") {
            (Profile::Action, chain_tip, CHAIN_TIP)
        } else {
            return Err(malformed(if schema.is_none() && kind.is_some() { KIND } else { SCHEMA }));
        };
        let count = Field { name: COUNT, value: count }.count().map_err(|_| malformed(COUNT))?;
        let (count_digits, count) = (Fingerprint::of(count.text()), count.as_u64().unwrap_or(u64::MAX));
        let tip = tip.and_then(read_hash).filter(|tip| count > 0 || *tip == GENESIS);
        Ok(Self {
            profile,
            count_digits,
            count,
            tip: tip.ok_or(malformed(tip_name))?,
            named_link: NamedLink::NotYetFound,
        })
    }

    /// The anchor as it was before any link.
    pub const fn unseen(self) -> Self {
        Self { named_link: NamedLink::NotYetFound, ..self }
    }

    /// Shows the anchor the link that has just been added to `chain`, and returns whether the anchor covers it. A
    /// savings link is named by its `seq`, and an action, which has none, by its position from 1.
    #[inline]
    pub fn covers(&mut self, chain: &Chain, seq: Option<Value>) -> bool {
        let is_covered = self.count > 0 && self.named_link == NamedLink::NotYetFound;
        let is_named = || match seq {
            Some(seq) => Fingerprint::of(seq.text()) == self.count_digits,
            None => u64::from(chain.links) + 1 == self.count,
        };
        if is_covered && is_named() {
            self.named_link = NamedLink::Found { position: chain.links, has_tip: self.tip == chain.head };
        }
        is_covered
    }

    /// Once all links have been shown: how many of them, from the first, the anchor covers.
    pub fn covered_links(&self, profile: Profile) -> Result<u32, Failure> {
        match self.named_link {
            _ if profile != self.profile => Err(Reason::AnchorProfile.in_field(WHOLE)),
            _ if self.count == 0 => Ok(0),
            NamedLink::Found { position, has_tip: true } => Ok(position + 1),
            NamedLink::Found { position, has_tip: false } => {
                Err(Failure { link: Some(position), ..Reason::AnchorMismatch.in_field("chain_hash") })
            }
            NamedLink::NotYetFound => Err(Reason::AnchorBeyondChain.in_field(COUNT)),
        }
    }
}

fn read_hash(value: Value) -> Option<HexHash> {
    let mut hash = GENESIS;
    let len = value.as_str()?.unescape(&mut hash).ok()?.len();
    (len == hash.len() && json::is_lower_hex(&hash)).then_some(hash)
}
