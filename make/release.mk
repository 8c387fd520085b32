# A release: prebuilt libraries and commands, the Go module and the Swift package. docs/install.md describes it.

RELEASE := $(BUILD)/release
# The Go module's path. This host is reserved for examples, so the default serves only with GOPROXY.
MODULE ?= example.com/kryverify.git/go

.PHONY: release
release:
	@make/need.sh python3 git
	python3 -B make/release/release.py --output $(RELEASE) --work $(BUILD)/release-work \
		--cargo-dir $(CARGO_TARGET_DIR)/for-release --version $(VERSION) --module '$(MODULE)' --downloads '$(DOWNLOADS)' \
		--targets '$(TARGETS)' --firmware '$(foreach board,$(BOARDS),$($(board)_TARGET))'
