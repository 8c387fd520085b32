//! Two short forms for the many names that the format fixes.

/// Declares an enum whose variants stand for fixed names, and print as those.
macro_rules! named {
    ($(#[$doc:meta])* $vis:vis enum $kind:ident { $($variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        $vis enum $kind {
            $(#[doc = concat!("`", $name, "`.")] $variant,)*
        }

        impl $kind {
            /// Every one, in order.
            #[allow(dead_code, reason = "not every enum is gone through")]
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// The name, as a packet spells it.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }

        impl core::fmt::Display for $kind {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

/// An array of strings, one for each word: `words![since until]` is `["since", "until"]`.
macro_rules! words {
    ($($word:ident)*) => { [$(stringify!($word)),*] };
}
