//! One pass through the usage log.

use super::prompt_cache::{CacheReader, CacheTotals};
use super::record::{Event, Record};
use super::{class::Class, listed::Listed, totals::Totals};
use crate::packet::base::{Fault, Input, Judgement, Tier, Workspace};
use crate::packet::files::{Context, Rules, Stated};
use crate::packet::privacy::{Scan, Vocabulary};
use crate::packet::python::{Scratch, log_as_array, records};
use crate::saved::offset_in;
use crate::{Failure, Reason};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// All that is derived from the usage log.
pub struct Usage<'w> {
    pub totals: Totals,
    /// One for each class that the artifact lists, in its order.
    pub classes: &'w [Class],
    /// Under rules that price it.
    pub prompt_cache: Option<CacheTotals<'w>>,
    /// The privacy scan, which takes in dropped records too.
    pub is_public: Judgement,
}

/// A saving that waits for the end of the log, since a cache hit's worth depends on all the holdouts of its class.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Pending {
    class: u32,
    is_displacement: u32,
    amount: f64,
}

impl<'w> Usage<'w> {
    /// The artifact lends only the names under which it lists sums.
    pub fn read(
        Context { inputs, rules, .. }: &Context,
        artifact: Stated,
        scratch: &mut Scratch,
        workspace: &mut Workspace<'w>,
    ) -> Result<Self, Fault> {
        let mut classes = Listed::new(artifact, &["savings_report", "by_class"], workspace)?;
        let mut cache =
            rules.prompt_cache.then(|| CacheReader::new(artifact, inputs, workspace)).transpose()?;

        let missing = |_| inputs.blame(Input::UsageLog, Reason::PacketFileMissing);
        let malformed =
            |failure: Failure| inputs.blame(Input::UsageLog, failure).because(Reason::BadUsageLog);
        let log = inputs.file(Input::UsageLog).map_err(missing)?.bytes;
        let mut scan = Scan::new(log, Vocabulary::UsageLog, rules.usage_details);
        let (mut totals, mut is_public) = (Totals::default(), Ok(()));
        let mut workspace = workspace.scope();
        let mut pending = workspace.table();
        for value in log_as_array(log).and_then(|array| records(log, array)).map_err(malformed)? {
            let value = value.map_err(malformed)?;
            let offset = offset_in(log, value.text()) as u64;
            is_public = is_public.and_then(|()| scan.value(value, 1, scratch));
            let record = Record::read(value, rules, scratch).map_err(|it| malformed(it.at(offset)))?;
            let Some(Record { class, event, call }) = record else { continue };
            let (at, class) = classes.find(class)?;
            totals.count(event, class);
            if let Event::CacheHit { worth: amount } | Event::Displacement { saved: amount, .. } = event {
                let is_displacement = matches!(event, Event::Displacement { .. }).into();
                pending.push(Pending { class: at as u32, is_displacement, amount })?;
            }
            if let (Some(cache), Some(call)) = (&mut cache, call) {
                cache.add(call, offset, scratch)?;
            }
        }
        add_savings(pending.finish()?, rules, &mut totals, classes.sums);
        Ok(Self {
            totals,
            classes: classes.sums,
            prompt_cache: cache.map(CacheReader::finish).transpose()?,
            is_public: is_public.map_err(|cause| cause.in_input(Input::UsageLog)),
        })
    }
}

/// The builder adds all cache hits first and then all displacements, and the order changes the last digits.
fn add_savings(pending: &[Pending], rules: &Rules, totals: &mut Totals, classes: &mut [Class]) {
    let savings =
        |displaced: bool| pending.iter().filter(move |it| it.is_displacement == u32::from(displaced));
    for saving in savings(false).chain(savings(true)) {
        let Some(class) = classes.get_mut(saving.class as usize) else { continue };
        let earned = if saving.is_displacement == 1 { Tier::ProviderMetered } else { class.tier() };
        // Where holdouts have measured a class, its cache hits count only for the share that they show at least.
        let share = if earned == Tier::HoldoutValidated { class.paid_share_at_least() } else { 1.0 };
        totals.save(saving.amount * share, rules.tier(earned), class);
    }
}
