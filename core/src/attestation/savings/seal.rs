//! The seal, `attestation_hash`: the SHA-256 of the whole document in canonical form, with its own value blanked.
//!
//! It is derived in one pass: first the members that sort before `links`, then each link, then the rest.

use crate::attestation::link::Link;
use crate::attestation::preimage::{HexHash, hex_hash};
use crate::json::{Sorted, Str};
use crate::sha256::Sha256;

const LINKS: Str = Str::new(b"links");
const OWN_KEY: Str = Str::new(b"attestation_hash");

/// Whether the value of a root member with this key enters the hash before the links do.
pub(in crate::attestation) fn is_sealed_before_links(key: Str) -> bool {
    key < LINKS && key != OWN_KEY
}

#[derive(Clone, Debug)]
pub(super) struct Seal(Sha256);

impl Seal {
    pub fn new(members: &Sorted) -> Self {
        let mut hasher = Sha256::new();
        hasher.update(b"{");
        // The hash's own member is blanked, so it is known before it is read.
        let mut own_member: &[u8] = br#""attestation_hash":"","#;
        for member in members.iter().filter(|member| is_sealed_before_links(member.key())) {
            if member.key() > OWN_KEY {
                hasher.update(core::mem::take(&mut own_member));
            }
            hasher.update(member.text);
            hasher.update(b",");
        }
        hasher.update(own_member);
        hasher.update(br#""links":["#);
        Self(hasher)
    }

    #[inline]
    pub fn add_link(&mut self, position: u32, link: &Link) {
        if position > 0 {
            self.0.update(b",");
        }
        link.hash_into(&mut self.0);
    }

    pub fn finish(&self, members: &Sorted) -> HexHash {
        hex_hash(self.0.clone(), |preimage| {
            preimage.push(b"]");
            for member in members.iter().filter(|member| member.key() > LINKS) {
                preimage.member(b",", member.text);
            }
            preimage.push(b"}");
        })
    }
}
