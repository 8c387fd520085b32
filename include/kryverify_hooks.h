/*
 * libkryverify: the functions that a firmware defines, so that the library uses the firmware's own cryptography.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * The library calls a hook only if it was built with that hook: make archive HOOKS="sha256 ed25519 p256".
 * No pointer outlives the call, and bytes have no alignment. Call kry_self_test once at start-up.
 *
 * A verify hook returns one of these:
 *
 *   KRY_VALID        The signature holds.
 *   KRY_INVALID      It does not.
 *   KRY_PARSE_ERROR  The key is not a point on the curve. The library leaves that check to the hook.
 *   KRY_NOT_CHECKED  The check could not be made. This is 0, and any other number counts as this one.
 */

#ifndef KRYVERIFY_HOOKS_H
#define KRYVERIFY_HOOKS_H

#include "kryverify.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Runs SHA-256's compression function on `block_count` blocks of 64 bytes, at least one, and returns KRY_VALID.
 * `state` is H0 to H7 of FIPS 180-4, as numbers. The library does the padding. Several hashes can be under way at
 * once, so nothing may be kept between calls.
 *
 * Any other result ends the program as a panic would, because no verdict could rest on that hash.
 */
kry_verdict kry_hook_sha256(uint32_t state[8], const uint8_t *blocks, size_t block_count);

/**
 * Verifies an Ed25519 signature, as in RFC 8032. The library has already refused an S that is not below the order, an R
 * that is not reduced, and a key or an R of small order.
 */
kry_verdict kry_hook_ed25519(const uint8_t *message, size_t message_len, const uint8_t signature[64],
                             const uint8_t key[32]);

/**
 * Verifies ECDSA over P-256, and accepts a high s as well as a low one. The signature is r and s, and the key is the
 * byte 4, x and y, all big-endian. The library has already refused an r, s, x or y that is out of range.
 */
kry_verdict kry_hook_p256(const uint8_t digest[32], const uint8_t signature[64], const uint8_t key[65]);

#ifdef __cplusplus
}
#endif

#endif /* KRYVERIFY_HOOKS_H */
