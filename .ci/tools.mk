# provision.sh copies this into $(TOOLS), to tell `make` what it installed there.

export PATH := $(TOOLS)/bin:$(PATH)

# Cargo has no other way to build `core` from a source that lies outside rustc's own folder.
RUST_SOURCE := $(wildcard $(TOOLS)/rust-src-$(word 2,$(shell rustc --version 2>/dev/null))/lib/rustlib/src/rust/library)
ifdef RUST_SOURCE
export __CARGO_TESTS_ONLY_SRC_ROOT := $(RUST_SOURCE)
endif

ifneq ($(wildcard $(TOOLS)/rust-$(MINIMUM_RUST)),)
WITH_MINIMUM_RUST := PATH="$(TOOLS)/rust-$(MINIMUM_RUST)/bin:$$PATH"
endif
