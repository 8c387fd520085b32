#!/bin/sh
# Usage: cargo-for.sh TARGET SUBCOMMAND ARGUMENTS...
#
# Runs cargo for any target: with rustup's build of `core` where that is installed, and else with `core` built from
# source (rustup component add rust-src). CORE=source asks for the latter always, and CRATES=core,alloc for more.
set -eu
target=$1 subcommand=$2
shift 2

prebuilt=$(rustc --print target-libdir --target "$target")
if [ "${CORE:-}" != source ] && [ -d "$prebuilt" ]; then
    exec "${CARGO:-cargo}" "$subcommand" --target "$target" "$@"
fi
if [ ! -d "${__CARGO_TESTS_ONLY_SRC_ROOT:-$(rustc --print sysroot)/lib/rustlib/src}" ]; then
    echo "error: Rust cannot build for $target here. Run: rustup target add $target" >&2
    echo "       or, for every target at once: rustup component add rust-src" >&2
    exit 1
fi
# Stable cargo builds `core` only under this variable.
RUSTC_BOOTSTRAP=1 exec "${CARGO:-cargo}" "$subcommand" --target "$target" -Zbuild-std="${CRATES:-core}" "$@"
