#!/bin/sh
# Usage: seal.sh TARGET IN.a OUT.a
#
# Rust's static library also defines memcpy, sqrt and its own runtime, which would replace the program's or clash
# with another Rust library's. This links it into one object in which only kry_* is global.
# CROSS is the prefix of the target's binutils, such as arm-none-eabi-.
set -eu
target=$1 object="${3%.a}.o"
shift

if rustc --print cfg --target "$target" | grep -Eq 'target_vendor="apple"|target_family="(wasm|windows)"'; then
    echo "note: $target is not an ELF target, so $2 keeps Rust's runtime symbols" >&2
    exec cp "$1" "$2"
fi

case $target in
"$(rustc --print host-tuple)") usual= ;;
thumb*-none-* | arm*-none-*) usual=arm-none-eabi- ;;
riscv*-none-*) usual=riscv64-unknown-elf- ;;
arm*-linux-* | thumb*-linux-*) usual="arm-linux-${target##*-}-" ;;
riscv64*-linux-*) usual="riscv64-linux-${target##*-}-" ;;
*) usual="${target%%-*}-linux-${target##*-}-" ;;
esac
case $target in
riscv32*) emulation=-melf32lriscv ;;
esac
cross=${CROSS-$usual}
if ! command -v "${cross}ld" >/dev/null; then
    echo "error: ${cross}ld is missing. Install binutils for $target, or give their prefix as CROSS=..." >&2
    exit 1
fi

roots=$("${cross}readelf" -sW "$1" | awk '$5 == "GLOBAL" && $7 != "UND" && $NF ~ /^kry_/ { print "-u", $NF }')
# Without --unique, sections of one name are joined, and a program that needs one of them would get them all.
# shellcheck disable=SC2086 # Both are lists of words.
"${cross}ld" ${emulation:-} -r --unique --gc-sections --force-group-allocation $roots "$1" -o "$object"
"${cross}objcopy" --wildcard --keep-global-symbol='kry_*' --redefine-sym rust_eh_personality=abort \
    --remove-section .llvmbc --remove-section .llvmcmd --strip-debug "$object"
rm -f "$2"
"${cross}ar" rcsD "$2" "$object"
rm "$object"
