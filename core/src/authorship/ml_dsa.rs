//! ML-DSA over a message that arrives in pieces, on the `ml-dsa` crate.
//!
//! An expanded key takes up to 73 KB, so none is kept: it is expanded once to start the message's hash, and once more
//! to check signatures against that hash.

use crate::json::Str;
use base64ct::{Base64, Encoding};
use ml_dsa::{MlDsa44, MlDsa65, MlDsa87, MlDsaParams, Signature, VerifyingKey};
use shake::{Shake256, Update};

/// The most stack that a call takes in an optimised build, nearly all of it for an expanded ML-DSA-87 key.
pub const MAX_STACK: usize = 400 << 10;

pub(super) const MAX_KEY_LEN: usize = Algorithm::MlDsa87.key_len();
pub(super) const MAX_SIGNATURE_LEN: usize = Algorithm::MlDsa87.signature_len();

/// A parameter set of FIPS 204.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants are named as the standard names them")]
pub enum Algorithm {
    MlDsa44 = 44,
    MlDsa65 = 65,
    MlDsa87 = 87,
}

/// Calls a function that is generic over the crate's parameter sets.
macro_rules! with_parameters {
    ($algorithm:expr, $function:ident($($argument:expr),*)) => {
        match $algorithm {
            Algorithm::MlDsa44 => $function::<MlDsa44>($($argument),*),
            Algorithm::MlDsa65 => $function::<MlDsa65>($($argument),*),
            Algorithm::MlDsa87 => $function::<MlDsa87>($($argument),*),
        }
    };
}

impl Algorithm {
    /// All three, the smallest first.
    pub const ALL: [Self; 3] = [Self::MlDsa44, Self::MlDsa65, Self::MlDsa87];

    /// Its name in the standard, and in `alg`.
    pub const fn name(self) -> &'static str {
        self.facts().0
    }

    /// The bytes of a public key.
    pub const fn key_len(self) -> usize {
        self.facts().1
    }

    pub(super) const fn signature_len(self) -> usize {
        self.facts().2
    }

    const fn facts(self) -> (&'static str, usize, usize) {
        match self {
            Self::MlDsa44 => ("ML-DSA-44", 1312, 2420),
            Self::MlDsa65 => ("ML-DSA-65", 1952, 3309),
            Self::MlDsa87 => ("ML-DSA-87", 2592, 4627),
        }
    }

    /// The algorithm whose public keys have so many bytes.
    pub fn of_key_len(len: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|algorithm| algorithm.key_len() == len)
    }

    pub(super) fn named(name: Str) -> Option<Self> {
        Self::ALL.into_iter().find(|algorithm| name == algorithm.name())
    }
}

/// Decodes a JSON string of strict base64 into all of `bytes`, and returns false if it holds anything else.
pub(super) fn decode_exactly(text: Str, bytes: &mut [u8]) -> bool {
    let (mut digits, len) = ([0; MAX_SIGNATURE_LEN.div_ceil(3) * 4], bytes.len());
    text.unescape(&mut digits)
        .is_ok_and(|digits| Base64::decode(digits, bytes).is_ok_and(|read| read.len() == len))
}

/// The hash of a message so far. It starts from the signer's key, so each signer needs its own.
#[derive(Clone, Debug)]
pub(super) struct MessageHash(Shake256);

impl MessageHash {
    /// For pure ML-DSA with an empty context. `None` if the key has another length than the algorithm's.
    pub fn new(algorithm: Algorithm, key: &[u8]) -> Option<Self> {
        with_parameters!(algorithm, start(key)).map(Self)
    }

    pub fn update(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    /// Whether any of `signatures` is this key's over the message.
    pub fn is_signed(
        &self,
        algorithm: Algorithm,
        key: &[u8],
        signatures: &mut dyn Iterator<Item = &[u8]>,
    ) -> bool {
        with_parameters!(algorithm, verify_any(key, &self.0, signatures)).unwrap_or(false)
    }
}

// `compute_mu` lends its hash for the length of one call. So `start` takes a copy of it before the message, and
// `verify_any` puts that back after it. Neither is inlined, or the stack would have room for all three sizes at once.

#[inline(never)]
fn start<P: MlDsaParams>(key: &[u8]) -> Option<Shake256> {
    let mut before_message = None;
    let copy_out = |hash: &mut Shake256| {
        before_message = Some(hash.clone());
        Ok(())
    };
    VerifyingKey::<P>::decode(key.try_into().ok()?).compute_mu(copy_out, &[]).ok()?;
    before_message
}

#[inline(never)]
fn verify_any<P: MlDsaParams>(
    key: &[u8],
    after_message: &Shake256,
    signatures: &mut dyn Iterator<Item = &[u8]>,
) -> Option<bool> {
    let put_back = |hash: &mut Shake256| {
        hash.clone_from(after_message);
        Ok(())
    };
    let key = VerifyingKey::<P>::decode(key.try_into().ok()?);
    let mu = key.compute_mu(put_back, &[]).ok()?;
    let mut well_formed = signatures.filter_map(|signature| Signature::<P>::try_from(signature).ok());
    Some(well_formed.any(|signature| key.verify_mu(&mu, &signature)))
}
