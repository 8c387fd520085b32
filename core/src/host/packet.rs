//! A packet from a directory.
