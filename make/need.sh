#!/bin/sh
# Usage: need.sh COMMAND...
#
# Fails, with the install hint, unless each command is on PATH.
for command; do
    if ! command -v "$command" >/dev/null; then
        echo "error: $command is missing. Install it, or on Debian run: make toolchains" >&2
        exit 1
    fi
done
