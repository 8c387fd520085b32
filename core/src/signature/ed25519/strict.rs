//! The rules on which Ed25519 libraries differ. They need no arithmetic, so they hold with a hook too.

use crate::Reason;
use crate::signature::Signature;

/// A number of 256 bits as its high and its low half, so that arrays compare as the numbers do.
type Number = [u128; 2];

/// The field's prime, 2^255 - 19.
const PRIME: Number = [u128::MAX >> 1, u128::MAX - 18];
/// The order of the group.
const ORDER: Number = [1 << 124, 0x14def9de_a2f79cd6_5812631a_5cf5d3ed];

/// The y coordinates of the eight points of small order. 0 and 1 can also be written with the prime added.
static SMALL_ORDER_Y: [Number; 7] = [
    [0, 0],
    [0, 1],
    [PRIME[0], PRIME[1] - 1],
    PRIME,
    [PRIME[0], PRIME[1] + 1],
    [0x05fc536d_880238b1_3933c6d3_05acdfd5, 0xf098eff2_89f4c345_b027b2c2_8f95e826],
    [0x7a03ac92_77fdc74e_c6cc392c_fa53202a, 0x0f67100d_760b3cba_4fd84d3d_706a17c7],
];

/// Refuses a key of small order.
pub fn check_key(key: &[u8; 32]) -> Result<(), Reason> {
    if SMALL_ORDER_Y.contains(&y_of(key)) { Err(Reason::WeakKey) } else { Ok(()) }
}

/// Refuses an S that is not below the order, an R that is not the one spelling of its point, and an R of small order.
#[inline(never)]
pub fn check_signature(signature: &Signature) -> Result<(), Reason> {
    let (r, s) = signature.split_at(32);
    match y_of(r) {
        _ if number(s) >= ORDER => Err(Reason::SignatureOutOfRange),
        y if y >= PRIME => Err(Reason::SignatureMismatch),
        y if SMALL_ORDER_Y.contains(&y) => Err(Reason::SmallOrderSignature),
        _ => Ok(()),
    }
}

/// A point's top bit is the sign of x, and the rest is y.
fn y_of(point: &[u8]) -> Number {
    let [high, low] = number(point);
    [high & (u128::MAX >> 1), low]
}

fn number(little_endian: &[u8]) -> Number {
    [little_endian.last_chunk(), little_endian.first_chunk()]
        .map(|half| half.map_or(0, |&half| u128::from_le_bytes(half)))
}
