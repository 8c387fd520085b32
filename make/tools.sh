# shellcheck shell=sh
# Where `make toolchains` puts what the system's packages do not provide. Other scripts source this.

tools="${XDG_CACHE_HOME:-$HOME/.cache}/kryverify"
go_tree="$tools/go"
go_bin="$go_tree/usr/lib/go-1.24/bin"
staticcheck_tree="$tools/staticcheck"
swift_tree="$tools/swift"

have() {
    command -v "$1" >/dev/null
}

missing() {
    echo "error: $1 is missing. Install it, or on Debian run: make toolchains" >&2
    exit 1
}

# Puts Go 1.24 or later on PATH, or fails.
find_go() {
    if have go && GOTOOLCHAIN=local go list -f '{{context.ReleaseTags}}' runtime 2>/dev/null | grep -qw go1.24; then
        return
    fi
    [ -x "$go_bin/go" ] && PATH="$go_bin:$PATH"
}

# Puts staticcheck on PATH, or fails.
find_staticcheck() {
    have staticcheck || { [ -x "$staticcheck_tree/usr/bin/staticcheck" ] && PATH="$PATH:$staticcheck_tree/usr/bin"; }
}

swift_is_on_path() {
    have swift && swift --version 2>/dev/null | grep -Eq 'Swift version ([6-9]|[1-9][0-9])\.'
}

swift_is_in_chroot() {
    [ -d "$swift_tree" ]
}

rust_version() {
    rustc --version | cut -d ' ' -f 2
}

# Prints the folder that holds the source of this rustc's `core`, or fails.
rust_source() {
    for prefix in "$(rustc --print sysroot)" "$tools/rust-src-$(rust_version)"; do
        [ -d "$prefix/lib/rustlib/src/rust/library" ] && echo "$prefix/lib/rustlib/src/rust/library" && return
    done
}
