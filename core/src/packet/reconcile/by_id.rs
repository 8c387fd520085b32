//! Matching by request id: a receipt may take only the row with its id, and only if no other receipt or row has it.
//!
//! One sort brings together all that share an id, so the time does not depend on their order or on duplicates.

use super::by_counts::Match;
use super::receipts::{Receipt, UnmatchedReason};
use super::tokens::{Tokens, are_close};
use super::{export::Row, identity::Identity};
use crate::json::Value;
use crate::packet::{base::Workspace, files::Settings};
use crate::{Failure, invariant::OrEmpty, sort::sort_by};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// A receipt or a row that has an id.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Named {
    /// In words, which compare faster than bytes.
    digest: [u64; 4],
    is_row: u32,
    position: u32,
}

/// Passes each match to `on_match`, and gives each other kept receipt its reason. Returns whether any row or kept
/// receipt names a request: if none does, ids are not the basis, and those reasons do not stand.
pub fn match_by_id(
    (receipts, receipts_file): (&mut [Receipt], &[u8]),
    (rows, rows_file): (&[Row], &[u8]),
    settings: &Settings,
    workspace: &mut Workspace,
    mut on_match: impl FnMut(Match),
) -> Result<bool, Failure> {
    let (mut named, mut names_a_request) = (workspace.table(), false);
    let mut enter = |identity, is_row: bool, position| {
        names_a_request |= identity != Identity::Unclaimed;
        let Identity::Digest(digest) = identity else { return Ok(()) };
        named.push(Named { digest: zerocopy::transmute!(digest), is_row: is_row.into(), position })
    };
    // A receipt that finds no row may be about one whose id cannot be read, and its reason says so.
    let mut no_row = UnmatchedReason::NoMatchingProviderId;
    for (row, position) in rows.iter().zip(0..) {
        let identity = Identity::of_row(Value::new(row.text.within(rows_file)));
        match identity {
            Identity::Unclaimed => no_row = UnmatchedReason::MissingProviderId,
            Identity::Invalid => no_row = no_row.min(UnmatchedReason::InvalidProviderId),
            Identity::Digest(_) => {}
        }
        enter(identity, true, position)?;
    }
    for (receipt, position) in receipts.iter_mut().zip(0..).filter(|(it, _)| it.is_kept(settings)) {
        let identity = Identity::of_receipt(Value::new(receipt.text.within(receipts_file)));
        receipt.set_unmatched(match identity {
            Identity::Unclaimed => Some(UnmatchedReason::MissingReceiptId),
            Identity::Invalid => Some(UnmatchedReason::InvalidReceiptId),
            Identity::Digest(_) => None,
        });
        enter(identity, false, position)?;
    }

    let named = named.finish()?;
    sort_by(named, |left, right| (left.digest, left.is_row) < (right.digest, right.is_row));
    for alike in named.chunk_by(|left, right| left.digest == right.digest) {
        let (own_receipts, own_rows) =
            alike.split_at_checked(alike.partition_point(|it| it.is_row == 0)).or_empty();
        let row = own_rows.first().and_then(|row| rows.get(row.position as usize));
        for Named { position, .. } in own_receipts {
            let Some(receipt) = receipts.get_mut(*position as usize) else { continue };
            let outcome = match row {
                _ if own_receipts.len() > 1 || own_rows.len() > 1 => Err(UnmatchedReason::DuplicateId),
                Some(row) => compare(receipt.tokens, row, settings.token_tolerance()),
                None => Err(no_row),
            };
            receipt.set_unmatched(outcome.map(&mut on_match).err());
        }
    }
    Ok(names_a_request)
}

fn compare(receipt: Tokens, row: &Row, tolerance: u64) -> Result<Match, UnmatchedReason> {
    let is_close = |tokens| are_close(tokens, receipt, tolerance);
    let is_on_uncached = !is_close(row.tokens);
    if is_on_uncached && !row.uncached_tokens().is_some_and(is_close) {
        return Err(UnmatchedReason::TokenMismatch);
    }
    Ok(Match { billed: row.tokens, is_on_uncached })
}
