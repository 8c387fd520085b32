#!/bin/sh
# Usage: seal.sh TARGET IN.a OUT.a
#
# Rust's static library also defines memcpy, sqrt and its own runtime, which would replace the program's or clash
# with another Rust library's. This writes an archive in which only kry_* is global. It uses the
# linker and the objcopy that come with rustc, which know every target.
set -eu
target=$1 input=$2 output=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
object=$work/kryverify.o

# Usage: rust_tool NAME ARGUMENTS...
rust_tool() {
    sysroot=$(rustc --print sysroot) tool=$(rustc --print target-libdir)/../bin/$1
    if [ ! -x "$tool" ]; then
        echo "error: $tool is missing. Rust from https://rustup.rs has it" >&2 && exit 1
    fi
    shift
    LD_LIBRARY_PATH=$sysroot/lib DYLD_LIBRARY_PATH=$sysroot/lib "$tool" "$@"
}

# ELF objects can be joined, so the library takes along what it uses of Rust's runtime. On bare metal, that includes memcpy.
join_with_runtime() {
    roots=$("$(dirname "$0")/functions.sh" | sed 's/^/--undefined=/')
    # Nothing refers to the unwind tables, but debuggers and profilers read them.
    echo 'SECTIONS { .eh_frame 0 : { KEEP(*:kryverify_ffi*(.eh_frame)) } }' >"$work/keep.ld"
    # Without --unique, sections of one name are joined, and a program that needs one of them would get them all.
    # shellcheck disable=SC2086 # It is a list of words.
    rust_tool rust-lld -flavor gnu --relocatable --unique --gc-sections --force-group-allocation --script "$work/keep.ld" \
        $roots "$input" -o "$object"
    # The roots that these features leave out are now undefined symbols, which nothing uses.
    rust_tool rust-objcopy --wildcard --keep-global-symbol='kry_*' --strip-unneeded-symbol='kry_*' \
        --redefine-sym rust_eh_personality=abort --remove-section .llvmbc --remove-section .llvmcmd --strip-debug "$object"
}

# Link-time optimisation has put the whole library into one member. The C compiler's runtime has what else it needs.
take_without_runtime() {
    member=$("${AR:-ar}" t "$input" | grep '^kryverify_ffi')
    "${AR:-ar}" p "$input" "$member" >"$object"
}

# MSVC's runtime has no helpers for 128-bit numbers. So Rust's stay, under names that nothing else can have.
rename_runtime() {
    rust_tool rust-objcopy --remove-section .llvmbc --remove-section .llvmcmd --strip-debug "$input" "$work/stripped.a"
    "${NM:-nm}" --portability --extern-only "$work/stripped.a" >"$work/symbols"
    # Constants such as __real@3ff0000000000000 are named by their values, and are shared on purpose.
    awk '$2 ~ /^[^U]$/ && $1 !~ /^kry_|^__[a-z]*@/ && !seen[$1]++ { print $1, "kry_runtime_" $1 }' "$work/symbols" >"$work/names"
    rust_tool rust-objcopy --redefine-syms "$work/names" "$work/stripped.a" "$output"
}

# Usage: member NAME FILE
member() {
    size=$(($(wc -c <"$2")))
    printf '%-16s%-12s%-6s%-6s%-8s%-10s`\n' "$1" 0 0 0 644 "$size"
    cat "$2"
    [ $((size % 2)) = 0 ] || echo
}

# This machine's `ar` can index only this machine's objects. So the index is left empty, and objcopy fills it in.
pack() {
    case $target in
    # In Apple's dialect, #1/12 says that a member's first 12 bytes are its name.
    *-apple-*) index_name='#1/12' object_name=kryverify.o && printf '__.SYMDEF\0\0\0' >"$work/index" ;;
    *) index_name=/ object_name=kryverify.o/ ;;
    esac
    head -c 8 /dev/zero >>"$work/index"
    { echo '!<arch>' && member "$index_name" "$work/index" && member "$object_name" "$object"; } >"$work/unindexed.a"
    rust_tool rust-objcopy "$work/unindexed.a" "$output"
}

case $target in
*-windows-msvc)
    rename_runtime
    ;;
*-apple-* | *-windows-*)
    take_without_runtime
    pack
    ;;
wasm*)
    echo "note: $output keeps Rust's runtime symbols, as for every WebAssembly target" >&2
    cp "$input" "$output"
    ;;
*)
    join_with_runtime
    pack
    ;;
esac
