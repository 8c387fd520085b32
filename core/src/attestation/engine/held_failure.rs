//! A failure that waits in a stream's state.
//!
//! A [`Failure`] points to the name of its field. A state holds no pointer, so that a C program can copy it to wherever
//! this library's text lies at another address. So the name is held as its index among all that can occur.

use super::position::ROOT_MEMBERS;
use crate::attestation::options::{HAS_ACTIONS, HAS_SAVINGS};
use crate::attestation::{action, anchor, savings};
use crate::{Failure, Reason};

#[derive(Clone, Copy, Debug)]
pub(super) struct HeldFailure {
    reason: Reason,
    field: Option<u8>,
    link: Option<u32>,
    offset: Option<u64>,
}

fn field_names() -> impl Iterator<Item = &'static str> {
    const LISTS: [&[&str]; 5] = [
        if HAS_SAVINGS { savings::FIELD_NAMES } else { &[] },
        if HAS_ACTIONS { action::FIELD_NAMES } else { &[] },
        &anchor::FIELD_NAMES,
        &ROOT_MEMBERS,
        &["multipliers"],
    ];
    LISTS.iter().copied().flatten().copied()
}

impl From<Failure> for HeldFailure {
    #[cold]
    fn from(Failure { reason, field, link, offset, .. }: Failure) -> Self {
        let index = field_names().position(|name| Some(name) == field);
        debug_assert_eq!(index.is_some(), field.is_some(), "{field:?} is in no list of names");
        Self { reason, field: index.map(|index| index as u8), link, offset }
    }
}

impl From<HeldFailure> for Failure {
    #[cold]
    fn from(HeldFailure { reason, field, link, offset }: HeldFailure) -> Self {
        let field = field.and_then(|index| field_names().nth(index.into()));
        Self { field, link, offset, ..Self::new(reason) }
    }
}
