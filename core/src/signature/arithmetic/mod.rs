//! All the point arithmetic that this crate does itself.

#[cfg(feature = "es256")]
pub mod ecdsa;
pub mod ladder;
pub mod tables;
#[cfg(feature = "es256")]
pub mod weierstrass;
