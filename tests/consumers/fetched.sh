#!/bin/sh
# Uses CMakeLists.txt as another project does, with toolchain files.
set -eu
checkout=$PWD
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

# Usage: configure SOURCE SYSTEM COMPILER FLAGS
configure() {
    rm -rf "$outside/build"
    cat >"$outside/toolchain.cmake" <<TOOLCHAIN
set(CMAKE_SYSTEM_NAME $2)
set(CMAKE_C_COMPILER $3)
set(CMAKE_C_FLAGS_INIT "$4")
set(CMAKE_ASM_FLAGS_INIT "$4")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
TOOLCHAIN
    cmake -S "$1" -B "$outside/build" --no-warn-unused-cli -DCMAKE_TOOLCHAIN_FILE="$outside/toolchain.cmake" -DCHECKOUT="$checkout"
}

while read -r target system compiler flags; do
    configure "$checkout" "$system" "$compiler" "$flags" | grep -qx -- "-- kryverify: building for $target"
    echo "test CMake chooses $target ... ok"
done <<LIST
$(rustc --print host-tuple) Linux cc -flto
thumbv6m-none-eabi Generic arm-none-eabi-gcc -mcpu=cortex-m0plus
thumbv7m-none-eabi Generic arm-none-eabi-gcc -mcpu=cortex-m3
thumbv7em-none-eabi Generic arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=softfp
thumbv7em-none-eabihf Generic arm-none-eabi-gcc -march=armv7e-m+fp -mfloat-abi=hard
thumbv8m.base-none-eabi Generic arm-none-eabi-gcc -mcpu=cortex-m23
thumbv8m.main-none-eabihf Generic arm-none-eabi-gcc -mcpu=cortex-m33 -mfloat-abi=hard
riscv32imc-unknown-none-elf Generic riscv64-unknown-elf-gcc -march=rv32imc_zicsr -mabi=ilp32
riscv32imac-unknown-none-elf Generic riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32
riscv32imafc-unknown-none-elf Generic riscv64-unknown-elf-gcc -march=rv32imafc -mabi=ilp32f
LIST

configure "$checkout" Generic arm-none-eabi-gcc '-mcpu=cortex-m4 -mbig-endian' 2>&1 | grep -q KRYVERIFY_TARGET
echo "test CMake asks for a target that it does not know ... ok"

configure tests/consumers/fetched Generic arm-none-eabi-gcc '-mcpu=cortex-m4 -mfloat-abi=hard' >/dev/null
cmake --build "$outside/build" >"$outside/log" 2>&1 || { cat "$outside/log" && exit 1; }
if nm "$outside/build/_deps/kryverify-build/libkryverify.a" | grep kry_verify_packet; then exit 1; fi
timeout 60 qemu-system-arm -M mps2-an386 -display none -monitor none -serial none -nic none -semihosting \
    -kernel "$outside/build/wallet" </dev/null 2>&1 | grep -q '^receipt: VALID'
echo "test CMake, FetchContent for a Cortex-M4 ... ok"
