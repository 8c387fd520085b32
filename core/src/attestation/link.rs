//! One link of the chain, as the engine hands it to a profile's rules.

use crate::json::{Sorted, Value};

/// Declares the members of a link that a profile reads: `FIELD_NAMES` for the engine to pick out, and `Member` for the
/// rules to ask by. Both come from one list, so a name cannot be paired with another's value.
macro_rules! link_members {
    ($($name:ident)*) => {
        pub(in crate::attestation) const FIELD_NAMES: &[&str] = &[$(stringify!($name)),*];

        #[expect(non_camel_case_types)]
        #[derive(Clone, Copy)]
        pub(super) enum Member { $($name,)* }

        impl Member {
            #[inline]
            fn name(self) -> &'static str {
                $crate::invariant::OrEmpty::or_empty(FIELD_NAMES.get(self as usize).copied())
            }

            // Inlined only where `FAVOURS_SPEED` holds, which an attribute cannot test.
            #[cfg_attr(any(target_os = "none", kry_small), inline(never))]
            #[cfg_attr(not(any(target_os = "none", kry_small)), inline(always))]
            pub(super) fn of<'a>(self, link: &Link<'a>) -> $crate::json::Field<'a> {
                $crate::json::Field { name: self.name(), value: link.values.get(self as usize).copied().flatten() }
            }
        }
    };
}
pub(super) use link_members;

/// A link in canonical spelling, with the members that its profile reads picked out.
pub(super) struct Link<'a> {
    pub text: LinkText<'a>,
    /// The value for each of the profile's field names, in their order.
    pub values: &'a [Option<Value<'a>>],
    /// Beside those, any float that the engine had to convert anyway. This may be empty.
    pub floats: &'a [Option<f64>],
}

pub(super) enum LinkText<'a> {
    Whole(&'a [u8]),
    /// Joining the members first would take twice the workspace.
    InMembers(&'a Sorted<'a>),
}

impl<'a> Link<'a> {
    pub const EMPTY: Self = Self { text: LinkText::Whole(b"{}"), values: &[], floats: &[] };

    /// The float at this index, if the engine has converted it already.
    #[inline]
    pub fn float(&self, index: usize) -> Option<f64> {
        if crate::FAVOURS_SPEED { self.floats.get(index).copied().flatten() } else { None }
    }
}
