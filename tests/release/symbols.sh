#!/bin/sh
# Usage: symbols.sh TARGET ARCHIVE
#
# Checks that an archive defines only the header's functions, and needs only what every program on that target has.
set -eu
libc='abort|bcmp|memcmp|memcpy|memmove|memset|strlen'
# Arithmetic on 128 bits, which GCC and Clang link by themselves.
runtime='__(u?(div|mod)ti3|fix(uns)?dfti|float(un)?tidf)'

case $1 in
*-none-*) needs='' lacks='kry_(verify_)?signed_.*|kry_(notary|issuer)_(cache|keys)_.*|kry_verify_.*_cached' ;;
*-android) needs="$libc|getauxval|__system_property_get" ;;
*-linux-*) needs="$libc|getauxval" ;;
*-apple-*) needs="$libc|$runtime|bzero|__bzero|memset_pattern16|sysctlbyname" ;;
*-windows-gnu) needs="$libc|$runtime|___chkstk_ms" ;;
*-windows-msvc) needs="$libc|__chkstk|_fltused" ;;
*) needs=$libc ;;
esac
NM=llvm-nm exec tests/abi/symbols.sh "$2" "$needs" "${lacks:-}"
