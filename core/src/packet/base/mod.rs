//! What all the other folders use: the format's names, the two ways to go wrong, and memory.
//!
//! A [`Cause`] says why a gate's check fails. That is no error, since the artifact may truthfully report it. A
//! [`Fault`] ends the verification.

mod cause;
mod digest;
mod fault;
mod names;
mod print;
mod workspace;

pub use self::{cause::*, digest::*, fault::*, names::*, print::*, workspace::*};
