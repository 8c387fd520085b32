# A release, used as others use it. These run on x86-64 Linux.

# Linux, Windows and Apple. macOS would add a third build of the command, which takes the longest.
SAMPLE := TARGETS='x86_64-unknown-linux-musl x86_64-pc-windows-gnu aarch64-apple-ios'
# Not where a real release waits to be published.
SAMPLE_RELEASE := $(BUILD)/release-sample

.PHONY: test-release check-release test-reproducible
test-release:
	$(MAKE) release $(SAMPLE) RELEASE=$(SAMPLE_RELEASE)
	$(MAKE) check-release RELEASE=$(SAMPLE_RELEASE)

# Checks what `make release` last wrote.
check-release: $(CLI)
	@make/need.sh zig go wine qemu-aarch64 llvm-nm llvm-objdump pkg-config unzip
	tests/release/run.sh $(RELEASE) $(CLI)

test-reproducible:
	tests/release/reproducible.sh $(SAMPLE_RELEASE) $(SAMPLE)
