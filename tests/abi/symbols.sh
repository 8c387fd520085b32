#!/bin/sh
# Usage: symbols.sh LIBRARY NEEDS [LACKS]
#
# Checks that a static or shared library defines exactly the header's functions, but for those that match the pattern
# LACKS, and that whatever else it needs matches NEEDS. For a library that is not ELF, set NM=llvm-nm.
set -eu
library=$1 needs=$2 lacks=${3:-}

case $library in
*.so*) table=--dynamic ;;
*) table=--extern-only ;;
esac
listing=$("${NM:-nm}" --portability "$table" "$library")
# For MSVC, the archive also holds Rust's runtime under a prefix of ours, and constants that are named by their values.
listing=$(echo "$listing" | grep -Ev '^(kry_runtime_|__[a-z]*@)')
# Usage: symbols TYPES. Apple's names start with one more underscore than they have in C.
symbols() {
    echo "$listing" | awk -v types="^[$1]\$" '$2 ~ types { sub(/@.*/, "", $1); print $1 }' |
        if echo "$listing" | grep -q '^_kry_version '; then sed 's/^_//'; else cat; fi | sort -u
}

declared=$(make/functions.sh | grep -Evx "$lacks" | sort -u)
defined=$(symbols ^Uvw) needed=$(symbols U)

unmatched=$(printf '%s\n' "$declared" "$defined" | sort | uniq -u)
[ -z "$unmatched" ] || { echo "$library and the header disagree on: $unmatched" >&2 && exit 1; }
unexpected=$(echo "$needed" | grep -Evx "$needs" || true)
[ -z "$unexpected" ] || { echo "$library needs: $unexpected" >&2 && exit 1; }
echo "test symbols of $library ... ok"
