//! Finding which of several Ed25519 keys made a signature, as for a PDR, which does not name its key.

use super::{KeyCache, TableMemory, tag_of};
use crate::signature::ed25519::Search;
use crate::signature::{Ed25519Key, Signature, Verifier};
use crate::{Failure, Reason};
use core::sync::atomic::Ordering::Relaxed;

impl<M: TableMemory<Ed25519Key>> KeyCache<Ed25519Key, M> {
    /// The one of `keys` under which the signature holds. It tries the latest signer first, and then the other keys
    /// that have tables, since those are in use and quick to try.
    pub fn find_signer<'k>(
        &self,
        keys: &'k [Ed25519Key],
        message: &[&[u8]],
        signature: &Signature,
    ) -> Result<&'k Ed25519Key, Failure> {
        let latest = keys.iter().position(|key| tag_of(key) == self.latest.load(Relaxed));
        let in_order = keys.iter().cycle().skip(latest.unwrap_or(0)).take(keys.len());
        let mut search = Search::new(message, signature)?;
        // A key may gain or lose its tables meanwhile, so those that were tried are remembered, as far as they fit.
        let mut tried = 0_u128;
        let bits = || (0..u128::BITS).map(|place| 1 << place).chain(core::iter::repeat(0));
        for (key, bit) in in_order.clone().zip(bits()).take(u128::BITS as usize) {
            match self.with_tables(key, |tables| search.holds(key, &tables)) {
                Some(true) => {
                    self.credit(key, 1);
                    return Ok(key);
                }
                Some(false) => tried |= bit,
                None => {}
            }
        }
        for (key, _) in in_order.zip(bits()).filter(|(_, bit)| tried & bit == 0) {
            match self.verifier(key).verify(message, signature) {
                Err(Failure { reason: Reason::SignatureMismatch, .. }) => {}
                outcome => return outcome.map(|()| key),
            }
        }
        Err(if keys.is_empty() {
            Reason::BadArgument.in_field("keys")
        } else {
            Reason::SignatureMismatch.into()
        })
    }
}
