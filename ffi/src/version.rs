//! The library's version.

/// The major version of this header.
pub const KRY_VERSION_MAJOR: u32 = 0;
/// The minor version of this header.
pub const KRY_VERSION_MINOR: u32 = 2;
/// The patch version of this header.
pub const KRY_VERSION_PATCH: u32 = 0;
/// The three in one number: major * 65536 + minor * 256 + patch.
pub const KRY_VERSION_NUMBER: u32 = 512;

/// The `KRY_VERSION_NUMBER` of the library that is linked.
#[unsafe(no_mangle)]
pub extern "C" fn kry_version() -> u32 {
    KRY_VERSION_NUMBER
}

#[test]
fn the_constants_are_the_version_of_the_crate() {
    let parts = [KRY_VERSION_MAJOR, KRY_VERSION_MINOR, KRY_VERSION_PATCH];
    assert!(env!("CARGO_PKG_VERSION").split('.').map(str::parse).eq(parts.map(Ok)));
    assert_eq!(kry_version(), parts.into_iter().fold(0, |number, part| number << 8 | part));
}
