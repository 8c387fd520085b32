//! A value that the artifact copies from an input file, which may spell it in another way.

use crate::json::{Kind, MAX_DEPTH, Value};
use crate::packet::base::{Checked, Workspace};
use crate::packet::files::{Stated, children};
use crate::packet::python::same_number;

/// Walks the two values side by side in canonical form, to the first leaf at which they differ.
pub fn check_copy(stated: Stated, source: Value, workspace: &mut Workspace) -> Checked {
    if source.text() == stated.value.text() {
        return Ok(());
    }
    // The arrays and objects that the walk is in, each with the children that are left on both sides.
    let mut open = heapless::Vec::<_, { MAX_DEPTH as usize }>::new();
    let mut next = Some((stated, workspace.scope().canonical(source.text())?));
    loop {
        if let Some((stated, source)) = next.take()
            && stated.value.text() != source.text()
            && !same_number(stated.value, source)
        {
            let kind = source.kind();
            let can_enter = matches!(kind, Kind::Array | Kind::Object) && kind == stated.value.kind();
            if !can_enter
                || open.push((stated, children(stated.value), children(source).enumerate())).is_err()
            {
                return Err(stated.differs_from(source));
            }
        }
        let Some((parent, stated, source)) = open.last_mut() else { return Ok(()) };
        match (stated.next(), source.next()) {
            (None, None) => drop(open.pop()),
            (Some((key, copy)), Some((_, (wanted, original)))) if key == wanted => {
                next = Some((parent.with(copy), original));
            }
            (Some((_, extra)), None) => return Err(parent.with(extra).mismatch("absent")),
            (Some((key, extra)), Some((_, (wanted, _)))) if key < wanted => {
                return Err(parent.with(extra).mismatch("absent"));
            }
            (_, Some((_, (Some(wanted), _)))) => return Err(parent.lacks(wanted)),
            (_, Some((index, _))) => return Err(parent.lacks(index)),
        }
    }
}
