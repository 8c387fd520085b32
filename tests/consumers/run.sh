#!/bin/sh
# Usage: run.sh PACKED_TREE.tar.gz
#
# Uses the library as others do, from outside the checkout. The cargo checks fetch the last commit.
set -eu
checkout=$PWD
consumers=$checkout/tests/consumers
record=$checkout/examples/records/savings.json
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

# Usage: verifies NAME COMMAND..., where the command reads an attestation.
verifies() {
    name=$1
    shift
    "$@" <"$record" >"$outside/said"
    grep -qw VALID "$outside/said"
    if sed 's/cache_hit/cache_hat/' "$record" | "$@" >"$outside/said"; then
        echo "$name accepted a changed record" >&2 && exit 1
    fi
    grep -qw INVALID "$outside/said"
    echo "test $name ... ok"
}

# Usage: is_shared yes|no PROGRAM
is_shared() {
    [ "$1" = "$(readelf -d "$2" | grep -q 'NEEDED.*libkryverify\.so\.[0-9]' && echo yes || echo no)" ]
}

for autocrlf in true false; do
    git -c core.autocrlf=$autocrlf checkout-index --all --prefix="$outside/autocrlf-$autocrlf/"
done
diff -rq "$outside/autocrlf-true" "$outside/autocrlf-false"
echo "test a checkout with autocrlf ... ok"

make -s install DESTDIR="$outside/stage" PREFIX=/usr LIB=lib/multiarch
test -f "$(PKG_CONFIG_PATH=$outside/stage/usr/lib/multiarch/pkgconfig pkg-config --variable=includedir kryverify)/kryverify.h"
make -s uninstall DESTDIR="$outside/stage" PREFIX=/usr LIB=lib/multiarch
test -z "$(find "$outside/stage" ! -type d)"
echo "test DESTDIR and uninstall ... ok"

# Unpacking the tree elsewhere also shows that it is relocatable.
prefix=$outside/prefix
mkdir "$prefix"
tar -xzf "$1" -C "$prefix" --strip-components=1
cd "$outside"
verifies "installed command" "$prefix/bin/kryverify" attestation -

export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
# shellcheck disable=SC2016 # The backquotes are Markdown's.
sed -n '/^```c$/,/^```$/{/^```/!p;}' "$checkout/docs/c.md" >manual.c
# shellcheck disable=SC2046 # pkg-config prints lists of words.
{
    cc manual.c $(pkg-config --cflags --libs kryverify) -o shared
    cc "$checkout/examples/c/attestation.c" -static $(pkg-config --cflags --libs --static kryverify) -o static
    cc manual.c $(pkg-config --cflags --libs kryverify-static) -o archive
}
is_shared yes shared
is_shared no archive
verifies "pkg-config, shared" ./shared
verifies "pkg-config, static" ./static
verifies "pkg-config, archive" ./archive
{ cat "$record" && printf '%17000000s' junk; } >long
if ./shared <long >/dev/null 2>&1; then
    echo "the manual's program accepted a part of its input" >&2 && exit 1
fi

cmake -S "$consumers/cmake" -B cmake -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build cmake >/dev/null
is_shared no cmake/with-static
is_shared yes cmake/with-shared
verifies "CMake, static" cmake/with-static
verifies "CMake, shared" cmake/with-shared

# libm comes before the neighbour, which has Rust's sqrt.
rustc --edition 2024 --crate-type staticlib "$consumers/neighbour.rs"
cc "$consumers/neighbours.c" -I"$prefix/include" "$prefix/lib/libkryverify.a" -lm libneighbour.a -o neighbours
./neighbours
echo "test beside another Rust library ... ok"

mkdir no-std
cp -R "$consumers/no-std/src" "$checkout/Cargo.lock" no-std
sed "s|path = \"[^\"]*\"|git = \"file://$checkout\"|" "$consumers/no-std/Cargo.toml" >no-std/Cargo.toml
cargo build --quiet --manifest-path no-std/Cargo.toml --target-dir no-std/target
verifies "no_std crate" no-std/target/debug/no-std-consumer

cargo install --quiet --locked --root cargo --git "file://$checkout" kryverify-cli
verifies "cargo install" cargo/bin/kryverify attestation -
