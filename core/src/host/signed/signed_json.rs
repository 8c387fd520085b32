//! A receipt's claims or a webhook's body, for any serde format.

use crate::json::Value;
use crate::report::Text;
use serde::{Serialize, Serializer};

/// Serde makes this recurse, but only as deep as the scanner allows: 64 levels.
pub struct SignedJson<'a>(pub Value<'a>);

impl Serialize for SignedJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value = self.0;
        if let Some(members) = value.members() {
            serializer.collect_map(members.map(|(name, value)| (Text(name), Self(value))))
        } else if let Some(elements) = value.elements() {
            serializer.collect_seq(elements.map(Self))
        } else if let Some(string) = value.as_str() {
            serializer.collect_str(&string)
        } else if let Some(flag) = value.as_bool() {
            serializer.serialize_bool(flag)
        } else if let Some(count) = value.as_u64() {
            serializer.serialize_u64(count)
        } else if let Some(negative) = str::from_utf8(value.text()).ok().and_then(|text| text.parse().ok()) {
            serializer.serialize_i64(negative)
        } else {
            // `null`, and a number beyond the range of a double, are both `None`.
            value.as_f64().serialize(serializer)
        }
    }
}
