#!/bin/sh
# Usage: symbols.sh LIBRARY NEEDS
#
# Checks that a static or shared library defines exactly the header's functions, and that whatever else it needs
# matches the pattern NEEDS.
set -eu
library=$1 needs=$2

case $library in
*.a) table=--syms ;;
*) table=--dyn-syms ;;
esac
# Usage: symbols CONDITION, in awk.
symbols() {
    readelf --wide "$table" "$library" | awk "\$5 ~ /GLOBAL|WEAK/ && $1 { sub(/@.*/, \"\", \$8); print \$8 }" | sort -u
}

declared=$(sed -n 's/^[a-zA-Z].*[ *]\(kry_[a-z0-9_]*\)(.*/\1/p' include/kryverify.h | sort -u)
# shellcheck disable=SC2016 # These are awk's fields.
defined=$(symbols '$7 != "UND"') needed=$(symbols '$7 == "UND" && $5 == "GLOBAL"')

unmatched=$(printf '%s\n' "$declared" "$defined" | sort | uniq -u)
[ -z "$unmatched" ] || { echo "$library and the header disagree on: $unmatched" >&2 && exit 1; }
unexpected=$(echo "$needed" | grep -Evx "$needs" || true)
[ -z "$unexpected" ] || { echo "$library needs: $unexpected" >&2 && exit 1; }
echo "test symbols of $library ... ok"
