//! The header's sections, as the modules of `ffi/src` give them.

use std::error::Error;
use std::path::Path;
use syn::{Attribute, Expr, ExprLit, Item, Lit, Visibility};

/// A public module, together with its private ones.
pub struct Section {
    /// The first line of the module's comment.
    pub title: String,
    /// The items, in the order of the source.
    pub names: Vec<String>,
}

/// The section of the module in `file`, followed by those of the public modules below it.
pub fn sections(file: &Path) -> Result<Vec<Section>, Box<dyn Error>> {
    let module = syn::parse_file(&std::fs::read_to_string(file)?)?;
    let title = module.attrs.iter().find_map(comment).unwrap_or_default();
    let (mut own, mut below) = (Section { title, names: Vec::new() }, Vec::new());
    for item in module.items {
        match item {
            Item::Const(item) => own.names.push(item.ident.to_string()),
            Item::Fn(item) => own.names.push(item.sig.ident.to_string()),
            Item::Struct(item) => own.names.push(item.ident.to_string()),
            Item::Type(item) => own.names.push(item.ident.to_string()),
            Item::Mod(child) if child.content.is_none() => {
                let folder = file.with_file_name(child.ident.to_string());
                let child_file =
                    if folder.is_dir() { folder.join("mod.rs") } else { folder.with_extension("rs") };
                let mut child_sections = sections(&child_file)?;
                if !matches!(child.vis, Visibility::Public(_)) {
                    own.names.extend(child_sections.remove(0).names);
                }
                below.extend(child_sections);
            }
            _ => {}
        }
    }
    below.insert(0, own);
    Ok(below)
}

fn comment(attribute: &Attribute) -> Option<String> {
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => {
            Some(line.value().trim().trim_end_matches('.').into())
        }
        _ => None,
    }
}
