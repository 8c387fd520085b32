#!/bin/sh
# Usage: provision.sh FOLDER [packages] [rust] [go] [swift] [release]
#
# Installs, on Debian, whatever is missing of the tools that the checks beyond `make test` need. What neither apt nor
# rustup can give goes into FOLDER, with its commands in FOLDER/bin, and with FOLDER/tools.mk to tell `make`.
set -eu
here=$(dirname "$0") tools=$1
shift
PATH=$tools/bin:$PATH

have() {
    command -v "$1" >/dev/null
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
    have apt-get || { echo "error: this is not Debian. Install the equivalents of: $*" >&2 && exit 1; }
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

# Usage: from_conda_forge NAME ARGUMENTS..., which fills FOLDER/NAME unless that is there.
from_conda_forge() {
    prefix=$tools/$1
    shift
    [ ! -d "$prefix" ] || return 0
    micromamba create -qy -p "$prefix" --override-channels -c conda-forge "$@" || { rm -rf "$prefix" && exit 1; }
}

# Usage: from_trixie NAME VARIANT PACKAGES. Debian 12 has no Swift and too old a Go, so both come from Debian 13,
# through the mirror that apt already uses. FOLDER/NAME appears only when it is complete.
from_trixie() {
    [ ! -d "$tools/$1" ] || return 0
    have mmdebstrap || apt_install mmdebstrap debian-archive-keyring
    as_root apt-get update -qq
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    partial=$(mktemp -d "$tools/$1.XXXXXX")
    as_root mmdebstrap --quiet --variant="$2" --include="$3" trixie "$partial" ${mirror:+"$mirror"}
    as_root chown -R "$(id -u):$(id -g)" "$partial"
    mv -T "$partial" "$tools/$1"
}

install_packages() {
    set --
    while read -r command packages; do
        # shellcheck disable=SC2086 # It is a list of words.
        have "$command" || set -- "$@" $packages
    done <<LIST
g++ g++
cmake cmake
pkg-config pkg-config
cppcheck cppcheck
shellcheck shellcheck
valgrind valgrind
node nodejs
npx npm
arm-none-eabi-gcc gcc-arm-none-eabi
riscv64-unknown-elf-gcc gcc-riscv64-unknown-elf
qemu-system-arm qemu-system-arm
qemu-system-riscv32 qemu-system-misc
qemu-aarch64 qemu-user
wine wine64 wine
llvm-nm llvm
unzip unzip
LIST
    [ -d /usr/aarch64-linux-gnu/lib ] || set -- "$@" libc6-arm64-cross
    [ -d /usr/include/mbedtls ] || set -- "$@" libmbedtls-dev
    [ -f /usr/include/sodium.h ] || set -- "$@" libsodium-dev
    python3 -c 'import ensurepip' 2>/dev/null || set -- "$@" python3-venv
    [ $# = 0 ] || apt_install "$@"
}

# The source of `core`, with which cargo builds for any target; the oldest Rust that is supported; and cargo-deny.
# A machine with micromamba takes them from conda-forge, since its rustup may have no network to reach.
install_rust() {
    current=$(rustc --version | cut -d ' ' -f 2)
    minimum=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$here/../Cargo.toml")
    if have micromamba; then
        [ -d "$(rustc --print sysroot)/lib/rustlib/src" ] || from_conda_forge "rust-src-$current" --no-deps "rust-src=$current"
        from_conda_forge "rust-$minimum" --no-deps "rust=$minimum" "rust-std-$(rustc --print host-tuple)=$minimum"
        have cargo-deny || { from_conda_forge cargo-deny cargo-deny && ln -sf ../cargo-deny/bin/cargo-deny "$tools/bin"; }
    else
        rustup component add rust-src
        rustup toolchain install --profile minimal --no-self-update "$minimum"
        have cargo-deny || cargo install --locked --root "$tools" cargo-deny
    fi
}

install_go() {
    if ! GOTOOLCHAIN=local go list -f '{{context.ReleaseTags}}' runtime 2>/dev/null | grep -qw go1.24; then
        from_trixie go extract golang-1.24-go
        ln -sf ../go/usr/lib/go-1.24/bin/go ../go/usr/lib/go-1.24/bin/gofmt "$tools/bin"
    fi
    if ! have staticcheck; then
        from_trixie staticcheck extract go-staticcheck
        ln -sf ../staticcheck/usr/bin/go-staticcheck "$tools/bin/staticcheck"
    fi
}

install_swift() {
    rm -f "$tools/bin/swift"
    if ! swift --version 2>/dev/null | grep -Eq 'Swift version ([6-9]|[1-9][0-9])\.'; then
        from_trixie swift apt swiftlang,swiftlang-dev,libc6-dev,git,pkgconf
        cp "$here/swift-in-chroot.sh" "$tools/bin/swift"
    fi
}

# Zig links for other systems, and its makers publish it on PyPI.
install_release() {
    if ! have zig; then
        python3 -m venv "$tools/zig"
        "$tools/zig/bin/pip" install --quiet --disable-pip-version-check ziglang==0.17.1
        ln -sf "$tools"/zig/lib/python*/site-packages/ziglang/zig "$tools/bin"
    fi
    if have actionlint; then
        return
    elif have micromamba; then
        from_conda_forge actionlint actionlint && ln -sf ../actionlint/bin/actionlint "$tools/bin"
    else
        GOBIN=$tools/bin go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
    fi
}

mkdir -p "$tools/bin"
cp "$here/tools.mk" "$tools"
[ $# -gt 0 ] || set -- packages rust go swift release
for part; do
    "install_$part"
done
