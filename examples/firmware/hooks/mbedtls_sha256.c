/* The SHA-256 hook over Mbed TLS 2.28 or 3. PSA Crypto has no block function, and so Mbed TLS 4 exports none. */

#define MBEDTLS_ALLOW_PRIVATE_ACCESS

#include <kryverify_hooks.h>
#include <mbedtls/sha256.h>
#include <string.h>

#ifdef MBEDTLS_SHA256_ALT
#error "this SHA-256 keeps its state in a form of its own: write the hook over the engine's driver"
#endif

kry_verdict kry_hook_sha256(uint32_t state[8], const uint8_t *blocks, size_t block_count) {
    mbedtls_sha256_context context;
    int error = 0;
    mbedtls_sha256_init(&context);
    memcpy(context.state, state, sizeof context.state);
    for (size_t i = 0; i < block_count && !error; i++) error = mbedtls_internal_sha256_process(&context, blocks + 64 * i);
    memcpy(state, context.state, sizeof context.state);
    mbedtls_sha256_free(&context);
    return error ? KRY_NOT_CHECKED : KRY_VALID;
}
