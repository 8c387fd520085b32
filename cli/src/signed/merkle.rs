//! `kryverify merkle`.

use super::{argument, sheet};
use crate::output::{Page, Sheet, Status, Summary};
use crate::problem::Fatal;
use crate::run::{Check, Inputs, Record};
use kryverify::merkle::{self, Included, Tree};

/// Verify Merkle inclusion proofs (RFC 9162)
#[derive(clap::Args)]
pub struct Args {
    /// The tree's root hash, from a source that you trust
    #[arg(long, value_name = "HEX", value_parser = argument::hash)]
    root: [u8; 32],
    /// The number of leaves in that tree, from the same source
    #[arg(long, value_name = "N")]
    size: u64,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self) -> Result<Status, Fatal> {
        self.inputs.run(Tree { root: self.root, size: self.size })
    }
}

impl Check for Tree {
    const MAX_RECORD: u64 = super::MAX_RECORD;

    fn check(&self, records: &[Record], page: &mut Page) {
        for record in records {
            page.add(record.source, merkle::verify_json(record.bytes, self));
        }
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
