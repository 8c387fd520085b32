//! `attestation_hash`, derived in one pass: the members that sort before `links`, each link, then the rest.

use crate::attestation::preimage::{HexHash, absorb, hex_hash};
use crate::json::{Sorted, Str};
use sha2::{Digest, Sha256};

const LINKS: Str = Str::new(b"links");
const OWN_KEY: Str = Str::new(b"attestation_hash");

/// Whether a root member with this key, coming after the links, belongs to what has been hashed already.
pub(in crate::attestation) fn changes_what_was_sealed(key: Str) -> bool {
    key < LINKS && key != OWN_KEY
}

/// Stands for the root members that sort before `links`, `kind` among them.
pub(in crate::attestation) fn digest_before_links(members: &Sorted) -> [u8; 32] {
    Seal::new(members).0.finalize().into()
}

#[derive(Clone, Debug)]
pub(in crate::attestation) struct Seal(Sha256);

impl Seal {
    pub fn new(members: &Sorted) -> Self {
        let mut hasher = Sha256::new_with_prefix(b"{");
        let add_members = |hasher: &mut Sha256, wanted: fn(Str) -> bool| {
            for member in members.iter().filter(|member| wanted(member.key())) {
                hasher.update(member.text);
                hasher.update(b",");
            }
        };
        // The hash's own member is blanked, so it is known before it is read.
        add_members(&mut hasher, |key| key < OWN_KEY);
        hasher.update(br#""attestation_hash":"","#);
        add_members(&mut hasher, |key| OWN_KEY < key && key < LINKS);
        Self(hasher.chain_update(br#""links":["#))
    }

    pub fn add_link(&mut self, position: u32, members: &Sorted) {
        self.separate(position);
        absorb(&mut self.0, |preimage| members.write(|piece| preimage.push(piece)));
    }

    #[inline]
    pub fn add_canonical_link(&mut self, position: u32, text: &[u8]) {
        self.separate(position);
        self.0.update(text);
    }

    #[inline]
    fn separate(&mut self, position: u32) {
        if position > 0 {
            self.0.update(b",");
        }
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
