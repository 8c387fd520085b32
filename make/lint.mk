# Each language's usual linter, on all its code.

CORE_FEATURES = $(shell sed -n '/^\[features\]/,/^\[dependencies\]/s/^\([a-z0-9]*\) = .*/\1/p' core/Cargo.toml)
FFI_FEATURES = $(shell sed -n '/^\[features\]/,/^\[dependencies\]/s/^\([a-z0-9]*\) = .*/\1/p' ffi/Cargo.toml)
sources = $(wildcard $(shell git ls-files --cached --others --exclude-standard $1))
# Crates that are a workspace of their own.
OUTSIDE_CRATES = $(shell grep -l '^\[workspace\]' $(call sources,'*/Cargo.toml'))
DENY := -- -D warnings

.PHONY: lint lint-imports lint-rust lint-features lint-shell lint-c lint-python lint-javascript
lint: lint-rust lint-features lint-shell lint-c lint-python lint-javascript $(BINDINGS:%=lint-%)

lint-rust:
	$(CARGO) fmt --all --check
	rustfmt --edition 2024 --check tests/consumers/neighbour.rs
	$(CARGO) clippy --locked --workspace --all-targets $(DENY)
	$(CARGO) clippy --locked --release -p kryverify-ffi $(DENY) --cfg kry_standalone
	make/cargo-for.sh thumbv6m-none-eabi clippy --locked --release -p kryverify-ffi $(DENY) --cfg kry_standalone
	RUSTDOCFLAGS='-D warnings' $(CARGO) doc --locked --workspace --no-deps
	for manifest in $(OUTSIDE_CRATES); do \
		$(CARGO) fmt --manifest-path $$manifest --check && \
		$(CARGO) clippy --manifest-path $$manifest --target-dir $(CARGO_TARGET_DIR) $(DENY) || exit; \
	done

# Each feature alone, and none.
lint-features:
	for features in '' $(CORE_FEATURES); do \
		$(CARGO) clippy --locked -p kryverify --no-default-features --features "$$features" $(DENY) || exit; \
	done
	for features in '' $(FFI_FEATURES); do \
		$(CARGO) clippy --locked -p kryverify-ffi --no-default-features --features "$$features" $(DENY) || exit; \
	done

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

lint-javascript:
	@make/need.sh npx
	npx --yes oxlint@1.100.0 --deny-warnings $(call sources,'*.mjs')

lint-imports:
	@make/need.sh python3
	python3 -B tests/imports/test_cycles.py --quiet
	python3 -B tests/imports/cycles.py core/src/lib.rs vectors/src/lib.rs
