//! Text, numbers, dates and lines as Python reads them. The format is defined by a Python program, and an honest
//! artifact reports what that program saw.

mod date;
mod number;
mod records;
mod text;

pub use self::{date::*, number::*, records::*, text::*};
