//! The fields that a failure can name while it waits in an attestation's stream.

use super::position::ROOT_MEMBERS;
use crate::attestation::options::{HAS_ACTIONS, HAS_SAVINGS};
use crate::attestation::{action, anchor, savings};
use crate::held_failure::FieldNames;

pub(super) type HeldFailure = crate::held_failure::HeldFailure<Fields>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fields;

impl FieldNames for Fields {
    fn all() -> impl Iterator<Item = &'static str> {
        const LISTS: [&[&str]; 5] = [
            if HAS_SAVINGS { savings::FIELD_NAMES } else { &[] },
            if HAS_ACTIONS { action::FIELD_NAMES } else { &[] },
            &anchor::FIELD_NAMES,
            &ROOT_MEMBERS,
            &["multipliers"],
        ];
        LISTS.iter().copied().flatten().copied()
    }
}
