# `make bench` times every format through every interface, beside its peer or floor.
# FILTER="savings large" picks cases, INTERFACES="rust cli" picks programs, and SEED makes other inputs.

WORKLOADS ?= $(BUILD)/workloads-$(SEED)
INTERFACES ?= rust c $(BINDINGS) cli peers
RUN_RELEASE := $(CARGO) run --locked --release --quiet

.PHONY: bench bench-workloads bench-rust bench-c bench-cli bench-peers
bench: bench-workloads $(VENV)
	$(MAKE) --silent --jobs=1 $(INTERFACES:%=bench-%) > $(BUILD)/bench.tsv
	@$(VENV)/bin/python -B bench/tables.py $(WORKLOADS) < $(BUILD)/bench.tsv

bench-workloads:
	$(RUN_RELEASE) -p kryverify-bench --bin workloads $(WORKLOADS) $(SEED)

bench-rust:
	$(RUN_RELEASE) -p kryverify-bench --bin bench $(WORKLOADS) '$(FILTER)'

bench-c: $(BUILD)/bench-c
	$< $(WORKLOADS) '$(FILTER)'

$(BUILD)/bench-c: $(wildcard bench/c/* tests/c/*.[ch] tests/c/suites/*.c) $(HEADERS) $(STATIC_LIB)
	$(CC) -std=c99 -O2 $(C_WARNINGS) $(CFLAGS) -Iinclude $(filter-out tests/c/main.c,$(filter %.c %.a,$^)) -o $@

bench-cli: $(CLI) $(VENV)
	$(VENV)/bin/python -B bench/commands.py $(CLI) $(WORKLOADS) '$(FILTER)'

bench-peers:
	$(RUN_RELEASE) --manifest-path bench/peers/Cargo.toml --target-dir $(CARGO_TARGET_DIR) $(WORKLOADS) '$(FILTER)'
