//! The rules on which Ed25519 libraries differ. They need no arithmetic, so they hold with a hook too.

use crate::Reason;
use crate::signature::{Signature, from_hex};

/// The order of the group.
static ORDER: [u8; 32] = from_hex("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed");

/// The y coordinates of the eight points of small order. The first two are the prime and one more, which mean 0 and 1.
static SMALL_ORDER_Y: [[u8; 32]; 7] = [
    from_hex("7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"),
    from_hex("7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffee"),
    from_hex("7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffec"),
    from_hex("0000000000000000000000000000000000000000000000000000000000000000"),
    from_hex("0000000000000000000000000000000000000000000000000000000000000001"),
    from_hex("05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826"),
    from_hex("7a03ac9277fdc74ec6cc392cfa53202a0f67100d760b3cba4fd84d3d706a17c7"),
];
static PRIME: &[u8; 32] = &SMALL_ORDER_Y[0];

/// Refuses a key of small order.
pub fn check_key(key: &[u8; 32]) -> Result<(), Reason> {
    if SMALL_ORDER_Y.contains(&y_of(key)) { Err(Reason::WeakKey) } else { Ok(()) }
}

/// Refuses an S that is not below the order, an R whose y is not below the prime, and an R of small order.
#[inline(never)]
pub fn check_signature(signature: &Signature) -> Result<(), Reason> {
    let (r, s) = signature.split_at(32);
    match &y_of(r) {
        _ if big_endian(s) >= ORDER => Err(Reason::SignatureOutOfRange),
        y if y >= PRIME => Err(Reason::SignatureMismatch),
        y if SMALL_ORDER_Y.contains(y) => Err(Reason::SmallOrderSignature),
        _ => Ok(()),
    }
}

/// A point's top bit is the sign of x, and the rest is y.
#[inline(always)]
fn y_of(point: &[u8]) -> [u8; 32] {
    let mut y = big_endian(point);
    y[0] &= 0x7f;
    y
}

fn big_endian(little_endian: &[u8]) -> [u8; 32] {
    let mut bytes = [0; 32];
    bytes.iter_mut().rev().zip(little_endian).for_each(|(to, from)| *to = *from);
    bytes
}
