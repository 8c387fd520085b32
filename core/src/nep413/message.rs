//! What the caller asks for, and what it gets back.

use super::payload::{Payload, Text};
use crate::Unchecked;
use crate::json::Str;

/// What the caller asked the wallet to sign. A part that is `None` is taken from the document, and a part that both
/// give must be the same in both.
#[derive(Clone, Copy, Debug)]
pub struct Challenge<'a> {
    /// The recipient.
    pub recipient: &'a str,
    /// The message.
    pub message: Option<&'a str>,
    /// The nonce. Without it, a message that was valid once is valid for ever.
    pub nonce: Option<&'a [u8; 32]>,
    /// The callback URL. A web wallet signs one even if none was asked for: the address of the page.
    pub callback_url: Option<&'a str>,
}

impl<'a> Challenge<'a> {
    /// Requires this recipient, and nothing more.
    pub const fn new(recipient: &'a str) -> Self {
        Self { recipient, message: None, nonce: None, callback_url: None }
    }
}

/// What the caller requires of a document that holds all that was signed.
#[derive(Clone, Copy, Debug)]
pub struct Expected<'a> {
    /// The recipient.
    pub recipient: &'a str,
    /// The nonce. Without it, a message that was valid once is valid for ever.
    pub nonce: Option<&'a [u8; 32]>,
}

impl<'a> From<Expected<'a>> for Challenge<'a> {
    fn from(Expected { recipient, nonce }: Expected<'a>) -> Self {
        Self { nonce, ..Self::new(recipient) }
    }
}

/// A message whose signature holds, with strings of type `T`.
#[derive(Clone, Copy, Debug)]
pub struct Signed<T> {
    pub(super) message: T,
    pub(super) nonce: [u8; 32],
    pub(super) recipient: T,
    pub(super) callback_url: Option<T>,
    pub(super) unchecked: Unchecked,
}

/// A signed message whose strings each come from the document or from the [`Challenge`].
pub type Reply<'d, 'c> = Signed<Text<'d, 'c>>;

/// A signed message whose strings all come from the document.
pub type Verified<'d> = Signed<Str<'d>>;

impl<T: Copy> Signed<T> {
    /// What was signed. The document's other members, such as `accountId`, are not.
    pub const fn payload(&self) -> Payload<'_, T> {
        let Self { message, ref nonce, recipient, callback_url, .. } = *self;
        Payload { message, nonce, recipient, callback_url }
    }

    /// `nonce`, unless the caller gave one.
    pub const fn unchecked(&self) -> Unchecked {
        self.unchecked
    }
}
