//! All the point arithmetic that this crate does itself. Fields and scalars come from libraries.
//!
//! Both schemes check a signature by computing `a·G + b·K`. G is the curve's generator, K comes from the public
//! key, and the scalars a and b come from the signature and the message. Each file uses only those above it:
//!
//! | File | Job | Runs |
//! |---|---|---|
//! | `curve`, `field` | Name what the others need from a library | |
//! | `digits` | Cuts a scalar into signed digits | On every path |
//! | `ladder` | The sum without tables | For plain keys: ES256 always, Ed25519 on bare metal or under `kry_small` |
//! | `tables` | Lays tables out, and picks the points to add from them | For prepared keys |
//! | `weierstrass` | Adds those points on P-256, by formulas that leave out rare cases | For prepared ES256 keys |
//! | `jacobian` | Doubles and adds on P-256, by formulas that cover every case | For ES256's ladder |
//! | `multiples` | Fills a table | When a key is prepared |
//! | `ecdsa` | Derives a and b, and compares the sum with r | For ES256, on every path |
//!
//! Nothing here names a particular curve. So `tests` runs this very code on the curves of `toy`, which are small
//! enough to try every key and every scalar. On a real curve, random inputs would never reach the rare cases.

#![cfg_attr(
    feature = "hook-ed25519",
    allow(dead_code, reason = "with that hook, only ES256 needs the ladder")
)]

pub mod curve;
pub mod digits;
#[cfg(feature = "es256")]
pub mod ecdsa;
#[cfg(feature = "es256")]
pub mod field;
#[cfg(feature = "es256")]
pub mod jacobian;
pub mod ladder;
pub mod multiples;
pub mod tables;
#[cfg(feature = "es256")]
pub mod weierstrass;

#[cfg(all(test, feature = "ed25519", feature = "es256"))]
mod tests;
#[cfg(all(test, feature = "ed25519", feature = "es256"))]
pub mod toy;
