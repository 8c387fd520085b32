//! What a VALID leaves open, although another argument or a newer record could have closed it.

use crate::invariant::OrEmpty;
use crate::reason::{c_string, sentence};
use core::ffi::CStr;

/// Each group starts with the features that can give its caveats.
macro_rules! caveats {
    ($($features:tt { $($flag:literal $variant:ident $name:literal $sentence:literal)* })*) => {
        /// One thing that a VALID does not show. Its flag and its name are stable.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(u32)]
        pub enum Caveat {
            $($(#[doc = concat!($sentence, ".")] $variant = $flag,)*)*
        }

        impl Caveat {
            /// Every caveat, in the order of their flags.
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            /// The stable name, for C.
            pub const fn c_name(self) -> &'static CStr {
                match self { $($(Self::$variant => c_string!($name),)*)* }
            }

            /// The sentence, for C.
            pub const fn c_sentence(self) -> &'static CStr {
                match self { $($(Self::$variant => sentence!($features $sentence),)*)* }
            }
        }
    };
}

caveats! {
    // Attestations.
    ["savings", "actions"] {
        0x01 Anchor "anchor" "No anchor covers any link, so a chain that was cut short or minted again would pass too"
        0x02 LinksAfterAnchor "links_after_anchor" "The links after the anchor are not covered by it, so anyone could have added them"
        0x04 EventTypes "event_types" "Some links are below version 7, so their event types could have been rewritten, even under an anchor"
        0x08 Signer "signer" "No signature was checked, so this does not show who wrote the chain"
    }

    // PDRs.
    ["pdr"] {
        0x10 Work "work" "No work was given, so this does not show what the record is for"
        0x20 AgentSignature "agent_signature" "No signature by the agent was verified, so this does not show that the agent signed the work"
    }

    // Wallet messages.
    ["nep413"] {
        0x40 Nonce "nonce" "No nonce was given, so a replayed message would pass too"
    }

    // Receipts.
    ["receipt"] {
        0x80 Secret "secret" "No tok or value was given, so this does not show which secret the receipt is for"
    }

    // Settlement registries.
    ["registry"] {
        0x100 RegistryAnchor "registry_anchor" "No anchor gives a total for the party, or for any if none was named, so a registry whose last entries were removed would pass too"
        0x200 Party "party" "The registry has no entry for the party, and names are compared exactly, so a misspelt name would pass too"
    }
}

impl Caveat {
    /// The one bit that stands for this caveat in [`Unchecked::flags`].
    pub const fn flag(self) -> u32 {
        self as u32
    }

    /// The stable name, such as `links_after_anchor`.
    pub fn name(self) -> &'static str {
        self.c_name().to_str().or_empty()
    }

    /// One sentence for a person, with no full stop. Its wording may change. A build has the sentences of its own
    /// formats, and one stand-in for the rest.
    pub fn sentence(self) -> &'static str {
        self.c_sentence().to_str().or_empty()
    }
}

/// The caveats of one VALID. In JSON it is an array of their names.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Unchecked(u32);

impl Unchecked {
    /// No caveat.
    pub const NOTHING: Self = Self(0);

    /// These caveats, and `caveat` too if it applies.
    #[must_use]
    pub const fn with(self, caveat: Caveat, applies: bool) -> Self {
        if applies { Self(self.0 | caveat.flag()) } else { self }
    }

    /// These caveats, but not `caveat`.
    #[must_use]
    pub const fn without(self, caveat: Caveat) -> Self {
        Self(self.0 & !caveat.flag())
    }

    /// These caveats and those of `other`.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether `caveat` is among these.
    pub const fn contains(self, caveat: Caveat) -> bool {
        self.0 & caveat.flag() != 0
    }

    /// Whether there is no caveat.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The caveats, in the order of their flags.
    pub fn iter(self) -> impl Iterator<Item = Caveat> + Clone {
        Caveat::ALL.iter().copied().filter(move |&caveat| self.contains(caveat))
    }

    /// The caveats as C has them.
    pub const fn flags(self) -> u32 {
        self.0
    }
}

impl core::fmt::Debug for Unchecked {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Unchecked {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Caveat::name))
    }
}
