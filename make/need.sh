#!/bin/sh
# Usage: need.sh COMMAND...
#
# Fails, with the install hint, unless each command is on PATH.
set -eu
# shellcheck source=make/tools.sh
. "$(dirname "$0")/tools.sh"

for command; do
    have "$command" || missing "$command"
done
