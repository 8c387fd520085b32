/* Compiles to an object that names, as text, the Rust target with the same processor, system and ABI. */

#if defined(__linux__)
#include <limits.h> /* It defines __GLIBC__, if that is the C library. */
#endif

#if defined(__ARM_PCS_VFP)
#define EABI "eabihf"
#else
#define EABI "eabi"
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
/* Every target below is little-endian. */
#elif defined(__x86_64__) || defined(_M_X64)
#define CPU "x86_64"
#elif defined(__i386__) || defined(_M_IX86)
#define CPU "i686"
#elif defined(__aarch64__) || defined(_M_ARM64)
#define CPU "aarch64"
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#if __ARM_ARCH == 6
#define CPU "thumbv6m"
#elif __ARM_ARCH == 7 && defined(__ARM_FEATURE_DSP)
#define CPU "thumbv7em"
#elif __ARM_ARCH == 7
#define CPU "thumbv7m"
#elif __ARM_ARCH_ISA_THUMB == 1
#define CPU "thumbv8m.base"
#else
#define CPU "thumbv8m.main"
#endif
#elif defined(__arm__) && defined(__linux__) && __ARM_ARCH >= 7
#define CPU "armv7"
#elif defined(__arm__) && defined(__linux__) && __ARM_ARCH == 6
#define CPU "arm"
#elif defined(__riscv) && !defined(__riscv_32e)
#if defined(__riscv_mul) && defined(__riscv_atomic) && defined(__riscv_compressed)
#define HAS_IMAC
#endif
#if __riscv_xlen == 64 && defined(HAS_IMAC) && defined(__riscv_float_abi_double)
#define CPU "riscv64gc"
#elif __riscv_xlen == 64 && defined(HAS_IMAC) && defined(__riscv_float_abi_soft)
#define CPU "riscv64imac"
#elif __riscv_xlen == 32 && defined(HAS_IMAC) && defined(__riscv_float_abi_single)
#define CPU "riscv32imafc"
#elif __riscv_xlen == 32 && defined(__riscv_float_abi_soft)
#if defined(HAS_IMAC)
#define CPU "riscv32imac"
#elif defined(__riscv_mul) && defined(__riscv_compressed)
#define CPU "riscv32imc"
#elif defined(__riscv_mul)
#define CPU "riscv32im"
#else
#define CPU "riscv32i"
#endif
#endif
#endif

#if defined(__ANDROID__) && defined(__arm__)
#define SYSTEM "linux-androideabi"
#elif defined(__ANDROID__)
#define SYSTEM "linux-android"
#elif defined(__linux__) && defined(__GLIBC__) && defined(__arm__)
#define SYSTEM "unknown-linux-gnu" EABI
#elif defined(__linux__) && defined(__GLIBC__)
#define SYSTEM "unknown-linux-gnu"
#elif defined(__linux__) && defined(__arm__)
#define SYSTEM "unknown-linux-musl" EABI
#elif defined(__linux__)
#define SYSTEM "unknown-linux-musl"
#elif defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)
#define SYSTEM "apple-darwin"
#elif defined(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__)
#include <TargetConditionals.h>
#if TARGET_OS_MACCATALYST
#define SYSTEM "apple-ios-macabi"
#elif TARGET_OS_SIMULATOR && defined(__aarch64__)
#define SYSTEM "apple-ios-sim"
#else
#define SYSTEM "apple-ios"
#endif
#elif defined(__MINGW32__)
#define SYSTEM "pc-windows-gnu"
#elif defined(_WIN32)
#define SYSTEM "pc-windows-msvc"
#elif defined(__FreeBSD__)
#define SYSTEM "unknown-freebsd"
#elif defined(__arm__)
#define SYSTEM "none-" EABI
#elif defined(__riscv)
#define SYSTEM "unknown-none-elf"
#endif

#if defined(CPU) && defined(SYSTEM)
extern const char kryverify_rust_target[];
const char kryverify_rust_target[] = "rust-target[" CPU "-" SYSTEM "]";
#endif
