#!/bin/sh
# Usage: native.sh RELEASE TARGET
#
# Tries a release on a machine of that very target, with its own tools: the command, CMake, and Swift if it is there.
set -eu
checkout=$PWD release=$(cd "$1" && pwd) target=$2
records=$checkout/examples/records
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside"

case $target in
*-windows-*) unzip -q "$release"/kryverify-*-"$target".zip ;;
*) tar -xzf "$release"/kryverify-*-"$target".tar.gz ;;
esac
mv kryverify-* prefix
prefix/bin/kryverify packet "$records/packet" | grep '^VERDICT: VALID'

cmake -S "$checkout/tests/consumers/cmake" -B cmake -DCMAKE_PREFIX_PATH="$outside/prefix" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$outside/programs"
cmake --build cmake --config Release --target with-static
programs/with-static <"$records/savings.json"

case $target in *-windows-*) exit ;; esac
command -v swift >/dev/null || exit 0
cp -R "$release/swift" libkryverify
cp -R "$checkout/examples/swift" app
cp -R "$records" records
# The XCFramework is not yet where the manifest says.
cp "$release/KryVerify.xcframework.zip" libkryverify
sed 's|url: .*")|path: "KryVerify.xcframework.zip")|' "$release/swift/Package.swift" >libkryverify/Package.swift
sed 's|path: "../.."|path: "../libkryverify"|' "$checkout/examples/swift/Package.swift" >app/Package.swift
PKG_CONFIG_PATH=$outside/prefix/lib/pkgconfig swift run --package-path app verify records >said
[ "$(grep -c '^VALID' said)" = 3 ]
echo "test Swift package of the release ... ok"
