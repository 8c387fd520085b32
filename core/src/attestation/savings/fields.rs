//! The members of a savings link, and what each hash version binds of them (KRY-SPEC 3.2 and 3.3).

use crate::Reason;
use crate::attestation::link::{Link, link_members};
use crate::attestation::preimage::Pieces;
use crate::json::{self, Field, FieldFault, Str, Value};

/// The first version whose chain hash has a public block. Earlier links are called legacy, and bind no amount.
pub(super) const FIRST_WITH_BLOCK: u8 = 4;

/// The first version that binds a number by the bits of its double, and not by its spelling.
pub(super) const FIRST_WITH_FLOAT_BITS: u8 = 5;

/// Makes from the table below all that depends on it: the members that the engine picks out, the typed link, the public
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
            $(pub const $bound: u8 = $since;)*
        }

        /// A link of any later version is refused.
        pub(super) const NEWEST_VERSION: u8 = highest(&[$($since),*]);

        const _: () = assert!(ascend(&[$(stringify!($bound)),*]), "the public block must be in the order of its names");

        $(const _: () = assert!(highest(&[$read_since, $since]) == $since, "a member must be read if it is bound");)*

        /// A link whose public block has the right types.
        pub(super) struct SavingsLink<'a> {
            pub link: &'a Link<'a>,
            $(pub $bound: $type,)*
        }

        impl<'a> SavingsLink<'a> {
            /// Checks the type of each member of the public block. One that this version does not have reads as absent.
            #[inline(always)]
            pub fn read(link: &'a Link<'a>, version: u8) -> Result<Self, FieldFault> {
                let since = |first: u8| if version >= first { link } else { &Link::EMPTY };
                Ok(Self { link, $($bound: $read(since($read_since), Member::$bound)?,)* })
            }

            #[inline]
            pub fn field(&self, member: Member) -> Field<'a> {
                member.of(self.link)
            }

            /// Pushes the canonical form of the public block.
            #[inline(always)]
            pub fn write_public_block(&self, version: u8, preimage: &mut Pieces) {
                let mut block = Block { link: self.link, preimage, version, separator: b'{' };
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
        earn_rate:      Number          = optional_amount, read since 0, bound since 4;
        event_type:     Str<'a>         = filled_string,   read since 0, bound since 7;
        evidence_tier:  Str<'a>         = tier,            read since 0, bound since 4;
        hash_version:   Value<'a>       = value_or_null,   read since 0, bound since 4;
        kry_minted:     Number          = optional_amount, read since 0, bound since 4;
        metered_tokens: Value<'a>       = value_or_null,   read since 0, bound since 4;
        receipt_id:     Str<'a>         = string_or_empty, read since 0, bound since 6;
        supersedes:     Option<Str<'a>> = string_or_none,  read since 0, bound since 4;
        tokens_saved:   Number          = optional_amount, read since 0, bound since 4;
        ts:             Number          = optional_number, read since 0, bound since 4;
    }
    others { chain_hash receipt_hash seq }
}

/// A member that is a finite number, or absent.
#[derive(Clone, Copy)]
pub(super) struct Number {
    member: Member,
    /// NaN if it is absent. An `Option` would double what firmware has to copy.
    value: f64,
}

impl Number {
    #[inline]
    pub fn optional(self) -> Option<f64> {
        Some(self.value).filter(|value| !value.is_nan())
    }

    #[inline]
    pub fn required(self) -> Result<f64, FieldFault> {
        self.optional().ok_or_else(|| FieldFault { reason: Reason::MissingField, field: self.member.name() })
    }
}

// Inlined only where `FAVOURS_SPEED` holds, which an attribute cannot test.
#[cfg_attr(not(any(target_os = "none", kry_small)), inline(always))]
fn optional_number(link: &Link, member: Member) -> Result<Number, FieldFault> {
    let value = match link.float(member as usize) {
        Some(converted) => converted,
        None => member.of(link).optional(Field::number)?.unwrap_or(f64::NAN),
    };
    Ok(Number { member, value })
}

// Inlined only where `FAVOURS_SPEED` holds, which an attribute cannot test.
#[cfg_attr(not(any(target_os = "none", kry_small)), inline(always))]
fn optional_amount(link: &Link, member: Member) -> Result<Number, FieldFault> {
    let number = optional_number(link, member)?;
    if number.value < 0.0 { Err(member.of(link).fault(Reason::Negative)) } else { Ok(number) }
}

#[inline]
fn filled_string<'a>(link: &Link<'a>, member: Member) -> Result<Str<'a>, FieldFault> {
    member.of(link).filled_string()
}

#[inline]
fn tier<'a>(link: &Link<'a>, member: Member) -> Result<Str<'a>, FieldFault> {
    Ok(member.of(link).optional(Field::string)?.unwrap_or(Str::new(b"self_reported")))
}

#[inline]
fn string_or_none<'a>(link: &Link<'a>, member: Member) -> Result<Option<Str<'a>>, FieldFault> {
    member.of(link).nullable_string()
}

#[inline]
fn string_or_empty<'a>(link: &Link<'a>, member: Member) -> Result<Str<'a>, FieldFault> {
    Ok(string_or_none(link, member)?.unwrap_or(Str::new(b"")))
}

#[inline]
fn value_or_null<'a>(link: &Link<'a>, member: Member) -> Result<Value<'a>, FieldFault> {
    Ok(member.of(link).value.unwrap_or(Value::NULL))
}

/// A public block while it is written.
struct Block<'a, 'p> {
    link: &'a Link<'a>,
    preimage: &'a mut Pieces<'p>,
    version: u8,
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

/// In canonical spelling.
impl Bound for Value<'_> {
    #[inline]
    fn bind(&self, label: &[u8], block: &mut Block) {
        block.next_member().member(label, self.text());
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

impl Bound for Number {
    #[inline]
    fn bind(&self, label: &[u8], block: &mut Block) {
        match json::canon_f64(self.value) {
            _ if block.version < FIRST_WITH_FLOAT_BITS => {
                self.member.of(block.link).value.unwrap_or(Value::NULL).bind(label, block);
            }
            Some(bits) => block.next_member().string(label, &bits),
            None => block.next_member().string(label, b"nonfinite"),
        }
    }
}

// The two functions below run in the compiler, which has no iterators.

const fn highest(versions: &[u8]) -> u8 {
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
