# The C libraries: static and shared for this machine, and static for any TARGET. With TARGET_CC, shared for that too.

rust_archive_of = $(if $(filter %-msvc,$1),kryverify_ffi.lib,libkryverify_ffi.a)
RUST_ARCHIVE := $(CARGO_TARGET_DIR)/release/libkryverify_ffi.a
# FEATURES="attestation pdr" builds only those formats.
FFI = --locked -p kryverify-ffi $(if $(FEATURES),--no-default-features --features '$(FEATURES)') $(HOOKS:%=--features hook-%)
STANDALONE := -- --cfg kry_standalone

# The name of TARGET, or else of this system. It does not ask rustc, which `sudo make install` may not have.
PLATFORM := $(or $(TARGET),$(shell uname))
# Usage: $(call holds,WORDS,TEXT). It is empty unless the text holds one of the words.
holds = $(strip $(foreach word,$1,$(findstring $(word),$2)))

# Until 1.0 any version may change the ABI, so the soname holds all of it.
ifneq ($(call holds,Darwin -apple-,$(PLATFORM)),)
SHARED_NAME := libkryverify.dylib
SONAME := libkryverify.$(VERSION).dylib
LOADED_AS := @rpath/$(SONAME)
SHARED_FLAGS = -dynamiclib -install_name $(LOADED_AS) -Wl,-dead_strip,-u,_kry_version $<
else ifneq ($(call holds,_NT -windows-,$(PLATFORM)),)
EXE := .exe
IMPORT_LIB := libkryverify.dll.a
SONAME := libkryverify-$(VERSION).dll
# Without a list, a DLL would export some of MinGW's functions too.
EXPORTS := $(BUILD)/kryverify.def
SHARED_FLAGS = -shared -Wl,--out-implib,$(@D)/$(IMPORT_LIB) $(EXPORTS) $<
else
SHARED_NAME := libkryverify.so
SONAME := libkryverify.so.$(VERSION)
LOADED_AS := $(SONAME)
SHARED_FLAGS = -shared -Wl,-soname,$(SONAME),-z,defs,-z,relro,-z,now,--gc-sections,--whole-archive $< -Wl,--no-whole-archive
endif
# Not beside the archive, where -lkryverify would pick it instead.
SHARED_LIB := $(BUILD)/shared/$(SONAME)
TARGET_STATIC_LIB := $(BUILD)/$(TARGET)/libkryverify.a
TARGET_SHARED_LIB := $(BUILD)/$(TARGET)/shared/$(SONAME)

.PHONY: library archive wasm
library: $(STATIC_LIB) $(SHARED_LIB)

$(RUST_ARCHIVE): $(ASK_CARGO)
	$(CARGO) rustc --release --locked -p kryverify-ffi --crate-type staticlib $(STANDALONE)

$(STATIC_LIB): $(RUST_ARCHIVE) make/seal.sh $(HEADERS)
	@mkdir -p $(@D)
	make/seal.sh $(HOST) $< $@

$(SHARED_LIB): $(STATIC_LIB) $(EXPORTS)
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) $(SHARED_FLAGS) -o $@

ifdef TARGET_CC
$(TARGET_SHARED_LIB): $(TARGET_STATIC_LIB) $(EXPORTS)
	@mkdir -p $(@D)
	$(TARGET_CC) $(LDFLAGS) $(SHARED_FLAGS) -o $@
endif

$(BUILD)/kryverify.def: $(HEADERS)
	@mkdir -p $(@D)
	{ echo EXPORTS && make/functions.sh; } > $@

# Bare metal is built for size, and all else for speed. OPTIMIZE=size or speed overrides that.
profile_for = $(if $(filter size,$(or $(OPTIMIZE),$(if $(findstring -none,$1),size))),small,release)
RUSTFLAGS_small := --cfg kry_small --cfg sha2_backend_soft="compact" -Cllvm-args=-optsize-jump-table-density=90
# As in .cargo/config.toml, which cargo ignores once RUSTFLAGS is set.
RUSTFLAGS_avx512 := --cfg curve25519_dalek_backend="avx512"
# LLVM 22's outliner miscompiles RISC-V at opt-level "z": its jump to shared code can overwrite a live register, t1.
rustflags_for = $(RUSTFLAGS_$(call profile_for,$1)) $(if $(filter riscv%,$1),-Cllvm-args=-enable-machine-outliner=never) \
	$(if $(and $(filter x86_64%,$1),$(filter release,$(call profile_for,$1))),$(if $(findstring -none,$1),,$(RUSTFLAGS_avx512)))
# Usage: $(call build_for,TARGET,CRATE_TYPE). It leaves its output in $(call output_for,TARGET).
build_for = RUSTFLAGS='$(strip $(RUSTFLAGS) $(call rustflags_for,$1))' \
	make/cargo-for.sh $1 rustc --profile $(call profile_for,$1) $(FFI) --crate-type $2 $(STANDALONE)
output_for = $(CARGO_TARGET_DIR)/$1/$(call profile_for,$1)

archive: $(if $(TARGET),$(TARGET_STATIC_LIB))
	$(if $(TARGET),,$(error name a target from `rustc --print target-list`: make archive TARGET=thumbv7em-none-eabihf))

.PRECIOUS: $(BUILD)/%/libkryverify.a
$(BUILD)/%/libkryverify.a: $(ASK_CARGO)
	@mkdir -p $(@D)
	$(call build_for,$*,staticlib)
	make/seal.sh $* $(call output_for,$*)/$(call rust_archive_of,$*) $@

wasm: $(BUILD)/kryverify.wasm

$(BUILD)/kryverify.wasm: FORCE
	@mkdir -p $(@D)
	$(call build_for,wasm32-unknown-unknown,cdylib)
	cp $(call output_for,wasm32-unknown-unknown)/kryverify_ffi.wasm $@
