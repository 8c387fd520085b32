//! Reports as JSON objects.
//!
//! ```
//! use kryverify::{Failure, Reason, report};
//!
//! let mut buffer = [0; 256];
//! let json = report::to_json(&Failure::new(Reason::EmptyInput), &mut buffer)?;
//! assert!(json.starts_with(r#"{"verdict":"PARSE_ERROR","reason":"empty_input","#));
//! # Ok::<(), Failure>(())
//! ```

use crate::invariant::OrEmpty;
use crate::json::hex_digits;
use crate::{Failure, Reason};
use core::fmt;
use serde::ser::{Serialize, SerializeMap, Serializer};

/// Something that adds members to a JSON object. Reports combine as pairs, options and results.
pub trait Report {
    /// Adds the members.
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error>;
}

/// Writes `report` into `buffer` as one line of JSON. Fails only if the buffer is too small.
pub fn to_json<'b>(report: &impl Report, buffer: &'b mut [u8]) -> Result<&'b str, Failure> {
    let len = serde_json_core::to_slice(&Object(report), buffer).map_err(|_| Reason::WorkspaceTooSmall)?;
    str::from_utf8(buffer.get(..len).or_empty()).map_err(|_| Reason::BadUtf8.into())
}

/// A report as a value: an object.
#[derive(Debug)]
pub struct Object<R>(pub R);

impl<R: Report> Serialize for Object<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.0.members(&mut object)?;
        object.end()
    }
}

/// Makes a type `Serialize` in the shape of the command's JSON, which starts with `verdict` and `reason`. A refusal's
/// own report has those already.
macro_rules! serialize_as_report {
    (refusal $refusal:ty) => {
        $crate::report::serialize_as_report!($refusal, |refusal| refusal);
    };
    ($success:ty) => {
        $crate::report::serialize_as_report!($success, |success| ($crate::Reason::Verified, success));
    };
    ($type:ty, $whole_report:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&$crate::report::Object($whole_report(self)), serializer)
            }
        }
    };
}
pub(crate) use serialize_as_report;

serialize_as_report!(refusal Failure);

/// What `Display` prints, as a JSON string.
#[derive(Debug)]
pub struct Text<T>(pub T);

impl<T: fmt::Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Bytes as lower-case hex, for `Display` and as a JSON string.
#[derive(Debug)]
pub struct Hex<'a>(pub &'a [u8]);

impl fmt::Display for Hex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chunks(32).try_for_each(|bytes| {
            let digits: [u8; 64] = hex_digits(bytes);
            f.write_str(str::from_utf8(digits.get(..2 * bytes.len()).or_empty()).or_empty())
        })
    }
}

impl Serialize for Hex<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One member.
#[derive(Debug)]
pub struct Member<T>(pub &'static str, pub T);

impl<T: Serialize> Report for Member<T> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry(self.0, &self.1)
    }
}

/// `verdict` and `reason`.
impl Report for Reason {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("verdict", self.verdict().name())?;
        object.serialize_entry("reason", self.name())
    }
}

impl Report for Failure {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        (Member("verdict", self.verdict().name()), Member("reason", self.reason.name())).members(object)?;
        object.serialize_entry("message", self.reason.sentence())?;
        self.link.map(|link| Member("link", link)).members(object)?;
        self.field.map(|field| Member("field", field)).members(object)?;
        self.offset.map(|offset| Member("offset", offset)).members(object)?;
        self.workspace_needed.map(|size| Member("workspace_needed", size)).members(object)
    }
}

/// The verdict and reason, then the figures or the place of the failure.
impl<T: Report, E: Report> Report for Result<T, E> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        match self {
            Ok(verified) => (Reason::Verified, verified).members(object),
            Err(failure) => failure.members(object),
        }
    }
}

impl<A: Report, B: Report> Report for (A, B) {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        self.0.members(object)?;
        self.1.members(object)
    }
}

impl<T: Report> Report for Option<T> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        self.as_ref().map_or(Ok(()), |report| report.members(object))
    }
}

impl<T: Report> Report for &T {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        (*self).members(object)
    }
}
