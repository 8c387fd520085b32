/* The P-256 hook over PSA Crypto. */

#include "psa_hook.h"

kry_verdict kry_hook_p256(const uint8_t digest[32], const uint8_t signature[64], const uint8_t key[65]) {
    static const psa_hook_scheme ecdsa = {PSA_ECC_FAMILY_SECP_R1, 256, PSA_ALG_ECDSA(PSA_ALG_SHA_256),
                                          PSA_KEY_USAGE_VERIFY_HASH, psa_verify_hash};
    return psa_hook_verify(&ecdsa, digest, 32, signature, key, 65);
}
