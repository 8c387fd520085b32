//! The receipts that took no row of the provider's export, in a fixed size that can outlive the packet's files.

use crate::invariant::OrEmpty;
use crate::json::{Str, Value};
use crate::packet::reconcile::{Reconciliation, UnmatchedReason};

/// The receipts that took no row in per-request mode: how many for each reason, and the first few.
///
/// The artifact lists them all under `/research_assessment/reconcile/unmatched_receipts`, which is verified.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unmatched {
    /// In the order of [`UnmatchedReason::ALL`].
    counts: [u64; UnmatchedReason::ALL.len()],
    first: heapless::Vec<UnmatchedReceipt, { Self::MAX_LISTED }>,
}

/// A receipt that took no row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnmatchedReceipt {
    /// Why.
    pub reason: UnmatchedReason,
    /// Where it starts in the T1 manifest, or in the mint log if there is none.
    pub offset: u64,
    id: Option<heapless::String<{ Self::MAX_ID_LEN }, u8>>,
}

impl Unmatched {
    /// The most receipts that [`Self::receipts`] gives.
    pub const MAX_LISTED: usize = 20;

    pub(super) fn new(reconciliation: &Reconciliation) -> Self {
        let mut all = Self::default();
        for (_, reason) in reconciliation.unmatched() {
            all.counts.get_mut(reason as usize).into_iter().for_each(|count| *count += 1);
        }
        for (receipt, reason) in reconciliation.unmatched().take(Self::MAX_LISTED) {
            let id = receipt.id(reconciliation.file).and_then(Value::as_str).and_then(Str::as_plain);
            let id = id.filter(|id| is_safe_to_show(id)).and_then(|id| id.try_into().ok());
            all.first.push(UnmatchedReceipt { reason, offset: receipt.text.start.into(), id }).or_empty();
        }
        all
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Each reason that some receipt has, and how many have it.
    pub fn by_reason(&self) -> impl Iterator<Item = (UnmatchedReason, u64)> + Clone + use<> {
        UnmatchedReason::ALL.into_iter().zip(self.counts).filter(|(_, count)| *count > 0)
    }

    /// The first of them, in the order of their file.
    pub fn receipts(&self) -> &[UnmatchedReceipt] {
        &self.first
    }
}

impl UnmatchedReceipt {
    /// The most bytes that [`Self::id`] gives.
    pub const MAX_ID_LEN: usize = 39;

    /// Its `receipt_id`, if that is a short run of ASCII letters, digits, `-`, `_` and `.`, as the builder's are.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }
}

/// Nothing that the privacy scan would find, and no terminal code, can be written in these characters.
fn is_safe_to_show(id: &str) -> bool {
    !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}
