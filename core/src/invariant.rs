//! Going on safely where a value cannot be missing unless our own code is wrong.

/// For slices of our own making, whose bounds hold by construction.
pub(crate) trait OrEmpty<T> {
    /// The value, or an empty one so that a release build never panics. Tests and fuzzers do panic, so that a
    /// broken invariant is seen.
    fn or_empty(self) -> T;
}

impl<T: Default> OrEmpty<T> for Option<T> {
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    fn or_empty(self) -> T {
        debug_assert!(self.is_some(), "an invariant is broken");
        self.unwrap_or_default()
    }
}

impl<T: Default, E> OrEmpty<T> for Result<T, E> {
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    fn or_empty(self) -> T {
        self.ok().or_empty()
    }
}
