//! Sums under names that the log chooses, such as those of its classes.
//!
//! There is no heap to collect the names on, so the artifact lends its own sorted list of them as an index, and
//! nothing else. A name that it lacks is a mismatch here, and one too many is found when the artifact is compared.

use crate::json::{Kind, Str};
use crate::packet::base::{Fault, Span, Workspace};
use crate::packet::files::Stated;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

pub struct Listed<'a, 'w, T> {
    object: Stated<'a>,
    names: &'w [Span],
    /// One for each name, in the artifact's order.
    pub sums: &'w mut [T],
}

impl<'a, 'w, T: FromBytes + IntoBytes + Immutable> Listed<'a, 'w, T> {
    /// Zeros for each member of the object that these keys lead to.
    pub fn new(artifact: Stated<'a>, keys: &[&str], workspace: &mut Workspace<'w>) -> Result<Self, Fault> {
        let (object, mut names) = (artifact.at(keys)?.of_kind(Kind::Object)?, workspace.table());
        object
            .members()
            .try_for_each(|(name, _)| names.push(Span::of(name.spelling(), object.value.text())))?;
        let names = names.finish()?;
        let sums = workspace.take::<T>(names.len())?;
        sums.zero();
        Ok(Self { object, names, sums })
    }

    /// The position of a name, and its sums.
    pub fn find(&mut self, name: Str) -> Result<(usize, &mut T), Fault> {
        let text = self.object.value.text();
        let at = self.names.binary_search_by(|listed| Str::new(listed.within(text)).cmp(&name)).ok();
        at.and_then(|at| Some((at, self.sums.get_mut(at)?))).ok_or_else(|| self.object.lacks(name))
    }
}
