//! The C headers. cbindgen writes all constants, then all types, then all functions; this groups them by topic.

use crate::declaration::{Declaration, Kind};
use crate::outline::{self, Section};
use kryverify::{Caveat, Reason};
use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

/// The declarations that have no place in the header yet, by name.
type Unplaced = HashMap<String, Declaration>;

/// The text of `kryverify.h`, given this crate's folder.
pub fn main_header(folder: &Path) -> Result<String, Box<dyn Error>> {
    let source = folder.join("../src/lib.rs");
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml"))?;
    let mut translated = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(&source).generate()?.write(&mut translated);
    let translated = String::from_utf8(translated)?;
    let declarations = translated.split("\n\n").filter_map(Declaration::parse);
    let mut unplaced: Unplaced = declarations.map(|each| (each.name.clone(), each)).collect();

    let sections = outline::sections(&source)?;
    let text: String = sections.iter().map(|section| section_text(section, &mut unplaced)).collect();
    match unplaced.keys().next() {
        Some(name) => Err(format!("no module of ffi/src declares {name}").into()),
        None => Ok(include_str!("../kryverify.h.in").replace("@SECTIONS@\n", &text)),
    }
}

/// The text of `kryverify_reasons.h`.
pub fn reasons_header() -> String {
    let define = |reason: &Reason| {
        let name = format!("KRY_REASON_{}", reason.name().to_uppercase());
        let comment = format!("{}: {}", reason.verdict(), reason.sentence());
        Declaration::constant(name, reason.code(), &comment).to_string()
    };
    let defines: String = Reason::ALL.iter().map(define).collect();
    include_str!("../kryverify_reasons.h.in").replace("@REASONS@\n", &defines)
}

fn section_text(section: &Section, unplaced: &mut Unplaced) -> String {
    let mut names: Vec<_> = section.names.iter().collect();
    names.sort_by_key(|&name| unplaced.get(name).map(|declaration| declaration.kind));
    let mut placed = Vec::new();
    names.into_iter().for_each(|name| place(name, unplaced, &mut placed));

    let mut text = String::new();
    let mut previous = None;
    for declaration in &placed {
        if previous.is_none() {
            text += &format!("\n/* {:=<110} */\n", format!("==== {} ", section.title));
        }
        let is_attached = previous == Some(Kind::Scalar) && declaration.is_brief();
        text += &format!("{}{declaration}", if is_attached { "" } else { "\n" });
        previous = Some(declaration.kind);
    }
    text
}

/// Places a declaration, after whatever it needs that has no place yet.
fn place(name: &str, unplaced: &mut Unplaced, placed: &mut Vec<Declaration>) {
    let Some(declaration) = unplaced.remove(name) else { return };
    declaration.mentions().for_each(|word| place(word, unplaced, placed));
    placed.push(declaration);
    // These come from a macro in `core`, which cbindgen cannot see into.
    if name == "kry_unchecked" {
        placed.extend(Caveat::ALL.iter().map(flag));
    }
}

fn flag(caveat: &Caveat) -> Declaration {
    let name = format!("KRY_UNCHECKED_{}", caveat.name().to_uppercase());
    Declaration::constant(name, format_args!("{:#x}u", caveat.flag()), caveat.sentence())
}
