//! The seal, `attestation_hash`: the SHA-256 of the whole document in canonical form, with its own value blanked.
//!
//! It is derived in one pass: first the members that sort before `links`, then each link, then the rest.

use crate::attestation::link::{Link, LinkText};
use crate::attestation::preimage::{Beside, HexHash, absorb, hex_hash};
use crate::json::{Sorted, Str};
use crate::sha256::Sha256;

const LINKS: Str = Str::new(b"links");
const OWN_KEY: Str = Str::new(b"attestation_hash");

/// Whether the value of a root member with this key enters the hash before the links do.
pub(in crate::attestation) fn is_sealed_before_links(key: Str) -> bool {
    key < LINKS && key != OWN_KEY
}

#[derive(Clone, Debug)]
pub(super) struct Seal {
    hasher: Sha256,
}

impl Seal {
    pub fn new(members: &Sorted) -> Self {
        let mut seal = Self { hasher: Sha256::new() };
        seal.push(b"{");
        // The hash's own member is blanked, so it is known before it is read.
        let mut own_member: &[u8] = br#""attestation_hash":"","#;
        for member in members.iter().filter(|member| is_sealed_before_links(member.key())) {
            if member.key() > OWN_KEY {
                seal.push(core::mem::take(&mut own_member));
            }
            seal.push(member.text);
            seal.push(b",");
        }
        seal.push(own_member);
        seal.push(br#""links":["#);
        seal
    }

    #[inline]
    fn push(&mut self, text: &[u8]) {
        self.hasher.update(text);
    }

    /// Takes in a link, or returns its text for the caller to hash beside the chain hash.
    #[inline]
    #[must_use]
    pub fn add_link<'a>(&'a mut self, position: u32, link: &Link<'a>) -> Option<Beside<'a>> {
        if position > 0 {
            self.push(b",");
        }
        match link.text {
            LinkText::Whole(text) if crate::FAVOURS_SPEED => {
                return Some(Beside { hasher: &mut self.hasher, text });
            }
            LinkText::Whole(text) => self.push(text),
            LinkText::InMembers(members) => {
                absorb(&mut self.hasher, |preimage| members.write(|piece| preimage.push(piece)))
            }
        }
        None
    }

    pub fn finish(&self, members: &Sorted) -> HexHash {
        hex_hash(self.hasher.clone(), |preimage| {
            preimage.push(b"]");
            for member in members.iter().filter(|member| member.key() > LINKS) {
                preimage.member(b",", member.text);
            }
            preimage.push(b"}");
        })
    }
}
