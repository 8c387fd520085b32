/* What both PSA Crypto hooks do: import the key, verify, and destroy the key. */

#ifndef PSA_HOOK_H
#define PSA_HOOK_H

#include <kryverify_hooks.h>
#include <psa/crypto.h>

typedef struct {
    psa_ecc_family_t family;
    size_t bits;
    psa_algorithm_t algorithm;
    psa_key_usage_t usage;
    /* psa_verify_hash or psa_verify_message. */
    psa_status_t (*verify)(psa_key_id_t, psa_algorithm_t, const uint8_t *, size_t, const uint8_t *, size_t);
} psa_hook_scheme;

static inline kry_verdict psa_hook_verify(const psa_hook_scheme *scheme, const uint8_t *input, size_t input_len,
                                          const uint8_t signature[64], const uint8_t *key, size_t key_len) {
    psa_key_attributes_t attributes = psa_key_attributes_init();
    psa_key_id_t id;
    psa_status_t status;

    /* PSA allows this call any number of times. */
    if (psa_crypto_init() != PSA_SUCCESS) return KRY_NOT_CHECKED;
    psa_set_key_type(&attributes, (psa_key_type_t)PSA_KEY_TYPE_ECC_PUBLIC_KEY(scheme->family));
    psa_set_key_bits(&attributes, scheme->bits);
    psa_set_key_algorithm(&attributes, scheme->algorithm);
    psa_set_key_usage_flags(&attributes, scheme->usage);
    status = psa_import_key(&attributes, key, key_len, &id);
    if (status != PSA_SUCCESS) return status == PSA_ERROR_INVALID_ARGUMENT ? KRY_PARSE_ERROR : KRY_NOT_CHECKED;

    status = scheme->verify(id, scheme->algorithm, input, input_len, signature, 64);
    if (psa_destroy_key(id) != PSA_SUCCESS) return KRY_NOT_CHECKED;
    if (status == PSA_SUCCESS) return KRY_VALID;
    return status == PSA_ERROR_INVALID_SIGNATURE ? KRY_INVALID : KRY_NOT_CHECKED;
}

#endif
