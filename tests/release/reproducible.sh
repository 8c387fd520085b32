#!/bin/sh
# Usage: reproducible.sh OUTPUT VARIABLE=VALUE...
#
# Makes a release here, and another of the last commit in another folder, and compares the two.
set -eu
output=$1
shift
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

make release RELEASE="$output" "$@"
git clone --quiet . "$outside/elsewhere"
(umask 077 && TZ=Asia/Tokyo make -C "$outside/elsewhere" release "$@")
diff "$output/SHA256SUMS" "$outside/elsewhere/build/release/SHA256SUMS"
echo "test two releases are the same ... ok"
