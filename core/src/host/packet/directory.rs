//! A packet on disk.

use super::entries::verify_packet;
use super::listing::{Listing, Unlisted};
use crate::packet::{Options, Packet, Rejection, Require};
use crate::report::{Member, Report, Text, serialize_as_report};
use crate::{Failure, Reason, Verdict};
use alloc::boxed::Box;
use core::fmt;
use serde::ser::SerializeMap;
use std::io;
use std::path::Path;

/// Verifies the packet in a directory at a time in seconds since 1970. `path` may also be the artifact itself.
///
/// Nothing outside the directory is read and no symlink in it is followed, even if it changes meanwhile.
///
/// ```
/// use kryverify::{host, packet::Require};
///
/// let packet = host::verify_packet_dir("../examples/records/packet", 1_800_000_000, Require::External)?;
/// assert_eq!(packet.savings.saved_usd, 4.7492);
/// # Ok::<(), host::PacketError>(())
/// ```
pub fn verify_packet_dir(path: impl AsRef<Path>, now: i64, require: Require) -> Result<Packet, PacketError> {
    let listing = Listing::of(path.as_ref())?;
    let options = Options { now, artifact: listing.artifact_name() };
    verify_packet(listing.entries(), &options, require).map_err(|rejection| {
        let unreadable = rejection.file().filter(|_| rejection.failure.reason == Reason::Unreadable);
        let io_error = unreadable.and_then(|name| listing.into_read_error(name.as_bytes()));
        PacketError { rejection: Box::new(rejection), io_error }
    })
}

/// Why the packet in a directory is not valid.
#[derive(Debug)]
#[non_exhaustive]
pub struct PacketError {
    /// The reason and the place.
    pub rejection: Box<Rejection>,
    /// What kept the entry at fault from being read.
    pub io_error: Option<io::Error>,
}

impl PacketError {
    /// The verdict that the reason implies.
    pub fn verdict(&self) -> Verdict {
        self.rejection.verdict()
    }
}

impl From<Unlisted> for PacketError {
    fn from(Unlisted { reason, name, error }: Unlisted) -> Self {
        Self { rejection: Box::new(Rejection::from(reason).in_file(name)), io_error: Some(error) }
    }
}

impl AsRef<Failure> for PacketError {
    fn as_ref(&self) -> &Failure {
        &self.rejection.failure
    }
}

impl fmt::Display for PacketError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rejection)?;
        self.io_error.iter().try_for_each(|error| write!(f, ": {error}"))
    }
}

impl core::error::Error for PacketError {}

impl Report for PacketError {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        (&*self.rejection, self.io_error.as_ref().map(|error| Member("detail", Text(error)))).members(object)
    }
}

serialize_as_report!(refusal PacketError);
