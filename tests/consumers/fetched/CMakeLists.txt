# The wallet example for a Cortex-M4, with the library built from source. CHECKOUT names the repository.

cmake_minimum_required(VERSION 3.16)
project(wallet C ASM)

set(KRYVERIFY_FEATURES "attestation;pdr;receipt" CACHE STRING "")
include(FetchContent)
FetchContent_Declare(kryverify SOURCE_DIR "${CHECKOUT}")
FetchContent_MakeAvailable(kryverify)

set(board "${CHECKOUT}/examples/firmware/board")
file(GLOB sources "${CHECKOUT}/examples/firmware/*.c")
add_executable(wallet ${sources} "${board}/board.c" "${board}/cortex-m.s")
target_compile_options(wallet PRIVATE -Os -ffreestanding "-Wa,--defsym,HAS_FPU=1,-I${CHECKOUT}")
target_link_options(wallet PRIVATE -nostdlib -Wl,--gc-sections,-z,noexecstack "-T${board}/m4.ld" "-T${board}/sections.ld")
target_link_libraries(wallet PRIVATE kryverify::kryverify gcc)
