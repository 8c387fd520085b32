//! The benchmark's inputs, and how its Rust programs time a call.

pub mod timing;
pub mod workloads;
