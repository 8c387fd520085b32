//! Savings packets.

mod corpus;
