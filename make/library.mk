# The C library for this machine.

STATIC_LIB := $(BUILD)/lib/libkryverify.a
RUST_ARCHIVE := $(CARGO_TARGET_DIR)/release/libkryverify_ffi.a

.PHONY: library
library: $(STATIC_LIB)

# Cargo knows what is out of date.
$(RUST_ARCHIVE): FORCE
	$(CARGO) rustc --locked --release -p kryverify-ffi --crate-type staticlib -- --cfg kry_standalone

$(STATIC_LIB): $(RUST_ARCHIVE) make/seal.sh
	@mkdir -p $(@D)
	make/seal.sh $< $@
