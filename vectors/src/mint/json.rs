//! JSON as Python writes it, the slow and obvious way.

use serde_json::{Map, Value};

/// The canonical form.
pub fn canon(value: &Value) -> String {
    match value {
        Value::Number(number) if number.is_f64() => float_repr(&number.to_string()),
        Value::String(text) => ascii(&Value::from(text.as_str()).to_string()),
        Value::Array(elements) => format!("[{}]", elements.iter().map(canon).collect::<Vec<_>>().join(",")),
        Value::Object(members) => {
            let mut members: Vec<_> = members.iter().collect();
            members.sort_by_key(|(key, _)| *key);
            let members = members
                .into_iter()
                .map(|(key, value)| format!("{}:{}", canon(&key.as_str().into()), canon(value)));
            format!("{{{}}}", members.collect::<Vec<_>>().join(","))
        }
        _ => value.to_string(),
    }
}

/// Lays the shortest digits out as Python does.
fn float_repr(shortest: &str) -> String {
    let value: f64 = shortest.parse().unwrap();
    if value == 0.0 || (1e-4..1e16).contains(&value.abs()) {
        return shortest.into();
    }
    let scientific = format!("{value:e}");
    let (mantissa, exponent) = scientific.split_once('e').unwrap();
    format!("{mantissa}e{:+03}", exponent.parse::<i32>().unwrap())
}

fn ascii(text: &str) -> String {
    let escape =
        |unit: u16| if unit < 0x7F { char::from(unit as u8).into() } else { format!("\\u{unit:04x}") };
    if text.bytes().all(|byte| byte < 0x7F) { text.into() } else { text.encode_utf16().map(escape).collect() }
}

/// Two spaces of indent and ASCII only, as the producer saves a document.
pub fn indented(value: &Value) -> String {
    ascii(&serde_json::to_string_pretty(value).unwrap())
}

/// The same value with the members of every object in the opposite order.
pub fn reversed(value: &Value) -> Value {
    match value {
        Value::Array(elements) => elements.iter().map(reversed).collect(),
        Value::Object(members) => members
            .iter()
            .rev()
            .map(|(key, value)| (key.clone(), reversed(value)))
            .collect::<Map<_, _>>()
            .into(),
        _ => value.clone(),
    }
}

/// `canon_f64`, or `sentinel` for what is not a number.
pub fn bits(value: &Value, sentinel: &str) -> String {
    value.as_f64().map_or(sentinel.into(), |number| hex::encode(number.to_be_bytes()))
}

/// Python's `round`, by way of the exact decimal expansion.
pub fn round(value: f64, places: usize) -> f64 {
    format!("{value:.places$}").parse().unwrap()
}
