//! One pass through the usage log.

use super::record::{Event, Record};
use super::{class::Class, totals::Totals};
use crate::json::{Kind, Str};
use crate::packet::base::{Fault, Input, Judgement, Span, Tier, Workspace};
use crate::packet::files::{Context, Stated};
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
    /// The artifact lends the sorted names of its classes as an index, and nothing else. A record of another class
    /// is a mismatch here, and a class with no record is one when the artifact is compared.
    pub fn read(
        Context { inputs, .. }: &Context,
        artifact: Stated,
        scratch: &mut Scratch,
        workspace: &mut Workspace<'w>,
    ) -> Result<Self, Fault> {
        let listed = artifact.at(&["savings_report", "by_class"])?.of_kind(Kind::Object)?;
        let (names, mut classes) = (listed.value.text(), workspace.table());
        for (name, _) in listed.members() {
            classes.push(Class { name: Span::of(name.spelling(), names), ..Class::default() })?;
        }
        let classes = classes.finish()?;

        let missing = |_| inputs.blame(Input::UsageLog, Reason::PacketFileMissing);
        let malformed =
            |failure: Failure| inputs.blame(Input::UsageLog, failure).because(Reason::BadUsageLog);
        let log = inputs.file(Input::UsageLog).map_err(missing)?.bytes;
        let (mut totals, mut scan, mut is_public) =
            (Totals::default(), Scan::new(log, Vocabulary::UsageLog), Ok(()));
        let mut workspace = workspace.scope();
        let mut pending = workspace.table();
        for value in log_as_array(log).and_then(|array| records(log, array)).map_err(malformed)? {
            let value = value.map_err(malformed)?;
            is_public = is_public.and_then(|()| scan.value(value, 1, scratch));
            let record = Record::read(value, scratch)
                .map_err(|it| malformed(it.at(offset_in(log, value.text()) as u64)))?;
            let Some(Record { class: name, event }) = record else { continue };
            let at = classes.binary_search_by(|class| Str::new(class.name.within(names)).cmp(&name));
            let at = at.map_err(|_| listed.lacks(name))?;
            classes.get_mut(at).into_iter().for_each(|class| totals.count(event, class));
            if let Event::CacheHit { worth: amount } | Event::Displacement { saved: amount, .. } = event {
                let is_displacement = matches!(event, Event::Displacement { .. }).into();
                pending.push(Pending { class: at as u32, is_displacement, amount })?;
            }
        }

        // The builder adds all cache hits first and then all displacements, and the order changes the last digits.
        let pending = pending.finish()?;
        let savings =
            |displaced: bool| pending.iter().filter(move |it| it.is_displacement == u32::from(displaced));
        for saving in savings(false).chain(savings(true)) {
            let Some(class) = classes.get_mut(saving.class as usize) else { continue };
            let tier = if saving.is_displacement == 1 { Tier::ProviderMetered } else { class.tier() };
            totals.save(saving.amount, tier, class);
        }
        Ok(Self { totals, classes, is_public: is_public.map_err(|cause| cause.in_input(Input::UsageLog)) })
    }
}
