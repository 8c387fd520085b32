//! A failure that waits in a stream's state.
//!
//! A [`Failure`] points to the name of its field. A state holds no pointer, so that a C program can copy it to wherever
//! this library's text lies at another address. So the name is held as its index among all that can occur.

use crate::{Failure, Reason};
use core::marker::PhantomData;

/// Every field that the failures of one kind of stream can name.
pub(crate) trait FieldNames {
    fn all() -> impl Iterator<Item = &'static str>;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct HeldFailure<Names> {
    reason: Reason,
    field: Option<u8>,
    link: Option<u32>,
    offset: Option<u64>,
    names: PhantomData<Names>,
}

impl<Names: FieldNames> From<Failure> for HeldFailure<Names> {
    #[cold]
    fn from(Failure { reason, field, link, offset, .. }: Failure) -> Self {
        let index = Names::all().position(|name| Some(name) == field);
        debug_assert_eq!(index.is_some(), field.is_some(), "{field:?} is in no list of names");
        Self { reason, field: index.map(|index| index as u8), link, offset, names: PhantomData }
    }
}

impl<Names: FieldNames> From<HeldFailure<Names>> for Failure {
    #[cold]
    fn from(HeldFailure { reason, field, link, offset, .. }: HeldFailure<Names>) -> Self {
        let field = field.and_then(|index| Names::all().nth(index.into()));
        Self { field, link, offset, ..Self::new(reason) }
    }
}
