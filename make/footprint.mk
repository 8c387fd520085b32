# The gauge behind the tables of docs/firmware.md. footprint.py asks for its logs, once for each FEATURES and HOOKS.

GAUGE := $(FIRMWARE)/gauge
GAUGE_INPUTS := firmware-tools $(GAUGE)/gauged.h $(call libraries_of,m4)
OFF_STACK_HOOKS := tests/firmware/hook_stack.s -Wl,--wrap=kry_hook_sha256,--wrap=kry_hook_ed25519,--wrap=kry_hook_p256
# Usage: $(call gauge,SUITE,WORKSPACE BYTES). The cases are the rule's first prerequisite.
gauge = $(call run_on,m4,gauge-$(basename $(@F)),-include $(GAUGE)/gauged.h tests/firmware/gauge.c \
	$(if $(HOOKS),$(OFF_STACK_HOOKS)) $(call suite,$1,$<,$2)) > $@ || { tail -n 2 $@; false; }

.PHONY: footprint test-footprint
test-firmware: test-footprint

# Rewrites the tables.
footprint:
	+python3 tests/firmware/footprint.py write $(MAKE) $(FIRMWARE)/builds

test-footprint:
	+python3 tests/firmware/footprint.py check $(MAKE) $(FIRMWARE)/builds

$(GAUGE)/gauged.h: include/kryverify.h
	@mkdir -p $(@D)
	echo '#include "$(CURDIR)/tests/firmware/gauge.h"' > $@
	sed -n 's/^[a-z].*[ *]\(kry_[a-z0-9_]*\)(.*/#define \1(...) GAUGED(\1, __VA_ARGS__)/p' $< >> $@

$(SMALL_SUITES:%=$(GAUGE)/%.log): $(GAUGE)/%.log: vectors/cases/%.txt $(GAUGE_INPUTS)
	@$(call gauge,$*,$(m4_WORKSPACE))

# The attestation vectors, as a build of one profile must answer them.
$(GAUGE)/savings-alone.log $(GAUGE)/actions-alone.log: $(GAUGE)/%.log: $$(WALLET)/%.txt $(GAUGE_INPUTS)
	@$(call gauge,attestation,$(m4_WORKSPACE))

$(GAUGE)/action-chain.log: $$(WALLET)/action-chain.txt $(GAUGE_INPUTS)
	@$(call gauge,attestation,KRY_ATTESTATION_MIN_WORKSPACE)

$(GAUGE)/chain.log: $(GAUGE)/chain.txt $(GAUGE_INPUTS)
	@$(call gauge,attestation,KRY_ATTESTATION_MIN_WORKSPACE)

$(GAUGE)/chain.txt: vectors/src/bin/chain.rs $(wildcard vectors/src/mint/*.rs)
	@mkdir -p $(@D)
	$(CARGO) run --locked -q -p kryverify-vectors --bin chain > $@
