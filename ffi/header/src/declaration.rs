//! One declaration as cbindgen writes it, and as the header shows it.

use std::fmt::{self, Display};

/// Comments that rustdoc wants on every field, and that say no more in C than the field's name does.
const SELF_EVIDENT: [&str; 5] = ["Its length.", "How many there are.", "Private.", "Zero.", "Always 0."];

/// The width at which a function's parameters go on to the next line.
const WIDTH: usize = 116;

/// In the order in which a section has them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A `#define`, or the `typedef` of an integer. These keep their order, so that values follow their type.
    Scalar,
    Struct,
    Function,
}

pub struct Declaration {
    pub name: String,
    pub kind: Kind,
    /// Each line of code, after the lines of its comment.
    lines: Vec<(Vec<String>, String)>,
}

impl Declaration {
    /// Reads a paragraph of cbindgen's output, whose comments start with `//`.
    pub fn parse(paragraph: &str) -> Option<Self> {
        let (mut lines, mut comment) = (Vec::new(), Vec::new());
        for line in paragraph.lines() {
            match line.trim_start().strip_prefix("//") {
                Some(text) => comment.push(text.trim_end().to_owned()),
                None => {
                    comment.pop_if(|last| last.is_empty() || SELF_EVIDENT.contains(&last.trim()));
                    lines.push((std::mem::take(&mut comment), without_struct_keywords(line)));
                }
            }
        }
        let last = &lines.last()?.1;
        let (kind, name) = match last.split_once('(') {
            _ if last.starts_with("#define") => (Kind::Scalar, words(last).nth(1)?),
            _ if last.starts_with('}') => (Kind::Struct, words(last).last()?),
            Some((head, _)) => (Kind::Function, words(head).last()?),
            None => (Kind::Scalar, words(last).last()?),
        };
        Some(Self { name: name.to_owned(), kind, lines })
    }

    pub fn constant(name: String, value: impl Display, comment: &str) -> Self {
        let lines = vec![(vec![format!(" {comment}.")], format!("#define {name} {value}"))];
        Self { name, kind: Kind::Scalar, lines }
    }

    /// The words of its code, among which are the declarations that must come before it.
    pub fn mentions(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().flat_map(|(_, code)| words(code))
    }

    /// Whether it is a constant with a comment of one line, which needs no blank line to set it off.
    pub fn is_brief(&self) -> bool {
        matches!(&self.lines[..], [(comment, code)] if comment.len() == 1 && code.starts_with("#define"))
    }
}

impl Display for Declaration {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (comment, code) in &self.lines {
            let indent = &code[..code.len() - code.trim_start().len()];
            match &comment[..] {
                [] => {}
                [line] => writeln!(out, "{indent}/**{line} */")?,
                lines => {
                    writeln!(out, "{indent}/**")?;
                    lines.iter().try_for_each(|line| writeln!(out, "{indent} *{line}"))?;
                    writeln!(out, "{indent} */")?;
                }
            }
            match self.kind {
                Kind::Function => writeln!(out, "{}", wrapped(code))?,
                _ => writeln!(out, "{code}")?,
            }
        }
        Ok(())
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// Every struct has a `typedef` of the same name, so only that needs the keyword.
fn without_struct_keywords(line: &str) -> String {
    if line.starts_with("typedef") { line.to_owned() } else { line.replace("struct ", "") }
}

/// Fills lines with a prototype's parameters, and keeps each length beside its pointer.
fn wrapped(prototype: &str) -> String {
    if let Some(rest) = prototype.strip_prefix("KRY_MUST_USE ") {
        return format!("KRY_MUST_USE\n{}", wrapped(rest));
    }
    let Some((head, parameters)) = prototype.split_once('(') else { return prototype.to_owned() };
    let parameters: Vec<_> = parameters.split(", ").collect();
    let groups = parameters.chunk_by(|before, after| before.contains('*') && after.starts_with("size_t "));
    let mut lines: Vec<String> = Vec::new();
    for group in groups.map(|group| group.join(", ")) {
        match lines.last_mut() {
            Some(line) if head.len() + line.len() + group.len() + "(, ,".len() <= WIDTH => {
                *line += &format!(", {group}");
            }
            _ => lines.push(group),
        }
    }
    format!("{head}({}", lines.join(&format!(",\n {}", " ".repeat(head.len()))))
}
