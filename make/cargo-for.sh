#!/bin/sh
# Usage: cargo-for.sh TARGET SUBCOMMAND ARGUMENTS...
#
# Runs cargo for any target: with rustup's build of `core` where that is installed, and else with `core` built from
# source. CORE=source asks for the latter always.
set -eu
# shellcheck source=make/tools.sh
. "$(dirname "$0")/tools.sh"
target=$1 subcommand=$2
shift 2

if [ "${CORE:-}" != source ] && [ -d "$(rustc --print target-libdir --target "$target")" ]; then
    exec "${CARGO:-cargo}" "$subcommand" --target "$target" "$@"
fi
source=$(rust_source) || missing "Rust's source (rustup component add rust-src) or its target $target"
# Stable cargo builds `core` only under the first variable, and has no other way to name its folder than the second.
RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source \
    exec "${CARGO:-cargo}" "$subcommand" --target "$target" -Zbuild-std=core "$@"
