#!/bin/sh
# Usage: swift.sh PACKED_TREE.tar.gz
#
# Builds the Swift example outside the checkout, against the installed library and a tagged clone of the last commit.
# SwiftPM refuses a tagged dependency that has unsafe flags.
set -eu
checkout=$PWD
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

mkdir "$outside/prefix"
tar -xzf "$1" -C "$outside/prefix" --strip-components=1
cd "$outside"
git clone --quiet --no-tags "$checkout" libkryverify
git -C libkryverify tag 0.0.1
cp -R libkryverify/examples/swift app
cp -R libkryverify/examples/records records
sed "s|name: \"libkryverify\", path: \"../..\"|url: \"file://$outside/libkryverify\", exact: \"0.0.1\"|" \
    libkryverify/examples/swift/Package.swift >app/Package.swift

PKG_CONFIG_PATH=$outside/prefix/lib/pkgconfig swift build --package-path app -Xswiftc -warnings-as-errors
# The program holds the library, and needs nothing installed.
rm -r prefix
swift run --skip-build --package-path app verify records >said
[ "$(grep -c '^VALID' said)" = 3 ]

sed 's/cache_hit/cache_hat/' libkryverify/examples/records/savings.json >records/savings.json
if swift run --skip-build --package-path app verify records >said; then
    echo "the Swift example accepted a changed record" >&2 && exit 1
fi
grep -q '^INVALID' said
echo "test Swift package ... ok"
