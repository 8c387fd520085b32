//! A piece of evidence with its judgement, which the artifact calls an evidence block.

pub use super::object::Object;
use crate::json::Value;
use crate::packet::base::{Cause, Input, Judgement};
use crate::packet::python::{Date, Scratch, Window};

/// Later rules read its members whether it passed or not.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    /// `None` if the file is absent, unparsable or not an object.
    pub object: Option<Object<'a>>,
    pub judgement: Judgement,
}

impl<'a> Block<'a> {
    pub fn judge(
        input: Input,
        read: Result<Value<'a>, Cause>,
        rules: impl FnOnce(Object<'a>) -> Judgement,
    ) -> Self {
        let object = read.map(Object);
        Self { object: object.ok(), judgement: object.and_then(rules).map_err(|cause| cause.in_input(input)) }
    }

    /// A member, or null.
    pub fn get(&self, key: &str) -> Value<'a> {
        self.object.map_or(Value::NULL, |object| object.get(key))
    }

    pub fn window(&self, scratch: &mut Scratch) -> Option<Window> {
        Window::read(self.get("collection_window"), scratch)
    }

    pub fn date(&self, scratch: &mut Scratch) -> Option<Date> {
        Date::read(self.get("date"), scratch)
    }
}
