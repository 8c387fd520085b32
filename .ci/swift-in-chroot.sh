#!/bin/sh
# Usage: run-swift.sh COMMAND..., such as `run-swift.sh swift test` or `run-swift.sh swiftc main.swift`
#
# Runs the command with the Swift on PATH, or else in the chroot that `make toolchains` made. There the checkout,
# the current folder and the temporary folders appear at their own paths.
set -eu
# shellcheck source=make/tools.sh
. "$(dirname "$0")/tools.sh"

if [ "${1:-}" = --unshared ]; then
    shift
    checkout=$(cd "$(dirname "$0")/.." && pwd -P)
    here=$(pwd -P)
    for folder in /proc /dev /tmp "${TMPDIR:-/tmp}" "$checkout" "$here"; do
        mkdir -p "$swift_tree$folder"
        mount --rbind "$folder" "$swift_tree$folder"
    done
    PATH=/usr/bin:/bin HOME=/root exec unshare --root "$swift_tree" --wd "$here" "$@"
fi

swift_is_on_path && exec "$@"
swift_is_in_chroot || missing "Swift 6"
[ "$(id -u)" = 0 ] && exec unshare --mount "$0" --unshared "$@"
exec unshare --mount --map-root-user "$0" --unshared "$@"
