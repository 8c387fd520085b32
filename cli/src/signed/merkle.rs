//! `kryverify merkle`.

use super::{argument, sheet};
use crate::output::{Page, Sheet, Status, Summary};
use crate::problem::Fatal;
use crate::run::{Check, Inputs, Record};
use kryverify::host::Error;
use kryverify::merkle::{self, Consistent, Included, Tree};
use kryverify::{Failure, Reason, json};

/// Verify Merkle inclusion and consistency proofs (RFC 9162)
#[derive(clap::Args)]
pub struct Args {
    /// The tree's root hash, from a source that you trust
    #[arg(long, value_name = "HEX", value_parser = argument::hash)]
    root: [u8; 32],
    /// The number of leaves in that tree, from the same source
    #[arg(long, value_name = "N")]
    size: u64,
    /// The hash of the leaf that must be in the tree. An anchor proof needs it, since it holds none
    #[arg(long, value_name = "HEX", value_parser = argument::hash, conflicts_with_all = ["old_root", "old_size"])]
    leaf: Option<[u8; 32]>,
    /// Check consistency proofs: that the tree starts with the older one of this root
    #[arg(long, value_name = "HEX", value_parser = argument::hash, requires = "old_size")]
    old_root: Option<[u8; 32]>,
    /// The number of leaves in the older tree
    #[arg(long, value_name = "N", requires = "old_root")]
    old_size: Option<u64>,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self) -> Result<Status, Fatal> {
        self.inputs.run(&self)
    }
}

impl Check for &Args {
    const MAX_RECORD: u64 = super::MAX_RECORD;

    fn check(&self, records: &[Record], page: &mut Page) {
        let tree = Tree { root: self.root, size: self.size };
        let older = self.old_root.zip(self.old_size).map(|(root, size)| Tree { root, size });
        for &Record { source, bytes } in records {
            let hint = |failure| with_hint(failure, bytes);
            match (&older, &self.leaf) {
                (Some(older), _) => page.add(source, merkle::verify_consistency_json(bytes, older, &tree)),
                (None, Some(leaf)) => {
                    page.add(source, merkle::verify_leaf_json(bytes, leaf, &tree).map_err(hint))
                }
                (None, None) => page.add(source, merkle::verify_json(bytes, &tree).map_err(hint)),
            }
        }
    }
}

/// Names the option that a refused inclusion proof may have needed.
fn with_hint(failure: Failure, reply: &[u8]) -> Error {
    let has_from = || json::parse(reply).is_ok_and(|reply| reply.get("from").is_some());
    match failure.reason {
        Reason::LeafNeeded => Error::new(failure, "give --leaf"),
        Reason::MissingField if has_from() => {
            Error::new(failure, "if this is a consistency proof, give --old-root and --old-size")
        }
        _ => failure.into(),
    }
}

impl Summary for Consistent {
    fn summarise(&self, sheet: &mut Sheet) {
        sheet::report_rows(sheet, self);
        sheet.note("This shows that the log only grew between these two roots, and not that others see the same log.");
    }

    fn headline(&self, line: &mut String) {
        *line = format!("grew from {} to {} leaves", self.older().size, self.newer().size);
    }
}

impl Summary for Included {
    fn summarise(&self, sheet: &mut Sheet) {
        sheet::report_rows(sheet, self);
        sheet.note("This shows that the leaf is in the tree, and not which PDR the leaf stands for.");
    }

    fn headline(&self, line: &mut String) {
        *line = format!("leaf {}", self.index());
    }
}
