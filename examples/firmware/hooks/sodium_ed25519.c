/* The Ed25519 hook over libsodium. */

#include <kryverify_hooks.h>
#include <sodium.h>

kry_verdict kry_hook_ed25519(const uint8_t *message, size_t message_len, const uint8_t signature[64],
                             const uint8_t key[32]) {
    uint8_t twice_the_key[crypto_core_ed25519_BYTES];
    if (sodium_init() < 0) return KRY_NOT_CHECKED;
    if (crypto_sign_ed25519_verify_detached(signature, message, message_len, key) == 0) return KRY_VALID;
    /* The verify does not say why it failed. An addition fails only for a point that is not on the curve. */
    return crypto_core_ed25519_add(twice_the_key, key, key) == 0 ? KRY_INVALID : KRY_PARSE_ERROR;
}
