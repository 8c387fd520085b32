/* Compiled into the C tests, this holds the deepest calls to the stack that kryverify.h states for them. */

#include "../c/cases.h"

#include <kryverify.h>

#define PAINTED (640u << 10)
#define PAINT 0x5A

static uintptr_t painted;

__attribute__((noinline, unused)) static void paint(void) {
    volatile uint8_t stack[PAINTED];
    for (size_t i = 0; i < PAINTED; i++) stack[i] = PAINT;
    painted = (uintptr_t)stack;
}

__attribute__((unused)) static kry_result within(size_t kib, kry_result result) {
    for (size_t i = 0; i < PAINTED - (kib << 10); i++) CHECK(((volatile uint8_t *)painted)[i] == PAINT);
    return result;
}

#define kry_verify_signed_attestation(...) \
    (paint(), within(KRY_SIGNED_MAX_STACK >> 10, kry_verify_signed_attestation(__VA_ARGS__)))
#define kry_signed_final(...) (paint(), within(KRY_SIGNED_MAX_STACK >> 10, kry_signed_final(__VA_ARGS__)))
#define kry_verify_pdr_batch(...) (paint(), within(80, kry_verify_pdr_batch(__VA_ARGS__)))
#define kry_verify_nep413_batch(...) (paint(), within(80, kry_verify_nep413_batch(__VA_ARGS__)))
#define kry_verify_receipt_batch(...) (paint(), within(80, kry_verify_receipt_batch(__VA_ARGS__)))
#define kry_verify_packet(...) (paint(), within(120, kry_verify_packet(__VA_ARGS__)))
#define kry_verify_packet_with(...) (paint(), within(120, kry_verify_packet_with(__VA_ARGS__)))
