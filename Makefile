# `make` builds the command and the C library. `make test` needs only Rust and a C compiler.

CARGO ?= cargo
CARGO_TARGET_DIR ?= target
BUILD := build
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
MINIMUM_RUST := $(shell sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
WITH_MINIMUM_RUST := RUSTUP_TOOLCHAIN=$(MINIMUM_RUST)
HOST = $(shell rustc --print host-tuple)
CLI := $(CARGO_TARGET_DIR)/release/kryverify
STATIC_LIB := $(BUILD)/lib/libkryverify.a
HEADERS := $(wildcard include/*.h)
VENV := $(BUILD)/venv
C_WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
RECORDS := examples/records
SEED ?= 1
BINDINGS := go swift
export CARGO

# Cargo knows what is out of date. But root seldom has cargo, so `sudo make install` takes what `make` built.
ASK_CARGO := $(if $(and $(SUDO_USER),$(filter install,$(MAKECMDGOALS))),,FORCE)

.PHONY: all cli test test-rust test-minimum-rust require-corpus generate clean FORCE
.DELETE_ON_ERROR:

all: cli library

cli: $(CLI)

$(CLI): $(ASK_CARGO)
	$(CARGO) build --locked --release -p kryverify-cli

test: test-rust test-c

test-rust:
	$(CARGO) test --locked --workspace

test-minimum-rust:
	$(WITH_MINIMUM_RUST) rustc --version | grep '^rustc $(MINIMUM_RUST)[. ]'
	$(WITH_MINIMUM_RUST) $(MAKE) test CARGO_TARGET_DIR=$(CARGO_TARGET_DIR)/minimum-rust BUILD=$(BUILD)/minimum-rust

# Without the outside corpus, its tests only print a note.
require-corpus:
	@test -d ../shared/corpus || { echo 'error: the outside corpus is missing from ../shared/corpus' >&2; false; }

# Rewrites the committed files that a program writes.
generate:
	$(CARGO) run --locked -q -p kryverify-header
	$(CARGO) run --locked -q -p kryverify-vectors
	KRYVERIFY_WRITE_REPORTS=1 $(CARGO) test --locked -q --workspace --test command no_report_is_stale
	for crate in bench/peers tests/fuzz; do $(CARGO) update -q --workspace --manifest-path $$crate/Cargo.toml || exit; done

clean:
	$(CARGO) clean
	rm -rf $(BUILD) ffi/go/libkryverify.*

# The others use the names that library.mk gives.
include make/library.mk $(filter-out make/library.mk,$(sort $(wildcard make/*.mk)))
