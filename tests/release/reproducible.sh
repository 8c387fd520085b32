#!/bin/sh
# Usage: reproducible.sh VARIABLE=VALUE...
#
# Makes a release here, and another of the last commit in another folder, and compares the two.
set -eu
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

make release "$@"
git clone --quiet . "$outside/elsewhere"
(umask 077 && TZ=Asia/Tokyo make -C "$outside/elsewhere" release "$@")
diff build/release/SHA256SUMS "$outside/elsewhere/build/release/SHA256SUMS"
echo "test two releases are the same ... ok"
