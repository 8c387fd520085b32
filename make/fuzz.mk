# Fuzzing and mutation testing. They need `cargo install --locked cargo-fuzz cargo-mutants`.

FUZZ_TARGETS := $(basename $(notdir $(wildcard tests/fuzz/src/bin/*)))
FUZZ_SECONDS ?= 600
# Only the C ABI has unsafe code, and the other targets run several times faster with no sanitizer.
sanitizer_for = $(if $(filter c_abi,$1),address,none)

.PHONY: fuzz $(FUZZ_TARGETS:%=fuzz-%) mutants
fuzz: $(FUZZ_TARGETS:%=fuzz-%)

# RUSTC_BOOTSTRAP lets a stable compiler take the sanitizer's flags.
$(FUZZ_TARGETS:%=fuzz-%): fuzz-%:
	@mkdir -p $(BUILD)/fuzz/$*
	FUZZ_CORPUS=$(BUILD)/fuzz/$* RUSTC_BOOTSTRAP=1 $(CARGO) fuzz run --fuzz-dir tests/fuzz --release --codegen-units 16 \
		--sanitizer $(call sanitizer_for,$*) --target-dir $(CARGO_TARGET_DIR)/fuzz-$(call sanitizer_for,$*) \
		$* $(BUILD)/fuzz/$* -- -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=$(BUILD)/fuzz/$*-

# The rules, by the test that notices most of their mutants soonest.
MUTATED_attestation := attestation/**
MUTATED_json := json/{canonical,members,number,pattern,plain,scan,string}.rs
MUTATED_signed_cases := {member,merkle,nep413}.rs {pdr,receipt}/**
MUTATED_signatures := signature/{batch,ed25519,es256/mod,mod,prepared}.rs
MUTATED_packet := packet/**
AREAS ?= attestation json signed_cases signatures packet
# Usage: $(call mutate,AREAS). It edits core/src in place, and skips the mutants that an earlier pass caught.
mutate = $(CARGO) mutants --package kryverify --in-place --iterate --baseline skip --timeout 300 --output $(BUILD) \
	--exclude json_report.rs $(foreach area,$1,$(MUTATED_$(area):%=--file 'core/src/%'))

# What an area's own test misses then faces them all, optimised.
mutants: test-rust
	rm -rf $(BUILD)/mutants.out && mkdir -p $(BUILD)
	$(foreach area,$(AREAS),$(call mutate,$(area)) --cargo-arg=--test=$(area);) $(call mutate,$(AREAS)) --profile dev
