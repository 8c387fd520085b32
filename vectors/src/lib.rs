//! The project's test cases: their file format, the minters behind them, and the suites that use those.
//!
//! The minters share no code with the verifier, so that a mistake in one shows against the other.

pub mod case;
pub mod large_packet;
pub mod mint;
pub mod suites;
