#!/bin/sh
# Builds examples/go as docs/go.md says, in a module outside the checkout. It needs `make go`, and Go on PATH.
set -eu
checkout=$PWD
records=$checkout/examples/records
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

# Usage: verifies NAME
verifies() {
    go build -o app .
    ./app "$records/savings.anchor.json" <"$records/savings.json" | grep -q '^VALID'
    sed 's/cache_hit/cache_hat/' "$records/savings.json" | ./app | grep -q ' INVALID: '
    if readelf -d app | grep libkryverify; then exit 1; fi
    echo "test $1 ... ok"
}

cp -R ffi/go "$outside/package"
mkdir "$outside/module" "$outside/lib"
cd "$outside/module"
cp "$checkout/examples/go/main.go" .
printf 'module consumer\n\ngo 1.22\n' >go.mod
go mod edit -replace kryverify="$outside/package"
go mod tidy
verifies "Go module"

go mod vendor
rm -r "$outside/package"
verifies "Go module, vendored"

# As where the library is installed: the shared one lies beside the archive, and must not be the one that is linked.
mv vendor/kryverify/libkryverify.a "$outside/lib"
cc -shared -Wl,--whole-archive "$outside/lib/libkryverify.a" -Wl,--no-whole-archive -o "$outside/lib/libkryverify.so"
export CGO_LDFLAGS="-L$outside/lib"
verifies "Go module, with the archive elsewhere"
