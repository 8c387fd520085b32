# `make` builds the command and the C library. `make test` needs only Rust and a C compiler.

CARGO ?= cargo
CARGO_TARGET_DIR ?= target
BUILD := build

.PHONY: all cli test test-rust generate lint lint-rust clean FORCE
.DELETE_ON_ERROR:

all: cli library

cli:
	$(CARGO) build --locked --release -p kryverify-cli

test: test-rust test-c

test-rust:
	$(CARGO) test --locked --workspace

# Rewrites the committed files that a program writes.
generate:
	$(CARGO) run --locked -q -p kryverify-header
	$(CARGO) run --locked -q -p kryverify-vectors

lint: lint-rust

lint-rust:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --locked --workspace --all-targets -- -D warnings
	RUSTDOCFLAGS='-D warnings' $(CARGO) doc --locked --workspace --no-deps

clean:
	$(CARGO) clean
	rm -rf $(BUILD)

include $(sort $(wildcard make/*.mk))
