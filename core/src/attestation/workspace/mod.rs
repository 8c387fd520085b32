//! The caller's workspace, and what lies where in it.
//!
//! ```text
//! | multipliers | root members | totals | the open link, or ->  free  <- ids |
//! |             | before links |        | later root members                 |
//!               '---------------------- text ------------------------'
//! ```
//!
//! - The caller's multipliers, if any, are copied in once.
//! - The text is the document so far in canonical spelling, with each link dropped once it is checked.
//! - The totals by tier and by event type stand in the text, in the place of the value of `links`.
//! - The ids grow down from the end. The text may overwrite the nearest of them: see [`ids`].
//!
//! Nothing in it is a pointer, so the caller may move it, or enlarge it at its end.

mod ids;
mod layout;
mod totals;

pub use ids::WORKSPACE_PER_ID;
pub(super) use ids::{IdRecord, Transfer};
pub(super) use layout::{Layout, MAX_KEPT_PER_LINK, Multipliers, Workspace};
pub use layout::{MIN_WORKSPACE, workspace_size};
pub(super) use totals::{Group, Sum, Total, Totals};
