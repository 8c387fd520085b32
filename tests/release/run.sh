#!/bin/sh
# Usage: run.sh RELEASE COMMAND
#
# Uses all that a release holds as its users do: outside the checkout, with no Rust on PATH. A program for another
# machine is linked with Zig, and is run if Wine or QEMU can run it. COMMAND is the checkout's own, to compare with.
set -eu
checkout=$PWD release=$(realpath "$1") reference=$(realpath "$2")
tests=$checkout/tests/release records=$checkout/examples/records
outside=$(mktemp -d)
trap 'stop_wine; rm -rf "$outside"' EXIT

# shellcheck source=tests/release/machines.sh
. "$tests/machines.sh"
# shellcheck source=tests/release/library.sh
. "$tests/library.sh"
# shellcheck source=tests/release/command.sh
. "$tests/command.sh"
# shellcheck source=tests/release/go.sh
. "$tests/go.sh"

passed() {
    echo "test $* ... ok"
}

fail() {
    echo "error: $*" >&2 && exit 1
}

PATH=$(echo "$PATH" | tr : '\n' | while read -r folder; do [ -x "$folder/rustc" ] || echo "$folder"; done | paste -sd :)
if command -v cargo; then fail "Rust is still on PATH"; fi

(cd "$release" && sha256sum --check --quiet SHA256SUMS)
[ "$(find "$release" -type f ! -name SHA256SUMS | wc -l)" = "$(wc -l <"$release/SHA256SUMS")" ]
passed SHA256SUMS

mkdir "$outside/unpacked"
for packed in "$release"/kryverify-*; do
    case $packed in
    *.tar.gz) tar -xzf "$packed" -C "$outside/unpacked" ;;
    *.zip) unzip -q "$packed" -d "$outside/unpacked" ;;
    esac
done
if grep -rlF -e "$checkout/" -e "$HOME/." "$outside/unpacked"; then fail "these name a folder of the build machine"; fi

version=$("$reference" --version | cut -d ' ' -f 2)
for prefix in "$outside"/unpacked/*/; do
    [ -d "$prefix" ] || continue
    prefix=${prefix%/}
    use_machine "${prefix##*/kryverify-"$version"-}"
    grep -q '^sha2 ' "$prefix/share/doc/kryverify/THIRD-PARTY-LICENSES.txt"
    check_library
    [ ! -d "$prefix/bin" ] || check_command
done

[ ! -d "$release/goproxy" ] || check_go
[ ! -d "$release/swift" ] || python3 -B "$tests/xcframework.py" "$release"
