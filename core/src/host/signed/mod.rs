//! Signed records as people hold them.
