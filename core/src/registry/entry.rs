//! The rules for one line of a registry.

use super::table::{MAX_NAMES, Name, Role, Table};
use crate::invariant::OrEmpty;
use crate::json::{self, Field, FieldFault, Kind, Str, Value};
use crate::saved::offset_in;
use crate::sha256::Sha256;
use crate::sort::sort_by;
use crate::{Failure, Reason};
use zerocopy::FromBytes;
use zerocopy::little_endian::U32;

pub(super) const MEMBERS: [&str; 6] = ["party", "amount", "entry_hash", "prev_hash", "grant_id", "grant_ids"];

/// Where the spelling of a grant id starts and ends in its line.
type IdPlace = [U32; 2];

/// Workspace for each id of an entry, while they are put in order.
pub(super) const SORTING_PER_ID: usize = size_of::<IdPlace>();

/// The entries that have passed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chain {
    /// The last entry's hash.
    pub head: [u8; 32],
    pub entries: u64,
    pub parties: u32,
    pub grants: u32,
}

impl Chain {
    pub const EMPTY: Self = Self { head: [0; 32], entries: 0, parties: 0, grants: 0 };

    /// Checks the entry on `line` and adds it. `workspace` starts with a table of `names` rows.
    pub fn add(&mut self, line: &[u8], workspace: &mut [u8], names: &mut u32) -> Result<(), Failure> {
        let [party, amount, entry_hash, prev_hash, grant_id, grant_ids] = members(line)?;
        let party_text = party.filled_string()?;
        let party_name = Name::of_json(party_text, Role::Party).map_err(|reason| party.fault(reason))?;
        let kry = amount.number()?;
        amount.ensure(kry > 0.0, Reason::NotPositive)?;
        let (ids, workspace) = Ids::sorted(line, grant_id, grant_ids, workspace)?;

        let previous: [u8; 64] = json::hex_digits(&self.head);
        if let Some(stated) = prev_hash.nullable_string()? {
            prev_hash.ensure(is_hash(stated, &previous), Reason::EntryOutOfPlace)?;
        }
        let head = hash_of(&previous, party_text, kry, &ids)?;
        entry_hash
            .ensure(is_hash(entry_hash.string()?, &json::hex_digits(&head)), Reason::EntryHashMismatch)?;

        let mut table = Table::open(workspace, names)?;
        for id in ids.iter() {
            let (_, is_new) = table.find_or_add(Name::of_json(id, Role::Grant)?)?;
            ids.field.ensure(is_new, Reason::GrantSettledTwice)?;
            self.grants += 1;
        }
        let (total, is_new) = table.find_or_add(party_name)?;
        total.kry += kry;
        (self.head, self.entries, self.parties) = (head, self.entries + 1, self.parties + u32::from(is_new));
        Ok(())
    }
}

/// Of a repeated member the last counts, as for the producer.
fn members(line: &[u8]) -> Result<[Field<'_>; MEMBERS.len()], Failure> {
    let (entry, values) = json::parse_picking(line, MEMBERS)?;
    if entry.kind() != Kind::Object {
        return Err(Reason::NotAnObject.into());
    }
    let mut values = values.into_iter();
    Ok(MEMBERS.map(|name| Field { name, value: values.next().flatten() }))
}

fn is_hash(stated: Str, hash: &[u8; 64]) -> bool {
    stated.spelling() == hash || stated.code_points().eq(hash.map(u32::from))
}

/// The SHA-256 of `PREV:party:AMOUNT:GRANTS`.
fn hash_of(previous: &[u8; 64], party: Str, kry: f64, ids: &Ids) -> Result<[u8; 32], FieldFault> {
    let mut hash = Sha256::new_with_prefix(previous);
    hash.update(":");
    party.write_utf8(|piece| hash.update(piece)).or_empty();
    hash.update(":");
    json::write_float(kry, |piece| hash.update(piece));
    hash.update(":");
    for (position, id) in ids.iter().enumerate() {
        if position > 0 {
            hash.update(",");
        }
        id.write_utf8(|piece| hash.update(piece)).map_err(|reason| ids.field.fault(reason))?;
    }
    Ok(hash.finalize())
}

/// The grant ids of an entry, in the order of their code points.
struct Ids<'a> {
    line: &'a [u8],
    /// The member that holds them.
    field: Field<'a>,
    places: &'a [IdPlace],
}

impl<'a> Ids<'a> {
    /// Takes room from the end of `workspace`, and returns the rest.
    fn sorted(
        line: &'a [u8],
        one: Field<'a>,
        many: Field<'a>,
        workspace: &'a mut [u8],
    ) -> Result<(Self, &'a mut [u8]), Failure> {
        many.ensure(one.value.is_none() || many.value.is_none(), Reason::BothGrantForms)?;
        let field = if one.value.is_some() { one } else { many };
        let listed = many.optional(|many| many.read(Value::elements, Reason::NotAnArray))?;
        let values = one.value.into_iter().chain(listed.into_iter().flatten());

        let count = values.clone().try_fold(0, |count, value| {
            let id = Field { value: Some(value), ..field }.filled_string()?;
            field.ensure(!has_separator(id), Reason::SeparatorInId).map(|()| count + 1)
        })?;
        field.ensure(count <= MAX_NAMES as usize, Reason::TooManyNames)?;
        let (rest, places) = <[IdPlace]>::mut_from_suffix_with_elems(workspace, count)
            .map_err(|_| Reason::WorkspaceTooSmall)?;
        for (place, id) in places.iter_mut().zip(values.filter_map(Value::as_str)) {
            let start = offset_in(line, id.spelling());
            *place = [start, start + id.spelling().len()].map(|offset| U32::new(offset as u32));
        }
        sort_by(places, |left, right| id_at(line, left) < id_at(line, right));
        Ok((Self { line, field, places }, rest))
    }

    fn iter(&self) -> impl Iterator<Item = Str<'a>> {
        self.places.iter().map(|place| id_at(self.line, place))
    }
}

fn id_at<'a>(line: &'a [u8], [start, end]: &IdPlace) -> Str<'a> {
    Str::new(line.get(start.get() as usize..end.get() as usize).or_empty())
}

/// With one of these in an id, two different entries could have the same hash.
fn has_separator(id: Str) -> bool {
    let may_have = id.spelling().iter().any(|byte| matches!(byte, b':' | b',' | b'\\'));
    may_have && id.chars().any(|character| matches!(character, ':' | ','))
}
