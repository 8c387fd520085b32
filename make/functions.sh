#!/bin/sh
# Prints the names of the library's functions, from its header.
exec sed -n 's/^[a-z].*[ *]\(kry_[a-z0-9_]*\)(.*/\1/p' "$(dirname "$0")/../include/kryverify.h"
