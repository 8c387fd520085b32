# Builds with all three hooks: over Mbed TLS and libsodium on this machine, from Rust, and on the emulated Cortex-M4.

ALL_HOOKS := sha256 ed25519 p256
HOOKED := $(BUILD)/hooked
HOOKED_LIB = $(HOOKED)/$(HOST)/libkryverify.a
# Usage: $(call link_hooked,PROGRAM,SOURCES,ADAPTERS). CFLAGS and LDFLAGS can name another Mbed TLS than the system's.
link_hooked = $(CC) -std=c99 -O1 -g $(C_WARNINGS) $(CFLAGS) -Iinclude $2 $(3:%=examples/firmware/hooks/%.c) $(HOOKED_LIB) \
	$(LDFLAGS) -lmbedcrypto -lsodium -o $(HOOKED)/$1

.PHONY: test-hooks test-hooks-adapters test-hooks-rust test-hooks-m4
test-firmware: test-hooks
test-hooks: test-hooks-adapters test-hooks-rust test-hooks-m4

test-hooks-adapters:
	$(MAKE) archive TARGET=$(HOST) OPTIMIZE=size HOOKS='$(ALL_HOOKS)' BUILD=$(HOOKED)
	$(call link_hooked,test-c,$(C_TEST_SOURCES),mbedtls_sha256 sodium_ed25519 psa_p256)
	$(HOOKED)/test-c
	@# Mbed TLS has no EdDSA, and the self-test must notice.
	$(call link_hooked,no-eddsa,tests/hooks/self_test.c,mbedtls_sha256 psa_ed25519 psa_p256)
	$(HOOKED)/no-eddsa | grep -x 'self_test_failed ed25519'
	$(call link_hooked,missing,tests/hooks/self_test.c,mbedtls_sha256 sodium_ed25519) 2>&1 | grep -m 1 'undefined.*kry_hook_p256'

test-hooks-rust:
	$(CARGO) clippy --locked -p kryverify-test-hooks --features hooked --all-targets -- -D warnings
	$(CARGO) test --locked -p kryverify-test-hooks --features hooked --test from_rust

test-hooks-m4:
	$(MAKE) vectors-m4 HOOKS='$(ALL_HOOKS)' BUILD=$(HOOKED)
