//! The rules on each piece of evidence. Each gives the first cause for which its file fails, or passes it.

pub mod attestation;
pub mod basis;
pub mod block;
pub mod manifests;
mod object;
pub mod plan;
pub mod review;
pub mod t1;
