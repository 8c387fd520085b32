#!/bin/sh
# Usage: run-go.sh COMMAND..., such as `run-go.sh go test ./...` or `run-go.sh gofmt -l .`
#
# Runs the command with Go on PATH and cgo on.
set -eu
# shellcheck source=make/tools.sh
. "$(dirname "$0")/tools.sh"

find_go || missing "Go 1.24 or later"
[ "$1" != staticcheck ] || find_staticcheck || missing staticcheck
CGO_ENABLED=1 GOTOOLCHAIN=local exec "$@"
