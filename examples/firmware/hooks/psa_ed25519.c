/* The Ed25519 hook over PSA Crypto, for a PSA that has EdDSA, as the nRF Connect SDK's does. Mbed TLS has none. */

#include "psa_hook.h"

kry_verdict kry_hook_ed25519(const uint8_t *message, size_t message_len, const uint8_t signature[64],
                             const uint8_t key[32]) {
    static const psa_hook_scheme eddsa = {PSA_ECC_FAMILY_TWISTED_EDWARDS, 255, PSA_ALG_PURE_EDDSA,
                                          PSA_KEY_USAGE_VERIFY_MESSAGE, psa_verify_message};
    return psa_hook_verify(&eddsa, message, message_len, signature, key, 32);
}
