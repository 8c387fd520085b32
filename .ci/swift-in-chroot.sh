#!/bin/sh
# provision.sh installs this as bin/swift, beside the Debian tree that holds the real one. There the current folder
# and the temporary folders appear at their own paths.
set -eu
tree=$(dirname "$0")/../swift

if [ "${1:-}" != --unshared ]; then
    [ "$(id -u)" = 0 ] && exec unshare --mount "$0" --unshared "$@"
    exec unshare --mount --map-root-user "$0" --unshared "$@"
fi

shift
here=$(pwd -P)
for folder in /proc /dev /tmp "${TMPDIR:-/tmp}" "$here"; do
    mkdir -p "$tree$folder"
    mount --rbind "$folder" "$tree$folder"
done
PATH=/usr/bin:/bin HOME=/root exec unshare --root "$tree" --wd "$here" swift "$@"
