#!/bin/sh
# Usage: seal.sh IN.a OUT.a
#
# Rust's static library also defines memcpy, sqrt and its own runtime, which would replace the program's or clash
# with another Rust library's. This links it into one object in which only kry_* is global.
# CROSS is a binutils prefix such as arm-none-eabi-, and LD_FLAGS goes to the linker.
set -eu
object="${2%.a}.o"
roots=$("${CROSS:-}readelf" -sW "$1" | awk '$5 == "GLOBAL" && $7 != "UND" && $8 ~ /^kry_/ { print "-u", $8 }')
# shellcheck disable=SC2086 # Both are lists of words.
"${CROSS:-}ld" ${LD_FLAGS:-} -r --gc-sections --force-group-allocation $roots "$1" -o "$object"
"${CROSS:-}objcopy" --wildcard --keep-global-symbol='kry_*' --redefine-sym rust_eh_personality=abort \
    --remove-section .llvmbc --remove-section .llvmcmd --strip-debug "$object"
rm -f "$2"
"${CROSS:-}ar" rcsD "$2" "$object"
rm "$object"
