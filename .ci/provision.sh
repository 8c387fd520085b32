#!/bin/sh
# Usage: toolchains.sh [packages] [rust] [go] [swift]
#
# Installs, on Debian, whatever is missing of the tools that the tests beyond `make test` need.
set -eu
# shellcheck source=make/tools.sh
. "$(dirname "$0")/tools.sh"

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
    have apt-get || { echo "error: this is not Debian. Install the equivalents of: $*" >&2 && exit 1; }
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

install_packages() {
    set --
    while read -r command package; do
        have "$command" || set -- "$@" "$package"
    done <<LIST
g++ g++
cmake cmake
pkg-config pkg-config
cppcheck cppcheck
valgrind valgrind
shellcheck shellcheck
node nodejs
npx npm
arm-none-eabi-gcc gcc-arm-none-eabi
riscv64-unknown-elf-gcc gcc-riscv64-unknown-elf
qemu-system-arm qemu-system-arm
qemu-system-riscv32 qemu-system-misc
LIST
    python3 -c 'import ensurepip' 2>/dev/null || set -- "$@" python3-venv
    [ $# = 0 ] || apt_install "$@"
}

# With the source of `core`, cargo builds for any target.
install_rust() {
    rust_source >/dev/null && return
    have rustup && rustup component add rust-src && return
    have micromamba || { echo "error: Rust's source needs rustup or micromamba." >&2 && exit 1; }
    echo "Taking Rust's source from conda-forge."
    micromamba create -qy -p "$tools/rust-src-$(rust_version)" -c conda-forge --no-deps "rust-src=$(rust_version)"
}

# Usage: from_trixie FOLDER VARIANT PACKAGES. Debian 12 has no Swift and too old a Go, so both come from Debian 13,
# through the mirror that apt already uses. The folder appears only when it is complete.
from_trixie() {
    have mmdebstrap || apt_install mmdebstrap debian-archive-keyring
    as_root apt-get update -qq
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    mkdir -p "$tools"
    partial=$(mktemp -d "$1.XXXXXX")
    as_root mmdebstrap --quiet --variant="$2" --include="$3" trixie "$partial" ${mirror:+"$mirror"}
    as_root chown -R "$(id -u):$(id -g)" "$partial"
    mv -T "$partial" "$1"
}

install_go() {
    find_go || from_trixie "$go_tree" extract golang-1.24-go
    find_staticcheck && return
    from_trixie "$staticcheck_tree" extract go-staticcheck
    ln -s go-staticcheck "$staticcheck_tree/usr/bin/staticcheck"
}

install_swift() {
    swift_is_on_path || swift_is_in_chroot || from_trixie "$swift_tree" apt swiftlang,swiftlang-dev,libc6-dev,git,pkgconf
}

[ $# -gt 0 ] || set -- packages rust go swift
for part; do
    "install_$part"
done
