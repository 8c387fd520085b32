#!/bin/sh
# Usage: cargo-for.sh TARGET SUBCOMMAND ARGUMENTS...
#
# Runs cargo for any target: with rustup's build of `core` where that is installed, and else with `core` built from
# source (rustup component add rust-src). CORE=source asks for the latter always, and CRATES=core,alloc for more.
set -eu
target=$1 subcommand=$2
shift 2

if [ "${CORE:-}" != source ] && [ -d "$(rustc --print target-libdir --target "$target")" ]; then
    exec "${CARGO:-cargo}" "$subcommand" --target "$target" "$@"
fi
# Stable cargo builds `core` only under this variable.
RUSTC_BOOTSTRAP=1 exec "${CARGO:-cargo}" "$subcommand" --target "$target" -Zbuild-std="${CRATES:-core}" "$@"
