//! The format of `cases/*.txt`: see `README.md`.

/// A list of named byte strings. The first is the case's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    fields: Vec<(String, Vec<u8>)>,
}

impl Case {
    /// A case with a name and nothing else.
    pub fn new(name: &str) -> Self {
        Self { fields: Vec::new() }.with("case", name)
    }

    /// Adds a field.
    #[must_use]
    pub fn with(mut self, field: &str, value: impl AsRef<[u8]>) -> Self {
        self.fields.push((field.into(), value.as_ref().into()));
        self
    }

    /// Adds a double as the 16 hex digits of its bits, which any language reads exactly.
    #[must_use]
    pub fn with_double(self, field: &str, value: f64) -> Self {
        self.with(field, format!("{:016x}", value.to_bits()))
    }

    /// Adds the expected verdict and the reason's name.
    #[must_use]
    pub fn expect(self, verdict: &str, reason: &str) -> Self {
        self.with("verdict", verdict).with("reason", reason)
    }

    /// The case's name.
    pub fn name(&self) -> &str {
        self.text("case").unwrap_or_default()
    }

    /// Every field, in order. A name may occur more than once.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.fields.iter().map(|(name, value)| (name.as_str(), value.as_slice()))
    }

    /// Every field with this name.
    pub fn all(&self, field: &str) -> impl Iterator<Item = &[u8]> {
        self.fields().filter(move |(name, _)| *name == field).map(|(_, value)| value)
    }

    /// The first field with this name.
    pub fn get(&self, field: &str) -> Option<&[u8]> {
        self.fields().find(|(name, _)| *name == field).map(|(_, value)| value)
    }

    /// The same as text.
    pub fn text(&self, field: &str) -> Option<&str> {
        self.get(field).map(|value| str::from_utf8(value).expect("the field is text"))
    }
}

/// The file that holds `cases`.
pub fn file(cases: &[Case]) -> Vec<u8> {
    let mut file = Vec::new();
    for case in cases {
        for (name, value) in case.fields() {
            file.extend([format!("{name} {} ", value.len()).as_bytes(), value, b"\n"].concat());
        }
        file.push(b'\n');
    }
    file
}

/// The cases in a file.
pub fn read(mut file: &[u8]) -> Vec<Case> {
    let (mut cases, mut fields) = (Vec::new(), Vec::new());
    while !file.is_empty() {
        if let [b'\n', rest @ ..] = file {
            cases.push(Case { fields: std::mem::take(&mut fields) });
            file = rest;
            continue;
        }
        let mut parts = file.splitn(3, |&byte| byte == b' ');
        let mut word = || str::from_utf8(parts.next().unwrap()).unwrap();
        let (name, len) = (word(), word().parse().unwrap());
        let (value, rest) = parts.next().unwrap().split_at(len);
        fields.push((name.into(), value.into()));
        file = &rest[1..];
    }
    cases
}
