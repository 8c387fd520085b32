//! A published anchor: the chain hash that a given link must have. It covers that link and all before it.

use super::chain::{Chain, GENESIS};
use super::fingerprint::Fingerprint;
use super::options::Profile;
use super::preimage::HexHash;
use crate::json::{self, Value};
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
    #[inline(never)]
    pub fn parse(text: &[u8]) -> Result<Self, Failure> {
        let malformed = |field| Reason::BadAnchor.in_field(field);
        let root = json::parse_convertible(text)
            .map_err(|syntax| Failure { offset: syntax.offset, ..malformed(WHOLE) })?;
        Self::read(root).map_err(malformed)
    }

    /// Refuses with the field at fault.
    fn read(root: Value) -> Result<Self, &'static str> {
        let is = |key, text| root.get(key).map(|value| value.is_str(text));
        let (profile, tip_key, tip_name) =
            match (is("schema", "kry_chain_anchor/v1"), is("kind", "kry_action_anchor")) {
                (Some(true), _) => (Profile::Savings, "tip", TIP),
                (_, Some(true)) => (Profile::Action, "chain_tip", CHAIN_TIP),
                (None, Some(false)) => return Err(KIND),
                _ => return Err(SCHEMA),
            };
        let digits = root.get("count").filter(|count| count.is_count()).ok_or(COUNT)?;
        let (count_digits, count) = (Fingerprint::of(digits.text()), digits.as_u64().unwrap_or(u64::MAX));
        let tip = root
            .get(tip_key)
            .and_then(read_hash)
            .filter(|tip| count > 0 || *tip == GENESIS)
            .ok_or(tip_name)?;
        Ok(Self { profile, count_digits, count, tip, named_link: NamedLink::NotYetFound })
    }

    /// Returns to how it was before any link.
    pub const fn forget_links(&mut self) {
        self.named_link = NamedLink::NotYetFound;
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
    let mut digits = value.as_str()?.code_points();
    for digit in &mut hash {
        *digit = digits.next()?.try_into().ok()?;
    }
    (digits.next().is_none() && json::is_lower_hex(&hash)).then_some(hash)
}
