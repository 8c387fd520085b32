# Fuzzing and mutation testing. They need `cargo install --locked cargo-fuzz cargo-mutants`.

FUZZ_TARGETS := $(basename $(notdir $(wildcard tests/fuzz/src/bin/*)))
FUZZ_SECONDS ?= 600
# These reach code that firmware builds differently, so they run again as `fuzz-small-NAME` under firmware's flags.
SMALL_FUZZ_TARGETS := json attestation signature
FUZZ_RUNS := $(FUZZ_TARGETS:%=fuzz-%) $(SMALL_FUZZ_TARGETS:%=fuzz-small-%)
# Only the C ABI has unsafe code, and the other targets run several times faster with no sanitizer.
sanitizer_for = $(if $(filter c_abi,$1),address,none)
# Usage: $(call run_fuzzer,TARGET,CORPUS,BUILD NAME). RUSTC_BOOTSTRAP lets a stable compiler take the sanitizer's flags.
run_fuzzer = FUZZ_CORPUS=$(BUILD)/fuzz/$2 RUSTC_BOOTSTRAP=1 $(CARGO) fuzz run --fuzz-dir tests/fuzz --release \
	--codegen-units 16 --sanitizer $(call sanitizer_for,$1) --target-dir $(CARGO_TARGET_DIR)/fuzz-$3 \
	$1 $(BUILD)/fuzz/$2 -- -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=$(BUILD)/fuzz/$2-

.PHONY: fuzz $(FUZZ_RUNS) test-fuzz-seeds mutants mutants-arithmetic
fuzz: $(FUZZ_RUNS)

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%:
	@mkdir -p $(BUILD)/fuzz/$*
	$(call run_fuzzer,$*,$*,$(call sanitizer_for,$*))

$(SMALL_FUZZ_TARGETS:%=fuzz-small-%): fuzz-small-%:
	@mkdir -p $(BUILD)/fuzz/small-$*
	RUSTFLAGS='$(RUSTFLAGS) $(RUSTFLAGS_small)' $(call run_fuzzer,$*,small-$*,small)

# Runs each target once on each of its seeds, which takes a C++ compiler but not cargo-fuzz. A target writes its
# seeds when it starts, so a first run on an empty input makes them.
SEEDS := $(BUILD)/fuzz-seeds
test-fuzz-seeds:
	$(CARGO) build --locked --manifest-path tests/fuzz/Cargo.toml --profile replay --target-dir $(CARGO_TARGET_DIR)/fuzz-seeds
	@rm -rf $(SEEDS) && mkdir -p $(FUZZ_TARGETS:%=$(SEEDS)/%) && touch $(SEEDS)/empty
	@for name in $(FUZZ_TARGETS); do \
		replay="$(CARGO_TARGET_DIR)/fuzz-seeds/replay/$$name -artifact_prefix=$(SEEDS)/$$name-"; \
		{ FUZZ_CORPUS=$(SEEDS)/$$name $$replay $(SEEDS)/empty && $$replay $(SEEDS)/$$name/*; } 2> $(SEEDS)/$$name.log \
			|| { tail -n 30 $(SEEDS)/$$name.log; exit 1; }; \
		echo "$$name: $$(grep -c '^Executed .*/seed-' $(SEEDS)/$$name.log) seeds passed"; \
	done

# The rules, by the test that notices most of their mutants soonest.
MUTATED_attestation := attestation/**
MUTATED_json := json/{field,plain,scan,string}.rs json/canonical/** json/number/{print,read,round}.rs
MUTATED_registry := registry/**
MUTATED_authorship := authorship/**
MUTATED_signed_cases := {merkle,nep413,pdr,receipt}/**
MUTATED_signatures := signature/{ed25519/{mod,equation,strict},es256/{mod,fiat},verifier}.rs
MUTATED_packet := packet/**
AREAS ?= attestation authorship registry json signed_cases signatures packet
# Usage: $(call mutate,AREAS). It edits core/src in place, and skips the mutants that an earlier pass caught.
mutate = $(CARGO) mutants --package kryverify --in-place --iterate --baseline skip --timeout 300 --output $(BUILD) \
	--exclude json_report.rs $(foreach area,$1,$(MUTATED_$(area):%=--file 'core/src/%'))

# What an area's own test misses then faces them all, optimised.
mutants: test-rust
	rm -rf $(BUILD)/mutants.out && mkdir -p $(BUILD)
	$(foreach area,$(AREAS),$(call mutate,$(area)) --cargo-arg=--test=$(area);) $(call mutate,$(AREAS)) --profile dev

# Every kind of mutant in our own point arithmetic and batches, against the exhaustive tests on toy curves alone.
# RUSTC_BOOTSTRAP lets the tests stop at their first failure. One kind changes no result and is left out: those that
# move the size at which a batch shares inversions.
mutants-arithmetic:
	@mkdir -p $(BUILD)/arithmetic
	RUSTC_BOOTSTRAP=1 $(CARGO) mutants --no-config --package kryverify --in-place --timeout 60 --output $(BUILD)/arithmetic \
		--file 'core/src/signature/{arithmetic,prepared}/*.rs' --exclude toy.rs --exclude tests.rs $(MUTANTS_FLAGS) \
		--exclude-re 'replace < with .* in release_verified' \
		--no-default-features --features ed25519,es256 --cargo-arg=--lib \
		-- -- signature:: -Zunstable-options --fail-fast --test-threads 1
