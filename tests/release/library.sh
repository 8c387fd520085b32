# shellcheck shell=sh disable=SC2154 # run.sh shares its variables with this file.
# The C libraries in `prefix`, for `target`.

check_library() {
    static=$prefix/lib/libkryverify.a
    case $target in *-msvc) static=$prefix/lib/kryverify.lib ;; esac
    "$tests/symbols.sh" "$target" "$static"
    [ -n "$cc" ] || return 0

    case $target in
    # Zig has no library of Microsoft's, so MinGW's stands in. It lacks only this marker of floating point.
    *-msvc)
        echo 'int _fltused;' >"$outside/fltused.c"
        link_c_tests "-I$prefix/include" "$outside/fltused.c" "$static"
        ;;
    *) link_c_tests "$(flags_of kryverify-static)" ;;
    esac
    if needs_shared_library; then fail "$target: pkg-config's kryverify-static gives the shared library"; fi
    run_c_tests static

    case $target in
    *-msvc) return ;;
    *-windows-gnu)
        [ "$(llvm-readobj --coff-exports "$prefix"/bin/*.dll | sed -n 's/^ *Name: //p' | sort)" = "$(make/functions.sh | sort)" ]
        # Unlike MinGW's own linker, Zig takes the static library for -lkryverify.
        link_c_tests "-I$prefix/include" "$prefix/lib/libkryverify.dll.a"
        ;;
    *) link_c_tests "$(flags_of kryverify)" ;;
    esac
    needs_shared_library || fail "$target: the program does not use the shared library"
    # This machine has no loader of musl's.
    case $target in *-musl) passed "$target, shared: the C tests link" ;; *) run_c_tests shared ;; esac
}

flags_of() {
    PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs "$1"
}

# Usage: link_c_tests FLAGS...
link_c_tests() {
    # shellcheck disable=SC2046,SC2048,SC2086 # These are lists of words.
    $cc -std=c99 -O1 -s $(find "$checkout/tests/c" -name '*.c') $* -o "$outside/test-c$exe"
}

needs_shared_library() {
    grep -qF -e "libkryverify.so.$version" -e "libkryverify.$version.dylib" -e "libkryverify-$version.dll" "$outside/test-c$exe"
}

run_c_tests() {
    if [ -n "$runner" ]; then
        WINEPATH=$prefix/bin $runner "$outside/test-c$exe" >/dev/null
        passed "$target, $1: the C tests run"
    else
        passed "$target, $1: the C tests link"
    fi
}
