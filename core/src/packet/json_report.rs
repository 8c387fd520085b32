//! A packet's outcome as JSON members.

use super::outcome::{Packet, Rejection};
use super::verdict::{Check, Figures, Gate, UnmatchedReceipt};
use crate::report::{Hex, Member, Object, Report, Text, serialize_as_report};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// A buffer of this size holds the JSON report on any packet.
pub const MAX_REPORT_LEN: usize = 24 << 10;

serialize_as_report!(Packet);
serialize_as_report!(refusal Rejection);

impl Report for Packet {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        Figures::members(self, object)
    }
}

impl Report for Figures {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let gates = &self.gates;
        object.serialize_entry("ship_scope", self.ship_scope.name())?;
        object.serialize_entry("gates", &Map(Gate::ALL.map(|gate| (gate.name(), gates.status(gate)))))?;
        object.serialize_entry("claims", &Map(self.claims.map(|claim| (claim.id, claim.status.name()))))?;
        object.serialize_entry(
            "external_blockers",
            &List(gates.blockers().map(|it| Text(it.blocker_name()))),
        )?;
        object.serialize_entry("failed_checks", &List(gates.blockers().map(Object)))?;
        object.serialize_entry("savings", &self.savings)?;
        object.serialize_entry("prompt_cache", &self.prompt_cache)?;
        object.serialize_entry("metered", &self.metered)?;
        object.serialize_entry("reconcile_verdict", self.reconciliation.name())?;
        object.serialize_entry("independent_agreement", &self.independent_agreement)?;
        object.serialize_entry("matching_basis", &self.matching_basis.map(|basis| basis.name()))?;
        let by_reason = self.unmatched.by_reason().map(|(reason, count)| (reason.name(), count));
        object.serialize_entry("unmatched_by_reason", &Map(by_reason))?;
        object.serialize_entry("unmatched_receipts", &List(self.unmatched.receipts().iter().map(Object)))?;
        object.serialize_entry("readiness", self.readiness.name())?;
        object.serialize_entry("weaknesses", &self.weaknesses)?;
        object.serialize_entry("ignored", &List(self.ignored.names()))?;
        object.serialize_entry("ignored_count", &self.ignored.count())?;
        object.serialize_entry("rules", self.rules.name())?;
        object.serialize_entry("known_toolchain", &self.known_toolchain)?;
        object.serialize_entry("artifact_hash", &Hex(&self.artifact_hash))
    }
}

impl Report for Check {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("gate", self.gate.name())?;
        object.serialize_entry("name", self.name)?;
        self.outcome.err().map(|cause| Member("cause", Text(cause))).members(object)
    }
}

impl Report for UnmatchedReceipt {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("receipt_id", &self.id())?;
        object.serialize_entry("offset", &self.offset)?;
        object.serialize_entry("reason", self.reason.name())
    }
}

impl Report for Rejection {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        self.failure.members(object)?;
        let texts = [
            ("entry", self.file()),
            ("pointer", self.pointer()),
            ("saved", self.saved()),
            ("derived", self.derived()),
            ("hint", self.hint),
            ("required_scope", self.required_scope().map(|scope| scope.name())),
            // The figures name their rules themselves.
            ("rules", self.rules.filter(|_| self.figures().is_none()).map(|rules| rules.name())),
        ];
        texts.into_iter().try_for_each(|(name, text)| text.map(|text| Member(name, text)).members(object))?;
        (self.unknown_toolchain.then_some(Member("known_toolchain", false)), self.figures()).members(object)
    }
}

struct Map<I>(I);

impl<V: Serialize, I: IntoIterator<Item = (&'static str, V)> + Clone> Serialize for Map<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
