# What a C or C++ program that embeds the library relies on. These run on Linux.

# LLVM and Rust may call these from any code.
LIBC_NEEDS := abort|bcmp|memcmp|memcpy|memmove|memset|strlen
LAYOUT_COMPILERS := '$(CC)' arm-none-eabi-gcc 'riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32' riscv64-unknown-elf-gcc
SANITIZED_ARCHIVE = $(CARGO_TARGET_DIR)/$(HOST)/checked/libkryverify_ffi.a

.PHONY: test-embedding test-abi test-sanitized test-valgrind test-consumers
test-embedding: test-abi test-sanitized test-valgrind test-consumers

test-abi: library
	@make/need.sh $(CXX) arm-none-eabi-gcc riscv64-unknown-elf-gcc
	$(CXX) -x c++ -std=c++11 $(C_WARNINGS) -fsyntax-only include/kryverify.h
	for compiler in $(LAYOUT_COMPILERS); do for enums in -fshort-enums -fno-short-enums; do \
		$$compiler $$enums -std=c11 -ffreestanding $(C_WARNINGS) -Wpadded -Iinclude -fsyntax-only tests/abi/layout.c || exit; \
	done; done
	tests/abi/symbols.sh $(STATIC_LIB) '$(LIBC_NEEDS)'
	tests/abi/symbols.sh $(SHARED_LIB) '$(LIBC_NEEDS)'
	$(CC) -std=c99 -O1 $(C_WARNINGS) -Iinclude -include tests/abi/stack.h $(C_TEST_SOURCES) $(STATIC_LIB) -o $(BUILD)/test-stack
	$(BUILD)/test-stack > /dev/null

# The Rust code is instrumented too, down to `core`, and checks its overflows.
test-sanitized:
	CORE=source RUSTFLAGS='-Zsanitizer=address -Zexternal-clangrt' \
		make/cargo-for.sh $(HOST) rustc --profile checked $(FFI) --crate-type staticlib $(STANDALONE)
	@mkdir -p $(BUILD)
	$(CC) -std=c99 -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -Iinclude $(C_TEST_SOURCES) \
		$(SANITIZED_ARCHIVE) -o $(BUILD)/test-c-sanitized
	$(BUILD)/test-c-sanitized

# The library as it ships, on workspaces, states and outputs that nothing has written.
test-valgrind: $(BUILD)/test-c
	@make/need.sh valgrind
	valgrind --quiet --error-exitcode=1 --leak-check=full $<

test-consumers: dist
	@make/need.sh pkg-config cmake $(CXX) arm-none-eabi-gcc riscv64-unknown-elf-gcc qemu-system-arm
	tests/consumers/run.sh $(BUILD)/$(DIST).tar.gz
	tests/consumers/fetched.sh
