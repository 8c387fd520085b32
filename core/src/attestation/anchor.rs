//! A published anchor: the chain hash that a given link must have.

use super::Profile;
use super::chain::GENESIS;
use super::field::Field;
use super::key::{Key, key};
use super::preimage::HexHash;
use crate::json::{self, Value};
use crate::{Failure, Reason};

#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    profile: Profile,
    /// The digits of the count, since a savings link's `seq` may be an integer of any size.
    count: Key,
    /// The count, if a position can be that large.
    position: Option<u64>,
    tip: HexHash,
    /// The first link that the count names, and whether its hash is the tip.
    found: Option<(u32, bool)>,
}

/// Why a text is no anchor. The field starts with `anchor`, and the offset is in that text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Malformed {
    field: &'static str,
    offset: Option<u64>,
}

impl From<Malformed> for Failure {
    fn from(Malformed { field, offset }: Malformed) -> Self {
        Self { offset, ..Reason::BadAnchor.in_field(field) }
    }
}

impl Anchor {
    pub fn parse(text: &[u8]) -> Result<Self, Malformed> {
        let malformed = |field| Malformed { field, offset: None };
        let root = json::parse_convertible(text)
            .map_err(|syntax| Malformed { field: "anchor", offset: syntax.offset })?;
        let [schema, kind, count, tip, chain_tip] =
            root.pick(["schema", "kind", "count", "tip", "chain_tip"]);
        let is = |field: Option<Value>, text| field.is_some_and(|value| value.is_str(text));
        let (profile, tip, tip_name) = if is(schema, "kry_chain_anchor/v1") {
            (Profile::Savings, tip, "anchor.tip")
        } else if is(kind, "kry_action_anchor") {
            (Profile::Action, chain_tip, "anchor.chain_tip")
        } else {
            return Err(malformed(if schema.is_none() && kind.is_some() {
                "anchor.kind"
            } else {
                "anchor.schema"
            }));
        };
        let count =
            Field { name: "anchor.count", value: count }.count().map_err(|fault| malformed(fault.field))?;
        let mut anchor =
            Self { profile, count: key(count.text()), position: count.as_u64(), tip: GENESIS, found: None };
        let tip = tip
            .and_then(Value::as_str)
            .and_then(|tip| tip.unescape(&mut anchor.tip).ok())
            .unwrap_or_default();
        let is_hash = tip.len() == GENESIS.len() && json::is_lower_hex(tip.as_bytes());
        if !is_hash || (anchor.position == Some(0) && anchor.tip != GENESIS) {
            return Err(malformed(tip_name));
        }
        Ok(anchor)
    }

    /// The anchor as it was before any link.
    pub const fn unseen(self) -> Self {
        Self { found: None, ..self }
    }

    /// Notes a savings link, which an anchor names by its `seq`.
    #[inline]
    pub fn see_seq(&mut self, seq: Value, link: u32, hash: &HexHash) {
        if self.found.is_none() && key(seq.text()) == self.count {
            self.found = Some((link, self.tip == *hash));
        }
    }

    /// Notes an action link, which an anchor names by its position from 1.
    #[inline]
    pub fn see_position(&mut self, link: u32, hash: &HexHash) {
        if self.position == Some(u64::from(link) + 1) {
            self.found = Some((link, self.tip == *hash));
        }
    }

    /// The number of links that the anchor vouches for.
    pub fn check(&self, profile: Profile) -> Result<u32, Failure> {
        match self.found {
            _ if profile != self.profile => Err(Reason::AnchorProfile.in_field("anchor")),
            _ if self.position == Some(0) => Ok(0),
            Some((link, true)) => Ok(link + 1),
            Some((link, false)) => {
                Err(Failure { link: Some(link), ..Reason::AnchorMismatch.in_field("chain_hash") })
            }
            None => Err(Reason::AnchorBeyondChain.in_field("anchor.count")),
        }
    }
}
