//! What the caller chooses.

/// The two kinds of attestation. The cargo features `savings` and `actions` each build one, and a document of a kind
/// that is left out gets [`Reason::ProfileNotBuilt`](crate::Reason::ProfileNotBuilt).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// KRY minted for tokens saved.
    Savings,
    /// A log of an agent's tool calls.
    Action,
}

/// Whether each profile's rules are in this build. Code that these guard leaves the image of a build without them.
pub(super) const HAS_SAVINGS: bool = cfg!(feature = "savings");
pub(super) const HAS_ACTIONS: bool = cfg!(feature = "actions");

/// What the caller trusts and allows. The default is the strictest that needs no input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The JSON text of an anchor that the operator published.
    pub anchor: Option<&'a [u8]>,
    /// The profile that the document must have. With `None`, its `kind` decides.
    pub profile: Option<Profile>,
    /// Accepts savings links below version 4, whose chain hash binds no amount.
    pub allow_legacy: bool,
    /// Replaces [`PUBLISHED_MULTIPLIERS`](super::PUBLISHED_MULTIPLIERS). Each takes 8 bytes of the workspace.
    pub multipliers: Option<&'a [f64]>,
}
