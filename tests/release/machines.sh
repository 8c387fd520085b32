# shellcheck shell=sh disable=SC2034,SC2154 # run.sh shares its variables with this file.
# How this x86-64 Linux machine links and runs programs for each target.

# Usage: use_machine TARGET. It sets `target`; `cc` and `runner`, which are empty where there is none; and `exe`.
use_machine() {
    target=$1 processor=${1%%-*} cc='' runner='' exe=''
    case $target in
    x86_64-unknown-linux-gnu) cc=cc runner=env ;;
    x86_64-unknown-linux-musl) cc="zig cc -target x86_64-linux-musl" runner=env ;;
    aarch64-unknown-linux-*) cc="zig cc -target aarch64-linux-${target##*-}" runner="qemu-aarch64 -L /usr/aarch64-linux-gnu" ;;
    *-apple-darwin) cc="zig cc -target $processor-macos.11.0" ;;
    x86_64-pc-windows-*)
        cc="zig cc -target x86_64-windows-gnu" runner=wine exe=.exe
        start_wine
        ;;
    esac
}

start_wine() {
    [ ! -d "$outside/wine" ] || return 0
    # Without Mono and Gecko, Wine has nothing to download.
    export WINEPREFIX="$outside/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=' LC_ALL=C.UTF-8
    mkdir "$WINEPREFIX"
    wineserver --persistent
    wine wineboot --init >/dev/null 2>&1
    library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -f "$library" ] || $cc -shared -s "$tests/process_prng.c" -ladvapi32 -o "$library"
}

stop_wine() {
    [ ! -d "$outside/wine" ] || wineserver --kill
}
