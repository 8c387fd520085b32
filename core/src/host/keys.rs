//! Keys that own their tables.
