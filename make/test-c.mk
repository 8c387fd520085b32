# The C tests and examples.

C_TEST_SOURCES := $(wildcard tests/c/*.c tests/c/suites/*.c tests/c/calls/*.c)
C_EXAMPLES := $(patsubst examples/c/%.c,$(BUILD)/examples/%,$(wildcard examples/c/*.c))

.PHONY: test-c test-c-examples
test-c: $(BUILD)/test-c $(BUILD)/bench-c test-c-examples
	$(CC) -x c -std=c99 -ffreestanding $(C_WARNINGS) -fsyntax-only include/kryverify.h
	$(BUILD)/test-c

test-c-examples: $(C_EXAMPLES)
	$(BUILD)/examples/attestation $(RECORDS)/savings.anchor.json < $(RECORDS)/savings.json
	! $(BUILD)/examples/attestation $(RECORDS)/action.anchor.json < $(RECORDS)/savings.json
	$(BUILD)/examples/attestation < $(RECORDS); test $$? = 2
	$(BUILD)/examples/attestation $(RECORDS) < $(RECORDS)/savings.json; test $$? = 2
	$(BUILD)/examples/pdr $$(cat $(RECORDS)/notary.key) < $(RECORDS)/pdr.txt
	! $(BUILD)/examples/pdr $$(cat $(RECORDS)/wallet.key) < $(RECORDS)/pdr.txt
	$(BUILD)/examples/batch $$(cat $(RECORDS)/notary.key $(RECORDS)/pdr.txt $(RECORDS)/pdr.txt)
	! $(BUILD)/examples/batch $$(cat $(RECORDS)/wallet.key $(RECORDS)/pdr.txt)
	$(BUILD)/examples/receipt $(RECORDS)/jwks.json https://ckrets.ai < $(RECORDS)/receipt.txt
	! $(BUILD)/examples/receipt $(RECORDS)/jwks.json https://other.example < $(RECORDS)/receipt.txt
	$(BUILD)/examples/receipt_server "$$(cat $(RECORDS)/jwks.json)" https://ckrets.ai < $(RECORDS)/receipt.txt
	! $(BUILD)/examples/receipt_server "$$(cat $(RECORDS)/jwks.json)" https://ckrets.ai < $(RECORDS)/pdr.txt

$(BUILD)/test-c: $(C_TEST_SOURCES) $(wildcard tests/c/*.h) $(HEADERS) $(STATIC_LIB)
	$(CC) -std=c99 -O1 -g $(C_WARNINGS) $(CFLAGS) -Iinclude $(filter %.c %.a,$^) -o $@

$(BUILD)/examples/%: examples/c/%.c $(HEADERS) $(STATIC_LIB)
	@mkdir -p $(@D)
	$(CC) -std=c99 -O2 $(C_WARNINGS) $(CFLAGS) -Iinclude $(filter %.c %.a,$^) -o $@
