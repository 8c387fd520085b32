//! Telling a document that went through JavaScript or jq from one that was edited.
//!
//! Those tools write the float `1.0` as `1`, which hashes differently. This changes only which reason an INVALID gives.

use crate::Reason;
use crate::json::{Field, FieldFault};

/// How the whole amounts so far were written. The producer writes every amount as a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WholeFloats {
    NoneSeen,
    AllAsIntegers,
    SomeAsFloats,
}

impl WholeFloats {
    #[inline]
    pub fn see<'a>(&mut self, amounts: impl IntoIterator<Item = Field<'a>>) {
        if *self != Self::SomeAsFloats {
            amounts.into_iter().for_each(|amount| self.see_one(amount));
        }
    }

    fn see_one(&mut self, amount: Field) {
        match amount.value {
            Some(value) if value.text().ends_with(b".0") => *self = Self::SomeAsFloats,
            Some(value) if value.is_count() && *self == Self::NoneSeen => *self = Self::AllAsIntegers,
            _ => {}
        }
    }

    /// Names the likely cause, if a hash that depends on the spelling of numbers does not match.
    pub fn explain(self, fault: FieldFault) -> FieldFault {
        let is_mismatch = matches!(fault.reason, Reason::ChainHashMismatch | Reason::SealMismatch);
        if is_mismatch && self == Self::AllAsIntegers {
            FieldFault { reason: Reason::FloatsRespelled, ..fault }
        } else {
            fault
        }
    }
}
