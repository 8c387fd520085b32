# Each language's usual linter, on all its code.

features_of = $(shell sed -n '/^\[features\]/,/^\[dependencies\]/s/^\([a-z0-9_-]*\) = .*/\1/p' $1/Cargo.toml)
sources = $(wildcard $(shell git ls-files --cached --others --exclude-standard $1))
# Crates that are a workspace of their own.
OUTSIDE_CRATES = $(shell grep -l '^\[workspace\]' $(call sources,'*/Cargo.toml'))
COMMA := ,
DENY := -- -D warnings
LINTS := $(addprefix lint-,rust features imports dependencies shell c python javascript workflows $(BINDINGS))

.PHONY: lint $(LINTS)
lint: $(LINTS)

lint-rust:
	$(CARGO) fmt --all --check
	rustfmt --edition 2024 --check tests/consumers/neighbour.rs
	$(CARGO) clippy --locked --workspace --all-targets $(DENY)
	$(CARGO) clippy --locked --release -p kryverify-ffi $(DENY) --cfg kry_standalone
	make/cargo-for.sh thumbv6m-none-eabi clippy --locked --release -p kryverify-ffi $(DENY) --cfg kry_standalone
	RUSTDOCFLAGS='-D warnings' $(CARGO) doc --locked --workspace --all-features --no-deps
	for manifest in $(OUTSIDE_CRATES); do \
		$(CARGO) fmt --manifest-path $$manifest --check && \
		$(CARGO) clippy --manifest-path $$manifest --target-dir $(CARGO_TARGET_DIR) $(DENY) || exit; \
	done

# No feature, each alone, and each format with the host layer. `alloc` must need no operating system.
lint-features:
	for features in '' $(call features_of,core) $(addprefix std$(COMMA),$(call features_of,ffi)) alloc,default; do \
		$(CARGO) clippy --locked -p kryverify --no-default-features --features "$$features" $(DENY) || exit; \
	done
	for features in '' $(call features_of,ffi); do \
		$(CARGO) clippy --locked -p kryverify-ffi --no-default-features --features "$$features" $(DENY) || exit; \
	done
	CRATES=core,alloc make/cargo-for.sh thumbv7em-none-eabihf clippy --locked -p kryverify --features alloc $(DENY)

lint-imports:
	@make/need.sh python3
	python3 -B tests/imports/test_cycles.py --quiet
	python3 -B tests/imports/cycles.py core/src/lib.rs vectors/src/lib.rs

lint-dependencies:
	@make/need.sh cargo-deny
	cargo-deny --locked --workspace check --deny warnings licenses sources

lint-shell:
	@make/need.sh shellcheck
	shellcheck --external-sources .ci/run $(call sources,'*.sh')

lint-c:
	@make/need.sh cppcheck
	cppcheck --quiet --error-exitcode=1 --enable=warning,style,performance,portability --inline-suppr \
		-Iinclude $(call sources,'*.c' '*.cpp')

lint-python: $(VENV)
	$(VENV)/bin/ruff check --no-cache $(call sources,'*.py')
	$(VENV)/bin/ruff format --no-cache --check $(call sources,'*.py')
	$(VENV)/bin/mypy --strict --cache-dir $(BUILD)/mypy $(call sources,'*.py')

lint-workflows:
	@make/need.sh actionlint shellcheck
	actionlint

lint-javascript:
	@make/need.sh npx
	npx --yes oxlint@1.100.0 --deny-warnings $(call sources,'*.mjs')
