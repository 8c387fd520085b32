# Bare-metal programs, run under QEMU: the wallet example and vectors/cases. With HOOKS, tests/hooks defines them.

BOARDS := m4 m33 m0 rv32
FIRMWARE := $(BUILD)/firmware
BOARD_DIR := examples/firmware/board
# The files of vectors/cases that the C tests read.
SUITES := $(shell sed -n 's/^case_check check_\(.*\);/\1/p' tests/c/suites.h)
# A packet is a folder of files, and too large for a small board.
SMALL_SUITES := $(filter-out packet,$(SUITES))

# Signed attestations take more stack than a board has, and key caches more memory. So bare metal has neither.
HOSTS_ONLY := kry_(verify_)?signed_.*|kry_(notary|issuer)_(cache|keys)_.*|kry_verify_.*_cached

m4_TARGET := thumbv7em-none-eabihf
m4_CC := arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard
m4_START := cortex-m.s -Wa,--defsym,HAS_FPU=1
m4_QEMU := qemu-system-arm -M mps2-an386
m4_WORKSPACE := 3145728

m33_TARGET := thumbv8m.main-none-eabihf
m33_CC := arm-none-eabi-gcc -mcpu=cortex-m33 -mfloat-abi=hard
m33_START := $(m4_START)
m33_QEMU := qemu-system-arm -M mps2-an505
m33_WORKSPACE := $(m4_WORKSPACE)

m0_TARGET := thumbv6m-none-eabi
m0_CC := arm-none-eabi-gcc -mcpu=cortex-m0
m0_START := cortex-m.s
m0_QEMU := qemu-system-arm -M microbit
m0_WORKSPACE := 7000
# Its flash cannot hold all attestations at once, so they run in two halves.
m0_HALVES := $(FIRMWARE)/even/attestation.txt $(FIRMWARE)/odd/attestation.txt
m0_CASES := $(patsubst %,vectors/cases/%.txt,$(filter-out attestation,$(SMALL_SUITES))) $(m0_HALVES)

rv32_TARGET := riscv32imac-unknown-none-elf
rv32_CC := riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32
rv32_START := riscv.s
rv32_QEMU := qemu-system-riscv32 -M virt -bios none
rv32_WORKSPACE := 3145728

archive_of = $(BUILD)/$($1_TARGET)/libkryverify.a
hooks_of = $(if $(HOOKS),$(CARGO_TARGET_DIR)/$($1_TARGET)/small/libkryverify_test_hooks.a)
libraries_of = $(call archive_of,$1) $(call hooks_of,$1)
# Usage: $(call run_on,BOARD,NAME,SOURCES AND FLAGS). It links an image and runs it.
run_on = mkdir -p $(FIRMWARE)/$1 && \
	$($1_CC) -std=c99 -Os -g $(C_WARNINGS) -ffreestanding -ffunction-sections -nostdlib -Iinclude \
		-Wl,--gc-sections,-z,noexecstack -T $(BOARD_DIR)/$1.ld -T $(BOARD_DIR)/sections.ld \
		$(BOARD_DIR)/$($1_START) $(BOARD_DIR)/board.c $3 $(call libraries_of,$1) -lgcc -o $(FIRMWARE)/$1/$2.elf && \
	timeout 600 $($1_QEMU) -display none -monitor none -serial none -nic none -icount shift=0 \
		-chardev stdio,id=console -semihosting-config enable=on,chardev=console -kernel $(FIRMWARE)/$1/$2.elf </dev/null
# Usage: $(call suite,NAME,CASE FILE,WORKSPACE BYTES)
suite = tests/firmware/vectors.c tests/c/cases.c $(filter-out %/authorship.c,$(wildcard tests/c/suites/*.c)) \
	-DSUITE=check_$1 -DCASES=\"$2\" -DWORKSPACE_BYTES=$3

.PHONY: test-firmware test-not-outlined firmware-tools test-small test-wasm $(BOARDS:%=wallet-%) $(BOARDS:%=vectors-%)
test-firmware: $(BOARDS:%=wallet-%) $(BOARDS:%=vectors-%) test-not-outlined test-small test-wasm

firmware-tools:
	@make/need.sh $(foreach board,$(BOARDS),$(firstword $($(board)_CC)) $(firstword $($(board)_QEMU)))

$(CARGO_TARGET_DIR)/%/small/libkryverify_test_hooks.a: FORCE
	RUSTFLAGS='$(strip $(RUSTFLAGS) $(call rustflags_for,$*))' \
		make/cargo-for.sh $* rustc --profile small --locked -p kryverify-test-hooks --crate-type staticlib $(STANDALONE)

.SECONDEXPANSION:
$(BOARDS:%=wallet-%): wallet-%: firmware-tools $$(call libraries_of,$$*)
	@$(call run_on,$*,wallet,$(wildcard examples/firmware/*.c))

$(BOARDS:%=vectors-%): vectors-%: firmware-tools $$(call libraries_of,$$*)
	tests/abi/symbols.sh $(call archive_of,$*) '$(if $(HOOKS),kry_hook_.*)' '$(HOSTS_ONLY)'
	@for cases in $(or $($*_CASES),$(SUITES:%=vectors/cases/%.txt)); do name=$$(basename $$cases .txt); \
		$(call run_on,$*,$$name,$(call suite,$$name,$$cases,$($*_WORKSPACE))) || exit; \
	done

vectors-m0: $(m0_HALVES)

$(m0_HALVES): vectors/cases/attestation.txt
	@rm -rf $(@D) && mkdir -p $(@D)
	@csplit --quiet --elide-empty-files --digits 4 --prefix $(@D)/case- $< '/^case [0-9]/' '{*}'
	cat $(@D)/case-*[$(if $(findstring /even/,$@),02468,13579)] > $@

# See `rustflags_for`. The cases would notice that fault only by luck.
test-not-outlined: $(call archive_of,rv32)
	! grep -q OUTLINED_FUNCTION $<

# Firmware takes some paths of its own. On this machine, they can face all of the Rust tests.
test-small:
	RUSTFLAGS='$(RUSTFLAGS_small)' $(CARGO) test --locked --target-dir $(CARGO_TARGET_DIR)/small-paths -p kryverify -p kryverify-tests

test-wasm: $(BUILD)/kryverify.wasm
	@make/need.sh node
	node examples/wasm/attestation.mjs $< $(RECORDS)/savings.json
	node examples/wasm/attestation.mjs $< $(RECORDS)/savings.anchor.json | grep '^INVALID'
