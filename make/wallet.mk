# Attestations as a hardware wallet meets them: a long chain with promotions in 5 KiB, and builds of one profile.

WALLET := $(FIRMWARE)/inputs
LONG_CHAIN := $(addprefix $(WALLET)/,promoted.json changed.json anchor.json)
# Usage: $(call long_chain,BOARD,FLAGS)
long_chain = $(call run_on,$1,long-chain,tests/wallet/long_chain.c -DINPUTS=\"$(WALLET)\" $2) \
	> $(FIRMWARE)/$1/long-chain.log || { cat $(FIRMWARE)/$1/long-chain.log; false; }

.PHONY: test-long-chain
test-firmware: test-long-chain

# The micro:bit, in two passes, must give the figures that one call gives on a board with memory to spare.
test-long-chain: firmware-tools $(LONG_CHAIN) $(call archive_of,m0) $(call archive_of,m4)
	@mkdir -p $(FIRMWARE)/m0 $(FIRMWARE)/m4
	@$(call long_chain,m4,-DONE_CALL)
	@$(call long_chain,m0)
	cmp $(FIRMWARE)/m4/long-chain.log $(FIRMWARE)/m0/long-chain.log

$(WALLET)/%: vectors/src/bin/wallet.rs vectors/src/suites/attestation.rs $(wildcard vectors/src/mint/*.rs)
	@mkdir -p $(@D)
	$(CARGO) run --locked -q -p kryverify-vectors --bin wallet $* > $@
