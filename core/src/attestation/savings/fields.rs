//! The members of a savings link, and what each hash version binds of them (KRY-SPEC 3.2 and 3.3).

use crate::Reason;
use crate::attestation::link::{Link, LinkField, link_members};
use crate::attestation::preimage::Pieces;
use crate::json::{self, Field, FieldFault, Str};

/// The first version whose chain hash has a public block. Earlier links are called legacy, and bind no amount.
pub(super) const FIRST_WITH_BLOCK: u64 = 4;

/// The first version that binds a number by the bits of its double, and not by its spelling.
pub(super) const FIRST_WITH_FLOAT_BITS: u64 = 5;

/// Makes from the table below all that depends on it: the names that the engine picks out, the typed link, the public
/// block, and the newest version.
macro_rules! link_fields {
    (
        public_block { $($bound:ident: $type:ty = $read:ident, read since $read_since:literal, bound since $since:literal;)* }
        others { $($other:ident)* }
    ) => {
        link_members! { $($bound)* $($other)* }

        /// For each member of the public block, the first version that binds it.
        #[expect(non_upper_case_globals)]
        pub(super) mod bound_since {
            $(pub const $bound: u64 = $since;)*
        }

        /// A link of any later version is refused.
        pub(super) const NEWEST_VERSION: u64 = highest(&[$($since),*]);

        const _: () = assert!(ascend(&[$(stringify!($bound)),*]), "the public block must be in the order of its names");

        $(const _: () = assert!(highest(&[$read_since, $since]) == $since, "a member must be read if it is bound");)*

        pub(super) struct SavingsLink<'a> {
            $(pub $bound: $type,)*
            $(pub $other: Field<'a>,)*
        }

        impl<'a> SavingsLink<'a> {
            /// Checks the type of each member of the public block. One that this version does not have reads as absent.
            #[inline(always)]
            pub fn read(link: &Link<'a>, version: u64) -> Result<Self, FieldFault> {
                Ok(Self {
                    $($bound: {
                        let link = if ($read_since..).contains(&version) { link } else { &Link::EMPTY };
                        $read(Member::$bound.of(link))?
                    },)*
                    $($other: Member::$other.of(link).field,)*
                })
            }

            /// Pushes the canonical form of the public block.
            #[inline(always)]
            pub fn write_public_block(&self, version: u64, preimage: &mut Pieces) {
                let mut block = Block { preimage, version, separator: b'{' };
                $(if version >= bound_since::$bound {
                    self.$bound.bind(concat!('"', stringify!($bound), "\":").as_bytes(), &mut block);
                })*
                preimage.push(b"}");
            }
        }
    };
}

link_fields! {
    // The member, its type, the function that reads it, the first version that has it, and the first whose chain hash
    // binds it. In a link of an earlier version than has it, the name is an unknown member, which may hold anything.
    public_block {
        earn_rate:      Number<'a>      = optional_amount, read since 0, bound since 4;
        event_type:     Str<'a>         = filled_string,   read since 0, bound since 7;
        evidence_tier:  Str<'a>         = tier,            read since 0, bound since 4;
        hash_version:   Field<'a>       = any_value,       read since 0, bound since 4;
        kry_minted:     Number<'a>      = optional_amount, read since 0, bound since 4;
        metered_tokens: Field<'a>       = any_value,       read since 0, bound since 4;
        receipt_id:     Str<'a>         = string_or_empty, read since 0, bound since 6;
        supersedes:     Option<Str<'a>> = string_or_none,  read since 0, bound since 4;
        tokens_saved:   Number<'a>      = optional_amount, read since 0, bound since 4;
        ts:             Number<'a>      = optional_number, read since 0, bound since 4;
    }
    others { chain_hash receipt_hash seq }
}

/// The link's `hash_version` alone. It is checked first, since an unknown version may have other members altogether.
#[inline(always)]
pub(super) fn version_field<'a>(link: &Link<'a>) -> Field<'a> {
    Member::hash_version.of(link).field
}

/// A member that is a finite number, or absent.
#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    pub field: Field<'a>,
    pub value: Option<f64>,
}

impl Number<'_> {
    #[inline]
    pub fn required(&self) -> Result<f64, FieldFault> {
        self.value.ok_or(self.field.fault(Reason::MissingField))
    }
}

#[inline]
fn optional_number(LinkField { field, float }: LinkField) -> Result<Number, FieldFault> {
    Ok(Number { field, value: if float.is_some() { float } else { field.optional(Field::number)? } })
}

#[inline]
fn optional_amount(member: LinkField) -> Result<Number, FieldFault> {
    let number = optional_number(member)?;
    member.field.ensure(number.value.is_none_or(|value| value >= 0.0), Reason::Negative).map(|()| number)
}

#[inline]
fn filled_string(member: LinkField) -> Result<Str, FieldFault> {
    member.field.filled_string()
}

#[inline]
fn tier(member: LinkField) -> Result<Str, FieldFault> {
    Ok(member.field.optional(Field::string)?.unwrap_or(Str::new(b"self_reported")))
}

#[inline]
fn string_or_none(member: LinkField) -> Result<Option<Str>, FieldFault> {
    member.field.nullable_string()
}

#[inline]
fn string_or_empty(member: LinkField) -> Result<Str, FieldFault> {
    Ok(string_or_none(member)?.unwrap_or(Str::new(b"")))
}

#[inline]
const fn any_value(member: LinkField) -> Result<Field, FieldFault> {
    Ok(member.field)
}

/// A public block while it is written.
struct Block<'a, 'p> {
    preimage: &'a mut Pieces<'p>,
    version: u64,
    /// What goes before the next member.
    separator: u8,
}

impl<'p> Block<'_, 'p> {
    #[inline]
    fn next_member(&mut self) -> &mut Pieces<'p> {
        self.preimage.push(&[core::mem::replace(&mut self.separator, b',')]);
        self.preimage
    }
}

/// How a member of each type enters the public block. The label is `"name":`.
trait Bound {
    fn bind(&self, label: &[u8], block: &mut Block);
}

/// In canonical spelling, and as null if it is absent.
impl Bound for Field<'_> {
    #[inline]
    fn bind(&self, label: &[u8], block: &mut Block) {
        block.next_member().member(label, self.text_or(b"null"));
    }
}

impl Bound for Str<'_> {
    #[inline]
    fn bind(&self, label: &[u8], block: &mut Block) {
        block.next_member().string(label, self.spelling());
    }
}

/// Left out if it is absent or null.
impl Bound for Option<Str<'_>> {
    #[inline]
    fn bind(&self, label: &[u8], block: &mut Block) {
        if let Some(string) = self {
            string.bind(label, block);
        }
    }
}

impl Bound for Number<'_> {
    #[inline]
    fn bind(&self, label: &[u8], block: &mut Block) {
        match self.value.and_then(json::canon_f64) {
            _ if block.version < FIRST_WITH_FLOAT_BITS => self.field.bind(label, block),
            Some(bits) => block.next_member().string(label, &bits),
            None => block.next_member().string(label, b"nonfinite"),
        }
    }
}

// The two functions below run in the compiler, which has no iterators.

const fn highest(versions: &[u64]) -> u64 {
    let [first, rest @ ..] = versions else { return 0 };
    if *first > highest(rest) { *first } else { highest(rest) }
}

const fn ascend(names: &[&str]) -> bool {
    const fn is_before(left: &[u8], right: &[u8]) -> bool {
        match (left, right) {
            ([l, left @ ..], [r, right @ ..]) => *l < *r || (*l == *r && is_before(left, right)),
            _ => left.len() < right.len(),
        }
    }
    match names {
        [first, rest @ ..] => {
            let [second, ..] = rest else { return true };
            is_before(first.as_bytes(), second.as_bytes()) && ascend(rest)
        }
        [] => true,
    }
}
