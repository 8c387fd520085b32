#!/bin/sh
# Zig as rustc's linker for $ZIG_TARGET.

for argument; do
    shift
    case $argument in
    # Zig brings MinGW's runtime by itself, under other names.
    -nolibc | --unwindlib=none | -lmsvcrt | -lmingw32 | -lmingwex) ;;
    # Rust asks for this on every Apple system. Nothing here calls it, and Zig has no stub for it.
    -liconv) ;;
    *) set -- "$@" "$argument" ;;
    esac
done
exec zig cc -target "$ZIG_TARGET" "$@"
