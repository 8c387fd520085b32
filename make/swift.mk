# The Swift package in ffi/swift, and its example.

SWIFT_BUILD := $(BUILD)/swift
SWIFT := PKG_CONFIG_PATH=$(abspath $(SWIFT_BUILD)) swift
SWIFT_FLAGS := --scratch-path $(SWIFT_BUILD) -Xswiftc -warnings-as-errors
SWIFT_LIBRARY := $(SWIFT_BUILD)/kryverify-static.pc

.PHONY: swift-tools test-swift test-swift-package test-swift-consumer lint-swift bench-swift
test-swift: test-swift-package test-swift-consumer

swift-tools:
	@make/need.sh swift

# Points SwiftPM at the archive in the checkout. It does not notice a new one, so the programs that have the old go.
$(SWIFT_LIBRARY): $(STATIC_LIB)
	@mkdir -p $(@D)
	rm -f $(@D)/release/Bench $(@D)/debug/Bench; rm -rf $(@D)/debug/*.xctest
	echo 'Libs: -L$(abspath $(<D)) -lkryverify' > $@

test-swift-package: swift-tools $(SWIFT_LIBRARY)
	$(SWIFT) test $(SWIFT_FLAGS)

test-swift-consumer: swift-tools dist
	tests/consumers/swift.sh $(BUILD)/$(DIST).tar.gz

lint-swift: swift-tools $(SWIFT_LIBRARY)
	$(SWIFT) format lint --strict $(call sources,'*.swift')
	$(SWIFT) build --build-tests $(SWIFT_FLAGS)

bench-swift: swift-tools $(SWIFT_LIBRARY)
	$(SWIFT) build --configuration release --product Bench $(SWIFT_FLAGS) >&2
	$(SWIFT) run --skip-build --configuration release $(SWIFT_FLAGS) Bench '$(WORKLOADS)' '$(FILTER)'
