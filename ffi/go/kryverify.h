/*
 * libkryverify: offline verification of receipts from AI agents and notaries.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Written from ffi/src. Run `make generate` instead of editing it.
 *
 * Each section holds one topic's constants, types and functions. The reasons are in kryverify_reasons.h.
 *
 * The rules for every function:
 *
 * - A verify call returns KRY_VALID or 0. Compare with KRY_VALID; `report` tells the verdict and its cause.
 * - Arguments come as state, workspace, outputs, inputs. A length follows its pointer.
 * - Outputs are zeroed first, and all zeros mean "not verified". `report` is required. The output after it
 *   may be NULL, and is filled in only on success.
 * - An input of NULL with length 0 is empty, unless its comment lets it be left out that way.
 * - A workspace is scratch memory, aligned to 8 bytes as `malloc` or an array of uint64_t gives it. It need not
 *   be zeroed. A call touches only a part in proportion to its input, so a large workspace costs no time.
 * - No state, workspace or output may overlap another argument, unless the function's comment allows it.
 * - A null or misaligned pointer, a short workspace, and a zeroed or finished state give KRY_NOT_CHECKED.
 * - The library allocates nothing, keeps no pointer outside a key cache, and has no clock, randomness or I/O.
 *   Any call may run on any thread, as long as no two use the same state, workspace or output.
 * - No input is known to make it panic. If it did, it would call abort(), or on bare metal and in WebAssembly
 *   execute an undefined instruction. It would not return.
 */

#ifndef KRYVERIFY_H
#define KRYVERIFY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kryverify_reasons.h"

#if defined(__GNUC__)
#define KRY_MUST_USE __attribute__((warn_unused_result))
#else
#define KRY_MUST_USE
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ==== The library's version =================================================================================== */

/** The major version of this header. */
#define KRY_VERSION_MAJOR 0
/** The minor version of this header. */
#define KRY_VERSION_MINOR 2
/** The patch version of this header. */
#define KRY_VERSION_PATCH 0
/** The three in one number: major * 65536 + minor * 256 + patch. */
#define KRY_VERSION_NUMBER 512

/** The `KRY_VERSION_NUMBER` of the library that is linked. */
uint32_t kry_version(void);

/* ==== The report that every verify call writes ================================================================ */

/** What a verify call returns: `KRY_VALID` or 0, and nothing else. */
typedef int32_t kry_result;

/** One of `KRY_VALID`, `KRY_INVALID`, `KRY_PARSE_ERROR` and `KRY_NOT_CHECKED`. */
typedef int32_t kry_verdict;
/** Every check passed. The only value that means so, and many bit flips away from 0. */
#define KRY_VALID 1017484890
/** Nothing is known: too little workspace, a stated limit or a bad argument. Not a sign of forgery. */
#define KRY_NOT_CHECKED 0
/** The input was read, and a check failed. */
#define KRY_INVALID 1
/** The input is not well formed. */
#define KRY_PARSE_ERROR 2

/** The cause of a verdict: one of the `KRY_REASON_` numbers in kryverify_reasons.h. Later versions add more. */
typedef int32_t kry_reason;

/** The verdict, its cause and its place. All zeros mean "not verified". It holds no text from the input. */
typedef struct kry_report {
    /** The verdict. */
    kry_verdict verdict;
    /** Its cause. */
    kry_reason reason;
    /** With `KRY_REASON_WORKSPACE_TOO_SMALL`: a workspace size that is enough for this input. Otherwise 0. */
    uint64_t workspace_needed;
    /** If `has_offset`: bytes from the start of the input to the fault, or to the link or member that holds it. */
    uint64_t offset;
    /** If `has_link`: the position in `links`, from 0. */
    uint32_t link;
    /** Whether `offset` applies. */
    bool has_offset;
    /** Whether `link` applies. */
    bool has_link;
    /** The name of the member at fault, or "". Always ends in a NUL. */
    char field[66];
} kry_report;

/** A verdict's name, such as "PARSE_ERROR", as static text. Any unassigned number is "NOT_CHECKED". */
const char *kry_verdict_name(kry_verdict verdict);

/** A reason's stable name, such as "chain_hash_mismatch", as static text. An unassigned number is "unknown". */
const char *kry_reason_name(kry_reason reason);

/** A reason as one sentence for a person, as static text. Its wording may change. */
const char *kry_reason_sentence(kry_reason reason);

/* ==== What a valid record leaves open ========================================================================= */

/** `KRY_UNCHECKED_` flags: what a valid record leaves open, which an argument or a newer record could have closed. */
typedef uint32_t kry_unchecked;
/** No anchor covers any link, so a chain that was cut short or minted again would pass too. */
#define KRY_UNCHECKED_ANCHOR 0x1u
/** The links after the anchor are not covered by it, so anyone could have added them. */
#define KRY_UNCHECKED_LINKS_AFTER_ANCHOR 0x2u
/** Some links are below version 7, so their event types could have been rewritten, even under an anchor. */
#define KRY_UNCHECKED_EVENT_TYPES 0x4u
/** No signature was checked, so this does not show who wrote the chain. */
#define KRY_UNCHECKED_SIGNER 0x8u
/** No work was given, so this does not show what the record is for. */
#define KRY_UNCHECKED_WORK 0x10u
/** No signature by the agent was verified, so this does not show that the agent signed the work. */
#define KRY_UNCHECKED_AGENT_SIGNATURE 0x20u
/** No nonce was given, so a replayed message would pass too. */
#define KRY_UNCHECKED_NONCE 0x40u
/** No tok or value was given, so this does not show which secret the receipt is for. */
#define KRY_UNCHECKED_SECRET 0x80u
/** No anchor gives a total for the party, or for any if none was named, so a registry whose last entries were removed would pass too. */
#define KRY_UNCHECKED_REGISTRY_ANCHOR 0x100u
/** The registry has no entry for the party, and names are compared exactly, so a misspelt name would pass too. */
#define KRY_UNCHECKED_PARTY 0x200u

/** One flag's stable name, such as "links_after_anchor", as static text. Any other number is "unknown". */
const char *kry_unchecked_name(kry_unchecked flag);

/** One flag as a sentence for a person, as static text. Its wording may change. */
const char *kry_unchecked_sentence(kry_unchecked flag);

/* ==== KRY savings and action attestations ===================================================================== */

/**
 * Workspace for a chain of any length as its producer writes it, if it has no promotions. With the state of a
 * stream, that makes 4 KiB.
 */
#define KRY_ATTESTATION_MIN_WORKSPACE 3072

/**
 * More workspace for each receipt id and each promotion, in a chain that has promotions or unordered ids. If its ids
 * ascend and it can be rewound, twice this for each promotion is enough.
 */
#define KRY_ATTESTATION_WORKSPACE_PER_ID 40

/** One of the `KRY_PROFILE_` numbers. */
typedef int32_t kry_profile;
/** As an option: the document's `kind` decides. */
#define KRY_PROFILE_ANY 0
/** KRY minted for tokens saved. */
#define KRY_PROFILE_SAVINGS 1
/** A log of an agent's tool calls. */
#define KRY_PROFILE_ACTION 2
/** A flag: accepts savings links below version 4, whose chain hash binds no amount. */
#define KRY_ALLOW_LEGACY 1

/**
 * A flag: an `anchor` of NULL with length 0 is an empty anchor, which is invalid, and not a missing one.
 * Set it whenever the anchor comes from a buffer that may be empty.
 */
#define KRY_REQUIRE_ANCHOR 2

/** What the caller trusts and allows. All zeros are the defaults. */
typedef struct kry_attestation_options {
    /** The JSON text of an anchor that the operator published, or NULL for none. */
    const uint8_t *anchor;
    size_t anchor_len;
    /** Multipliers that replace the published ones, or NULL. Each takes 8 bytes of the workspace. */
    const double *multipliers;
    size_t multipliers_len;
    /** The profile that the document must have. */
    kry_profile profile;
    /** `KRY_ALLOW_LEGACY` and `KRY_REQUIRE_ANCHOR`, or 0. */
    uint32_t flags;
} kry_attestation_options;

/** KRY by evidence tier, after promotions. A tier is the operator's own label: its evidence is not checked. */
typedef struct kry_tiers {
    double self_reported;
    double holdout_validated;
    double provider_metered;
    double tee_attested;
    double tlsn_attested;
    /** All other tiers together. They do not count as outside evidence. */
    double other;
} kry_tiers;

/** Links by event type. */
typedef struct kry_events {
    uint32_t cache_hit;
    uint32_t l3_semantic_match;
    uint32_t short_circuit;
    uint32_t compression;
    uint32_t feed_bag_deposit;
    uint32_t cache_creation;
    uint32_t continuity_capsule;
    uint32_t tier_promotion;
    /** All other event types together. */
    uint32_t other;
} kry_events;

/** Something that the specification allows and a reader should know. */
typedef struct kry_warning {
    /** How many links it applies to. May be 0. */
    uint32_t count;
    /** The position of the first, from 0. */
    uint32_t first_link;
} kry_warning;

/**
 * The figures of the links that an anchor covers, as an attestation of just those would give them. Anyone can append
 * links to a chain, so rely on these. They are named as in `kry_attestation`.
 */
typedef struct kry_at_anchor {
    double veracity_floor;
    double total_kry;
    double anchored_kry;
    /** The anchor's own count, up to `UINT64_MAX`. In a savings anchor it is a `seq`, and can differ from `links`. */
    uint64_t count;
    uint32_t anchored_actions;
    /** 0 if there is no anchor, or it checked nothing. */
    uint32_t links;
} kry_at_anchor;

/** What a valid attestation shows. Every figure is derived from the links. Those of the other profile are 0. */
typedef struct kry_attestation {
    /** The share of the KRY or of the actions that claims outside evidence, from 0 to 1. */
    double veracity_floor;
    /** Savings: all KRY minted. */
    double total_kry;
    /** Savings: the same in US dollars. */
    double usd_equivalent;
    /** Savings: KRY in the four tiers that claim outside evidence. This has nothing to do with an anchor. */
    double anchored_kry;
    /** Savings: KRY by tier. */
    kry_tiers tiers;
    /** Savings: links by event type. */
    kry_events events;
    /** Savings: promotions that moved value to another tier. */
    uint32_t promotions;
    /** Savings: links below version 4, whose amounts the chain does not bind. */
    uint32_t legacy_links;
    /** Actions: those that claim a witnessed tier and commit to a witness, which is not itself checked. */
    uint32_t anchored_actions;
    /** Actions: links that claim a witnessed tier with no witness. They count as self-reported. */
    kry_warning unwitnessed;
    /** Actions: links whose time is before that of the link before them. */
    kry_warning time_went_back;
    /** `KRY_PROFILE_SAVINGS` or `KRY_PROFILE_ACTION`. */
    kry_profile profile;
    /** The number of links. */
    uint32_t links;
    /** The same as `at_anchor.links`. */
    uint32_t anchored_links;
    /** Whether an anchor was given. One of count 0 checks nothing, so test `KRY_UNCHECKED_ANCHOR` instead. */
    bool anchor_checked;
    /** Some object repeats a key. The last one counted here, but another reader may show the first. */
    bool repeated_key;
    uint8_t reserved[2];
    /** The chain hash of the last link, or zeros if there is none. */
    uint8_t head[32];
    /** The figures above are of the whole chain, and these of the links that the anchor covers. */
    kry_at_anchor at_anchor;
    /** What this verdict leaves open. */
    kry_unchecked unchecked;
    uint32_t reserved_2;
} kry_attestation;

/** The state of an attestation that arrives in pieces. It holds no pointers, so it may be copied between calls. */
typedef struct kry_attestation_stream {
    uint64_t opaque[128];
} kry_attestation_stream;

/**
 * Workspace for an attestation of this length, with room to spare for any that a producer writes. One that
 * needs more, say for one huge link, gets `workspace_needed` in its report.
 */
size_t kry_attestation_workspace_size(size_t json_len);

/**
 * Verifies a whole savings or action attestation, with its members in any order. `options` may be NULL.
 *
 * `KRY_VALID` shows that the chain is intact and that the declared figures follow from it. It does not show
 * that the events took place, nor, without an anchor, that the chain was never cut short or minted again.
 */
KRY_MUST_USE
kry_result kry_verify_attestation(void *work, size_t work_len, kry_report *report, kry_attestation *out,
                                  const uint8_t *json, size_t json_len, const kry_attestation_options *options);

/**
 * Starts to verify an attestation that arrives in pieces. `options` may be NULL, and is not needed afterwards.
 * A bad argument, here or in an update, is reported by `kry_attestation_final`.
 *
 * Every call on the stream takes the same workspace. Between calls it may be moved, or enlarged if its
 * contents stay at its start, as with `realloc`.
 */
void kry_attestation_init(kry_attestation_stream *stream, void *work, size_t work_len,
                          const kry_attestation_options *options);

/**
 * A workspace size with which no input can run short in the next `chunk_len` bytes, or in the final call.
 * A caller with a heap enlarges its workspace to this before each update. 0 if the stream is not live.
 */
size_t kry_attestation_workspace_wanted(kry_attestation_stream *stream, size_t chunk_len);

/**
 * Reads the next piece, cut at any byte. Returns false once more input cannot change the verdict. True is not
 * a verdict: only `kry_attestation_final` gives one.
 */
bool kry_attestation_update(kry_attestation_stream *stream, void *work, size_t work_len,
                            const uint8_t *chunk, size_t chunk_len);

/**
 * Ends the stream, with the report that `kry_verify_attestation` gives for the same bytes, unless the document must
 * be read again: see `kry_attestation_rewind`.
 */
KRY_MUST_USE
kry_result kry_attestation_final(kry_attestation_stream *stream, void *work, size_t work_len, kry_report *report,
                                 kry_attestation *out);

/**
 * After a refusal, returns true if reading the document again can give a verdict, and prepares the stream to take it
 * from its first byte in the same workspace. That happens at most once after each of `KRY_REASON_MEMBER_ORDER` and,
 * for promotions, `KRY_REASON_WORKSPACE_TOO_SMALL`. The verdict is on the bytes of the last pass alone, so drop
 * whatever you took from earlier ones. A document that has changed gets `KRY_REASON_CHANGED_BETWEEN_PASSES`.
 */
bool kry_attestation_rewind(kry_attestation_stream *stream);

/* ==== Signed KRY attestations, which bare-metal archives leave out ============================================ */

/** The most members that a council may have. */
#define KRY_MAX_SIGNERS 64
/** The most stack that a call in this section takes. A new thread on musl has less, unless it asks for more. */
#define KRY_SIGNED_MAX_STACK 409600

/**
 * A signature file, and whom it must be from. Exactly one of `signer` and `council` is not NULL, and it must never
 * come from the same source as the signature.
 */
typedef struct kry_signed_proof {
    /** The JSON text that came with the attestation. */
    const uint8_t *signature;
    size_t signature_len;
    /** The text of a key file: an ML-DSA public key in base64. */
    const uint8_t *signer;
    size_t signer_len;
    /** The JSON text of a council's policy. */
    const uint8_t *council;
    size_t council_len;
} kry_signed_proof;

/** A trusted key whose signature holds. */
typedef struct kry_signer {
    /** The first 8 bytes of the key's SHA-256, which KRY writes in hex. */
    uint8_t fingerprint[8];
    /** What the policy calls this member, cut to fit, or "". Always ends in a NUL, and may hold terminal codes. */
    char name[64];
} kry_signer;

/** A valid attestation, and who signed it. */
typedef struct kry_signed_attestation {
    /** Its figures. Their `unchecked` does not have `KRY_UNCHECKED_SIGNER`. */
    kry_attestation attestation;
    /** The SHA-256 of the file. */
    uint8_t message_sha256[32];
    /** Such as "kry-pqc/v2". Always ends in a NUL. */
    char scheme[24];
    /** Such as "ML-DSA-65". Always ends in a NUL. */
    char alg[12];
    /** How many had to sign, which is 1 for one signer. */
    uint32_t threshold;
    /** How many could have, which is 1 for one signer. */
    uint32_t council_size;
    /** How many did. */
    uint32_t signers_len;
    /** Who they are, in the policy's order. */
    kry_signer signers[KRY_MAX_SIGNERS];
} kry_signed_attestation;

/** The state of a signed attestation that arrives in pieces. It holds no pointers, so it may be copied between calls. */
typedef struct kry_signed_stream {
    uint64_t opaque[2048];
} kry_signed_stream;

/** As `kry_attestation_workspace_size`, with room for the proof. With length 0, it is what starting a stream needs. */
size_t kry_signed_workspace_size(size_t json_len, const kry_signed_proof *proof,
                                 const kry_attestation_options *options);

/**
 * As `kry_verify_attestation`, and checks an ML-DSA signature over the exact bytes of `json`. If the report's field
 * starts with "signature", "signer" or "council", its offset is in that text.
 *
 * `KRY_VALID` also shows that the trusted key or council signed this very file. It does not show when, nor that they
 * signed no other chain.
 */
KRY_MUST_USE
kry_result kry_verify_signed_attestation(void *work, size_t work_len, kry_report *report,
                                         kry_signed_attestation *out, const uint8_t *json, size_t json_len,
                                         const kry_signed_proof *proof, const kry_attestation_options *options);

/**
 * As `kry_attestation_init`, for a signed attestation of any size. `proof` is not needed afterwards, so the workspace
 * must have `kry_signed_workspace_size(0, proof, options)` bytes already.
 */
void kry_signed_init(kry_signed_stream *stream, void *work, size_t work_len, const kry_signed_proof *proof,
                     const kry_attestation_options *options);

/** As `kry_attestation_workspace_wanted`. */
size_t kry_signed_workspace_wanted(kry_signed_stream *stream, size_t chunk_len);

/** As `kry_attestation_update`. */
bool kry_signed_update(kry_signed_stream *stream, void *work, size_t work_len,
                       const uint8_t *chunk, size_t chunk_len);

/** As `kry_attestation_final`, with the report that `kry_verify_signed_attestation` gives for the same bytes. */
KRY_MUST_USE
kry_result kry_signed_final(kry_signed_stream *stream, void *work, size_t work_len, kry_report *report,
                            kry_signed_attestation *out);

/** As `kry_attestation_rewind`. */
bool kry_signed_rewind(kry_signed_stream *stream);

/* ==== KRY's settlement registry, and offers against it ======================================================== */

/** What the caller trusts and asks about. All zeros are the defaults. */
typedef struct kry_registry_options {
    /** The JSON text of an anchor that the registry's keeper published. Only NULL is none: an empty one is invalid. */
    const uint8_t *anchor;
    size_t anchor_len;
    /** The party whose total is wanted, in UTF-8, or NULL. It is compared exactly. */
    const uint8_t *party;
    size_t party_len;
} kry_registry_options;

/** What a valid registry shows. */
typedef struct kry_registry {
    /** If `has_party`: what the party in the options has settled. */
    double settled;
    /** The number of entries. */
    uint64_t entries;
    /** The distinct parties in them. */
    uint32_t parties;
    /** The grant ids in them, which all differ. */
    uint32_t grants;
    /** The parties for which the anchor gives a total above 0. Each has settled at least that. */
    uint32_t anchored_parties;
    /** What this verdict leaves open. */
    kry_unchecked unchecked;
    /** The hash of the last entry, or zeros if there is none. */
    uint8_t head[32];
    /** Whether the options named a party. */
    bool has_party;
    uint8_t reserved[7];
} kry_registry;

/** An offer that fits. */
typedef struct kry_offer {
    /** What is offered. */
    double kry;
    /** What the party has settled. */
    double settled;
    /** What it has left before this offer. */
    double available;
} kry_offer;

/** The state of a registry that arrives in pieces. It holds no pointers, so it may be copied between calls. */
typedef struct kry_registry_stream {
    uint64_t opaque[32];
} kry_registry_stream;

/**
 * Workspace for a registry of this length as its producer writes it, or with length 0, to start a stream. `options`
 * may be NULL. A registry that needs more, as a compacted one may, gets `workspace_needed` in its report.
 */
size_t kry_registry_workspace_size(size_t registry_len, const kry_registry_options *options);

/**
 * Verifies a whole settlement registry. `options` may be NULL. An offset in the report is in the anchor if the field
 * starts with "registry_anchor", and otherwise in the registry.
 *
 * `KRY_VALID` shows that its chain is intact and that no grant is settled twice. Without an anchor, it does not show
 * that no entry was removed from its end.
 */
KRY_MUST_USE
kry_result kry_verify_registry(void *work, size_t work_len, kry_report *report, kry_registry *out,
                               const uint8_t *text, size_t text_len, const kry_registry_options *options);

/**
 * Checks that an offer of `kry` fits what a savings attestation minted, less what a party has settled. Both structs
 * must come from calls that returned `KRY_VALID`, the registry's with the party in its options.
 *
 * `KRY_VALID` does not show that the attestation is that party's.
 */
KRY_MUST_USE
kry_result kry_check_offer(kry_report *report, kry_offer *out, const kry_attestation *attestation,
                           const kry_registry *registry, double kry);

/**
 * As `kry_attestation_init`, for a registry, of which it holds only one line, the totals and the grant ids. The
 * workspace must have `kry_registry_workspace_size(0, options)` bytes already.
 */
void kry_registry_init(kry_registry_stream *stream, void *work, size_t work_len,
                       const kry_registry_options *options);

/** As `kry_attestation_workspace_wanted`. */
size_t kry_registry_workspace_wanted(kry_registry_stream *stream, size_t chunk_len);

/** As `kry_attestation_update`. */
bool kry_registry_update(kry_registry_stream *stream, void *work, size_t work_len,
                         const uint8_t *chunk, size_t chunk_len);

/** Ends the stream, with the report that `kry_verify_registry` gives for the same bytes. */
KRY_MUST_USE
kry_result kry_registry_final(kry_registry_stream *stream, void *work, size_t work_len, kry_report *report,
                              kry_registry *out);

/* ==== Reading the JSON that a verified record holds =========================================================== */

/** Where a JSON value lies in a buffer. A string's span includes its quotes. An absent value has length 0. */
typedef struct kry_span {
    /** Bytes from the start of the buffer. */
    uint64_t offset;
    /** The value's length in bytes. */
    uint64_t len;
} kry_span;

/**
 * Finds the member `name` of the object `json`, such as a receipt's claims, and writes its span in `json`.
 * Of a repeated name the last counts. Returns false, with the cause in `report`, if there is no such member.
 */
KRY_MUST_USE
bool kry_json_member(kry_report *report, kry_span *value, const uint8_t *json, size_t json_len,
                     const uint8_t *name, size_t name_len);

/**
 * Writes the UTF-8 text of the JSON string `json` (given with its quotes) to `text`, with no NUL, and its length
 * to `written`. `json_len` bytes are always enough. With that many, `text` may overlap `json`. Returns false, and
 * zeroes `text`, for any other value, a lone surrogate or too little room. The text may hold NULs and terminal codes.
 */
KRY_MUST_USE
bool kry_json_unescape(uint8_t *text, size_t text_len, kry_report *report, size_t *written,
                       const uint8_t *json, size_t json_len);

/* ==== Ed25519 keys, for PDRs and wallet messages ============================================================== */

/**
 * Decodes an Ed25519 key from hex, with or without `0x`, or from base58, with or without `ed25519:`. Returns
 * false, with the cause in `report`, for other text and for a key that is off the curve or of small order.
 */
KRY_MUST_USE
bool kry_ed25519_decode_key(kry_report *report, uint8_t key[32], const uint8_t *text, size_t text_len);

/** The bytes of a prepared Ed25519 key, for `window_bits` from 4 (160 KiB) to 12. Servers do well with 10 (4.1 MiB). */
size_t kry_ed25519_prepared_size(uint32_t window_bits);

/**
 * Fills `prepared`, aligned like a workspace, with the largest tables of `key` that fit. Returns false, with the
 * cause in `report`, for a bad key or too little memory. Threads may then share the memory, and you may copy it.
 * Whoever can change it can forge signatures: never load it from a file or take it from another program.
 */
KRY_MUST_USE
bool kry_ed25519_prepare(void *prepared, size_t prepared_len, kry_report *report, const uint8_t key[32]);

/* ==== P-256 keys, for receipts and webhooks =================================================================== */

/** One of the `KRY_KEY_USE_` numbers. A key for one use never counts for the other. */
typedef int32_t kry_key_use;
/** The key's `use` is "sig", or absent. */
#define KRY_KEY_USE_RECEIPTS 1
/** The key's `use` is "ckrets-event". */
#define KRY_KEY_USE_WEBHOOKS 2

/** The bytes of a prepared P-256 key, for `window_bits` from 4 (65 KiB) to 12. Servers do well with 11 (3 MiB). */
size_t kry_es256_prepared_size(uint32_t window_bits);

/**
 * As `kry_ed25519_prepare`, with the same rules for the memory, for the key in `jwks` with this `kid` and use.
 * The tables only save time: the JWKS that a verify call is given still decides which keys count.
 */
KRY_MUST_USE
bool kry_es256_prepare(void *prepared, size_t prepared_len, kry_report *report,
                       const uint8_t *jwks, size_t jwks_len, const uint8_t *kid, size_t kid_len,
                       kry_key_use key_use);

/* ==== Key sets, whose keys prepare themselves. Bare-metal archives leave them out ============================= */

/**
 * The most that a key cache uses. With less, down to `KRY_KEY_CACHE_MIN_SIZE`, fewer keys get tables, or smaller ones.
 *
 * A cache holds the tables that keys earn by valid signatures. It never decides a verdict: each call also takes the
 * trusted keys, so to rotate them, pass others. Unlike any other state, **threads may share a cache with no lock, and it
 * must not be moved or copied**. Only the part that holds tables is ever touched. Guard it as you guard the keys.
 */
#define KRY_KEY_CACHE_SIZE 33554432
/** The least that a key cache needs, which leaves no room for a table. */
#define KRY_KEY_CACHE_MIN_SIZE 32768

/** Starts an empty cache for notaries' keys. Returns false, with the cause in `report`, if the memory is unusable. */
KRY_MUST_USE
bool kry_notary_cache_init(void *cache, size_t cache_len, kry_report *report);

/** Starts an empty cache for the keys of issuers of receipts and webhooks, as `kry_notary_cache_init` does. */
KRY_MUST_USE
bool kry_issuer_cache_init(void *cache, size_t cache_len, kry_report *report);

/** The bytes that `kry_notary_keys_init` needs for so many keys. */
size_t kry_notary_keys_size(size_t key_count);

/**
 * Decodes `key_count` keys of 32 bytes each into `keys`, which may then be moved, and read by any thread. Returns
 * false, with the cause in `report`, if one is unusable.
 */
KRY_MUST_USE
bool kry_notary_keys_init(void *keys, size_t keys_len, kry_report *report,
                          const uint8_t *raw_keys, size_t key_count);

/** The bytes that `kry_issuer_keys_init` needs for any JWKS of this length. */
size_t kry_issuer_keys_size(size_t jwks_len);

/**
 * Copies a JWKS into `keys` with an index by `kid`. That memory may then be moved, and read by any thread. Returns
 * false, with the cause in `report`, if the JWKS is malformed.
 */
KRY_MUST_USE
bool kry_issuer_keys_init(void *keys, size_t keys_len, kry_report *report, const uint8_t *jwks, size_t jwks_len);

/* ==== Merkle inclusion and consistency proofs ================================================================= */

/** A leaf that is proven to be in the tree. */
typedef struct kry_merkle_leaf {
    /** Its position, from 0. */
    uint64_t index;
    /** Its hash. */
    uint8_t hash[32];
} kry_merkle_leaf;

/**
 * Verifies an RFC 9162 inclusion proof for a leaf that is already hashed. `path` is `path_count` hashes of 32
 * bytes, from the leaf's sibling upwards. Both `root` and `tree_size` must come from a source that the caller
 * trusts: a proof that could choose the size could pass off an inner node as a leaf.
 *
 * `KRY_VALID` shows that the leaf is in the tree, and never that a given PDR is.
 */
KRY_MUST_USE
kry_result kry_verify_merkle(kry_report *report, const uint8_t leaf[32], uint64_t index,
                             const uint8_t *path, size_t path_count, const uint8_t root[32], uint64_t tree_size);

/** As `kry_verify_merkle`, for a reply with `merkle_leaf`, `merkle_index`, `merkle_tree_size` and `merkle_proof`. */
KRY_MUST_USE
kry_result kry_verify_merkle_json(kry_report *report, kry_merkle_leaf *out, const uint8_t *json, size_t json_len,
                                  const uint8_t root[32], uint64_t tree_size);

/**
 * As `kry_verify_merkle_json`, for the caller's own leaf. The reply may also be an anchor proof, which has `index`,
 * `size` and `path`, and no leaf.
 */
KRY_MUST_USE
kry_result kry_verify_merkle_leaf_json(kry_report *report, kry_merkle_leaf *out,
                                       const uint8_t *json, size_t json_len, const uint8_t leaf[32],
                                       const uint8_t root[32], uint64_t tree_size);

/**
 * Verifies an RFC 9162 consistency proof of `proof_count` hashes of 32 bytes. Both roots and both sizes must come
 * from a source that the caller trusts.
 *
 * `KRY_VALID` shows that the tree starts with all the leaves of the old one, and not that others see the same log.
 */
KRY_MUST_USE
kry_result kry_verify_merkle_consistency(kry_report *report, const uint8_t *proof, size_t proof_count,
                                         const uint8_t old_root[32], uint64_t old_size, const uint8_t root[32],
                                         uint64_t tree_size);

/** As `kry_verify_merkle_consistency`, for a reply with `from`, `to` and `proof`. */
KRY_MUST_USE
kry_result kry_verify_merkle_consistency_json(kry_report *report, const uint8_t *json, size_t json_len,
                                              const uint8_t old_root[32], uint64_t old_size, const uint8_t root[32],
                                              uint64_t tree_size);

/* ==== Messages signed by NEAR wallets ========================================================================= */

/**
 * What a wallet signed. The spans are JSON strings in the input, for `kry_json_unescape`. A span is empty
 * if the input leaves that part to the challenge.
 */
typedef struct kry_nep413 {
    /** The message. */
    kry_span message;
    /** The callback URL, if there is one. */
    kry_span callback_url;
    /** The nonce. */
    uint8_t nonce[32];
    /** `KRY_UNCHECKED_NONCE`, unless the caller gave one. */
    kry_unchecked unchecked;
    uint32_t padding;
} kry_nep413;

/**
 * What the caller asked a wallet to sign, in UTF-8. The recipient is required. Any other part that is NULL, with
 * length 0, is taken from the reply, and a part that both give must be the same in both.
 */
typedef struct kry_nep413_challenge {
    /** The recipient. */
    const uint8_t *recipient;
    size_t recipient_len;
    /** The message. */
    const uint8_t *message;
    size_t message_len;
    /** The 32 bytes of the nonce. Without it a replay passes. */
    const uint8_t *nonce;
    /** The callback URL. A web wallet signs one even if none was asked for: the address of the page. */
    const uint8_t *callback_url;
    size_t callback_url_len;
} kry_nep413_challenge;

/**
 * Verifies a wallet's NEP-413 signature over a payload that the caller puts together. The strings are UTF-8.
 * `callback_url` is left out as NULL with length 0, which is signed differently from an empty one.
 *
 * `KRY_VALID` shows that this key signed this message. Only NEAR can tell whose key it is.
 */
KRY_MUST_USE
kry_result kry_verify_nep413(kry_report *report, const uint8_t *message, size_t message_len,
                             const uint8_t nonce[32], const uint8_t *recipient, size_t recipient_len,
                             const uint8_t *callback_url, size_t callback_url_len, const uint8_t signature[64],
                             const uint8_t key[32]);

/** Verifies a wallet's reply in JSON, as any of NEAR's tools write it. It must name this key and hold a signature. */
KRY_MUST_USE
kry_result kry_verify_nep413_reply(kry_report *report, kry_nep413 *out, const uint8_t *json, size_t json_len,
                                   const uint8_t key[32], const kry_nep413_challenge *challenge);

/** As `kry_verify_nep413_reply`, for JSON that holds the message. `nonce` is 32 bytes, or NULL to accept a replay. */
KRY_MUST_USE
kry_result kry_verify_nep413_json(kry_report *report, kry_nep413 *out, const uint8_t *json, size_t json_len,
                                  const uint8_t key[32], const uint8_t *recipient, size_t recipient_len,
                                  const uint8_t *nonce);

/** As `kry_verify_nep413_json`, under a key from `kry_ed25519_prepare`. */
KRY_MUST_USE
kry_result kry_verify_nep413_prepared(const void *prepared, size_t prepared_len, kry_report *report,
                                      kry_nep413 *out, const uint8_t *json, size_t json_len,
                                      const uint8_t *recipient, size_t recipient_len, const uint8_t *nonce);

/**
 * As `kry_verify_nep413_prepared` for each of `count` documents, by the rules of `kry_verify_pdr_batch`.
 * Spans count from the start of `documents`; a report's offset, from the start of its own document.
 */
KRY_MUST_USE
kry_result kry_verify_nep413_batch(const void *prepared, size_t prepared_len, kry_report *reports, kry_nep413 *outs,
                                   const uint8_t *documents, size_t documents_len,
                                   const uint32_t *lengths, size_t count,
                                   const uint8_t *recipient, size_t recipient_len, const uint8_t *nonce);

/* ==== AOTrust's Provenance Data Records ======================================================================= */

/** The length of the longest form of a PDR. */
#define KRY_PDR_MAX_LEN 239

/**
 * What a PDR must say. A pointer that is NULL, with length 0, asks for no check; so to compare with something
 * that may be empty, pass a pointer that is not NULL. A check that the record's form rules out fails.
 */
typedef struct kry_pdr_options {
    /** The notary's account. An internal record has none. */
    const uint8_t *issuer;
    size_t issuer_len;
    /** The agent's account, whose hash the record holds. */
    const uint8_t *subject;
    size_t subject_len;
    /** The 32 bytes of the work's SHA-256. */
    const uint8_t *work_hash;
    /**
     * The 64 bytes of the agent's signature, which a version 4 record binds to the work. Give it with `agent_key`
     * and `work_hash`, and for no other version. `unchecked` tells whether the signature itself holds.
     */
    const uint8_t *agent_signature;
    /** The 32 bytes of the agent's key. */
    const uint8_t *agent_key;
    /** The raw internal record that locked the escrow which this one settles. It is verified under the same key. */
    const uint8_t *escrow_lock;
    size_t escrow_lock_len;
    /** The payment types to accept, one byte each. With NULL an unpaid record passes too. */
    const uint8_t *payment_types;
    /** Their number. */
    size_t payment_types_len;
} kry_pdr_options;

/** The fields of a PDR. Those that only the other form has are 0. */
typedef struct kry_pdr {
    /** Seconds since 1970. */
    uint64_t timestamp;
    /** Internal: the same in nanoseconds. */
    uint64_t timestamp_ns;
    /** Internal: the record's number in the notary's sequence. */
    uint64_t global_seq;
    /** Internal: in a settled escrow, the `global_seq` of its lock. */
    uint64_t parent_seq;
    /** Internal: the reputation counter. */
    uint16_t reputation_count;
    /** Whether this is the notary's 193-byte form. */
    bool internal;
    /** 2 for v2.2, 3 for v2.3 and the internal form, 4 for the bilateral v2.4. */
    uint8_t version;
    /** Always 1, for Ed25519. */
    uint8_t sig_scheme;
    /** How the notary was paid: see `kry_pdr_payment_name`. In v2.2 it is 1. */
    uint8_t payment_type;
    /** Internal: the low half of the composite byte. */
    uint8_t pdr_type;
    /** Internal: 1 for an ordinary record, 2 for a bilateral one. */
    uint8_t signing_mode;
    /** External: the length of `issuer_id` without its padding. */
    uint8_t issuer_len;
    /** Internal: signed, and not interpreted. */
    uint8_t reserved[3];
    /** External: the notary's account, padded with NULs. It may fill the array, and need not be text. */
    uint8_t issuer_id[36];
    /** The SHA-256 of the agent's account (internal: `agent_account_hash`). Often zero. */
    uint8_t subject_hash[32];
    /** The SHA-256 of the work (internal: `work_hash`), or in version 4 the binding hash. */
    uint8_t payload_hash[32];
    /** External: the root of the day's anchor. Often zero. */
    uint8_t merkle_root[32];
    /** External: the hash of the payment's transaction. */
    uint8_t payment_hash[32];
    /** Internal: the task's UUID. */
    uint8_t task_id[16];
    /** Internal: its meaning is unpublished. */
    uint8_t semantic_anchor[8];
    /** Internal: the first bytes of the payment's hash. */
    uint8_t payment_ref[4];
    /** Internal: signed, and not interpreted. */
    uint8_t expansion_reserved[4];
    /** The notary's signature. */
    uint8_t signature[64];
    /** The key that signed. Zeros in an unverified record. */
    uint8_t key[32];
    /** `KRY_UNCHECKED_WORK` and `KRY_UNCHECKED_AGENT_SIGNATURE`, where they apply. 0 in an unverified record. */
    kry_unchecked unchecked;
    uint32_t padding;
} kry_pdr;

/** What a record says, with no signature checked: anyone could have written it. */
typedef struct kry_pdr_unverified {
    /** The fields. */
    kry_pdr claimed;
} kry_pdr_unverified;

/** The raw bytes of a PDR, not verified. */
typedef struct kry_pdr_bytes {
    /** The record, then zeros. */
    uint8_t bytes[KRY_PDR_MAX_LEN];
    uint8_t len;
} kry_pdr_bytes;

/**
 * Gives the raw bytes of a PDR that is held as raw bytes, hex, base64 or base64url, a link or a reply with `pdr_b64`,
 * in quotes or wrapped over lines. Verifies nothing. Returns false, with the cause in `report`, if it cannot.
 */
KRY_MUST_USE
bool kry_pdr_decode(kry_report *report, kry_pdr_bytes *out, const uint8_t *input, size_t input_len);

/** As `kry_pdr_decode` for hex, base64 and base64url alone, in a fraction of its flash. */
KRY_MUST_USE
bool kry_pdr_decode_digits(kry_report *report, kry_pdr_bytes *out, const uint8_t *input, size_t input_len);

/**
 * Reads a raw PDR's fields WITHOUT checking its signature. Returns false, with the cause in `report`, if its
 * length, version or scheme is wrong. The report never says `KRY_VALID`.
 */
KRY_MUST_USE
bool kry_pdr_parse_unverified(kry_report *report, kry_pdr_unverified *out,
                              const uint8_t *record, size_t record_len);

/** A payment type's name, such as "X402_BASE", as static text, or "" if the notary has published none. */
const char *kry_pdr_payment_name(uint8_t payment_type);

/**
 * Verifies a raw PDR of any form under the notary's key, and makes the checks in `options`, which may be NULL.
 *
 * `KRY_VALID` shows that this key signed these fields. It does not show that the time is right or that the
 * payment was made, nor, without `work_hash`, which work the record is for.
 */
KRY_MUST_USE
kry_result kry_verify_pdr(kry_report *report, kry_pdr *out, const uint8_t *record, size_t record_len,
                          const uint8_t key[32], const kry_pdr_options *options);

/** As `kry_verify_pdr`, under whichever of `key_count` keys, of 32 bytes each, signed the record: see `out->key`. */
KRY_MUST_USE
kry_result kry_verify_pdr_any(kry_report *report, kry_pdr *out, const uint8_t *record, size_t record_len,
                              const uint8_t *keys, size_t key_count, const kry_pdr_options *options);

/** As `kry_verify_pdr_any`, under keys from `kry_notary_keys_init`, which earn tables in a cache from `kry_notary_cache_init`. */
KRY_MUST_USE
kry_result kry_verify_pdr_cached(void *cache, kry_report *report, kry_pdr *out,
                                 const uint8_t *record, size_t record_len, const void *keys, size_t keys_len,
                                 const kry_pdr_options *options);

/** As `kry_verify_pdr`, under a key from `kry_ed25519_prepare`. */
KRY_MUST_USE
kry_result kry_verify_pdr_prepared(const void *prepared, size_t prepared_len, kry_report *report, kry_pdr *out,
                                   const uint8_t *record, size_t record_len, const kry_pdr_options *options);

/**
 * As `kry_verify_pdr_prepared` for each of `count` raw records, and sooner. The rules for every batch call:
 *
 * - The records lie end to end in one buffer. `lengths` has `count` entries that add up to its length.
 * - `reports` has `count` entries, and so has `outs` unless it is NULL. Each record gets the verdict that it
 *   would get alone. A bad argument is reported in every entry.
 * - It returns `KRY_VALID` only if there is at least one record and every one is valid.
 * - It takes up to 80 KiB of stack.
 */
KRY_MUST_USE
kry_result kry_verify_pdr_batch(const void *prepared, size_t prepared_len, kry_report *reports, kry_pdr *outs,
                                const uint8_t *records, size_t records_len, const uint32_t *lengths, size_t count,
                                const kry_pdr_options *options);

/**
 * Verifies a signature in a PDR's envelope over any payload: a tag, the length and the payload, unhashed.
 * AOTrust calls this NEP-413, but wallets sign something else: see `kry_verify_nep413`.
 */
KRY_MUST_USE
kry_result kry_verify_pdr_envelope(kry_report *report, const uint8_t *payload, size_t payload_len,
                                   const uint8_t signature[64], const uint8_t key[32]);

/* ==== ckrets receipts ========================================================================================= */

/** The length of a `dig` claim. */
#define KRY_RECEIPT_DIG_LEN 55
/** The length of a `pol` claim. */
#define KRY_RECEIPT_POL_LEN 71

/**
 * What a receipt must say. The issuer is required. Any other pointer that is NULL, with length 0, asks for no
 * check; so to compare with something that may be empty, pass a pointer that is not NULL. A check of a claim that
 * the receipt lacks fails.
 */
typedef struct kry_receipt_options {
    /** `iss`: the origin whose JWKS the caller holds, such as "https://ckrets.ai". */
    const uint8_t *issuer;
    size_t issuer_len;
    /** `tok`, whose derivation is unpublished. */
    const uint8_t *tok;
    size_t tok_len;
    /** `dig`: the `KRY_RECEIPT_DIG_LEN` bytes from `kry_receipt_dig`. */
    const uint8_t *dig;
    /** `pol`: the `KRY_RECEIPT_POL_LEN` bytes from `kry_receipt_pol`. */
    const uint8_t *pol;
    /** `typ`: the event, such as "reveal". With NULL a denial passes too. */
    const uint8_t *typ;
    size_t typ_len;
} kry_receipt_options;

/**
 * Writes the bare token of a receipt to `token`, with no NUL, and its length to `written`. The input may stand in
 * quotes, follow "Bearer ", be wrapped over lines or be a reply. `token` must be as long as the input. Verifies
 * nothing. Returns false, with the cause in `report`, if it cannot.
 */
KRY_MUST_USE
bool kry_receipt_decode(uint8_t *token, size_t token_len, kry_report *report, size_t *written,
                        const uint8_t *input, size_t input_len);

/** What a receipt that is valid under these options leaves open: `KRY_UNCHECKED_SECRET`, unless they give `tok` or `dig`. */
kry_unchecked kry_receipt_unchecked(const kry_receipt_options *options);

/**
 * A workspace size that is enough for a receipt of this length, or for a batch of this total length.
 * A usual receipt needs no more than its own length.
 */
size_t kry_receipt_workspace_size(size_t receipt_len);

/**
 * Writes the `dig` claim that goes with a value's exact bytes, with no NUL. `digest_key` is the `digestKey` as
 * ckrets sends it, in base64url. Where `ce` is true, the value is the ciphertext. Returns false, with the cause
 * in `report`, for a malformed key.
 */
KRY_MUST_USE
bool kry_receipt_dig(kry_report *report, uint8_t dig[55], const uint8_t *digest_key, size_t digest_key_len,
                     const uint8_t *value, size_t value_len);

/**
 * Writes the `pol` claim that goes with a policy, with no NUL. The policy is a JSON object of exactly `audience`
 * (a string or null), `passphrase`, `reveals` and `ttl` in seconds. `kry_canonical_workspace_size` gives a
 * workspace that is enough. Returns false, with the cause in `report`, for a malformed policy.
 */
KRY_MUST_USE
bool kry_receipt_pol(void *work, size_t work_len, kry_report *report, uint8_t pol[71],
                     const uint8_t *policy, size_t policy_len);

/**
 * Verifies a receipt under the key of `jwks` that it names. `receipt` is the token, with or without white space
 * around it, or a reply with a `receipt` member; `kry_receipt_decode` reads other spellings. `options` is required.
 * `claims` gets the span in `work` of the claims, a JSON object with no repeated member: see `kry_json_member`.
 *
 * `KRY_VALID` shows that the issuer recorded this event. It does not show what became of the secret, and `exp`
 * and `aud` are not enforced: they describe the secret.
 */
KRY_MUST_USE
kry_result kry_verify_receipt(void *work, size_t work_len, kry_report *report, kry_span *claims,
                              const uint8_t *receipt, size_t receipt_len, const uint8_t *jwks, size_t jwks_len,
                              const kry_receipt_options *options);

/** As `kry_verify_receipt`, under keys from `kry_issuer_keys_init`, which earn tables in a cache from `kry_issuer_cache_init`. */
KRY_MUST_USE
kry_result kry_verify_receipt_cached(void *cache, void *work, size_t work_len, kry_report *report, kry_span *claims,
                                     const uint8_t *receipt, size_t receipt_len, const void *keys, size_t keys_len,
                                     const kry_receipt_options *options);

/**
 * Gives the span in `work` of the JSON string that a token has as its `kid`, to name a key that the JWKS lacks.
 * Verifies nothing. Returns false, with the cause in `report`, if the token or its header is malformed.
 */
KRY_MUST_USE
bool kry_receipt_kid(void *work, size_t work_len, kry_report *report, kry_span *kid,
                     const uint8_t *receipt, size_t receipt_len);

/** As `kry_es256_prepare`, for the key that a receipt names. This does not verify the receipt. */
KRY_MUST_USE
bool kry_receipt_prepare(void *prepared, size_t prepared_len, void *work, size_t work_len, kry_report *report,
                         const uint8_t *receipt, size_t receipt_len, const uint8_t *jwks, size_t jwks_len);

/** As `kry_verify_receipt`, and sooner if the receipt names the key that was prepared. */
KRY_MUST_USE
kry_result kry_verify_receipt_prepared(const void *prepared, size_t prepared_len, void *work, size_t work_len,
                                       kry_report *report, kry_span *claims,
                                       const uint8_t *receipt, size_t receipt_len,
                                       const uint8_t *jwks, size_t jwks_len, const kry_receipt_options *options);

/**
 * As `kry_verify_receipt_prepared` for each of `count` receipts, by the rules of `kry_verify_pdr_batch`.
 * The claims of every valid one stay in `work`.
 */
KRY_MUST_USE
kry_result kry_verify_receipt_batch(const void *prepared, size_t prepared_len, void *work, size_t work_len,
                                    kry_report *reports, kry_span *claims,
                                    const uint8_t *receipts, size_t receipts_len,
                                    const uint32_t *lengths, size_t count, const uint8_t *jwks, size_t jwks_len,
                                    const kry_receipt_options *options);

/* ==== ckrets webhooks ========================================================================================= */

/** A POST as the receiver got it. */
typedef struct kry_delivery {
    /** The URL that the receiver registered with ckrets, not one rebuilt from the request. */
    const uint8_t *url;
    size_t url_len;
    /** Every header, repeats included, end to end with nothing between: a name, its value, the next name. */
    const uint8_t *headers;
    /** Their total length. */
    size_t headers_len;
    /** Two entries for each header: the length of its name, then that of its value. */
    const uint32_t *header_lengths;
    /** The number of headers. */
    size_t header_count;
    /** The body's exact bytes. */
    const uint8_t *body;
    size_t body_len;
} kry_delivery;

/** A delivery whose signature holds and is fresh. */
typedef struct kry_webhook {
    /** When it was signed, in seconds since 1970. */
    uint64_t created;
    /** The event's id: a JSON string in the body. */
    kry_span id;
} kry_webhook;

/**
 * Writes the five headers that a delivery needs to `headers` and `lengths`, as `kry_delivery` takes them. `text` is
 * "Name: value" lines, the output of `curl -v`, or a JSON object, and `headers` must be as long. The sum of `lengths`
 * is the length that was used. Verifies nothing. Returns false, with the cause in `report`, if it cannot.
 */
KRY_MUST_USE
bool kry_webhook_split_headers(uint8_t *headers, size_t headers_len, kry_report *report, uint32_t lengths[10],
                               const uint8_t *text, size_t text_len);

/**
 * Verifies a webhook delivery (RFC 9421) under the "ckrets-event" key of `jwks` that it names, at `now`, in
 * seconds since 1970. It may be 300 seconds old, and the clocks may differ by 60.
 *
 * `KRY_VALID` shows that the issuer sent this body to this URL just now. Within those seconds, only remembering
 * the event's id stops a replay.
 */
KRY_MUST_USE
kry_result kry_verify_webhook(kry_report *report, kry_webhook *out, const kry_delivery *delivery,
                              const uint8_t *jwks, size_t jwks_len, uint64_t now);

/** As `kry_verify_webhook`, and sooner if the delivery names the key from `kry_es256_prepare`. */
KRY_MUST_USE
kry_result kry_verify_webhook_prepared(const void *prepared, size_t prepared_len, kry_report *report,
                                       kry_webhook *out, const kry_delivery *delivery,
                                       const uint8_t *jwks, size_t jwks_len, uint64_t now);

/** As `kry_verify_webhook`, under keys from `kry_issuer_keys_init`, which earn tables in a cache from `kry_issuer_cache_init`. */
KRY_MUST_USE
kry_result kry_verify_webhook_cached(void *cache, kry_report *report, kry_webhook *out,
                                     const kry_delivery *delivery, const void *keys, size_t keys_len,
                                     uint64_t now);

/* ==== KRY verified-savings packets ============================================================================ */

/** What an entry is, as `lstat` tells it: one of the `KRY_ENTRY_` numbers. */
typedef int32_t kry_entry_kind;
/** A regular file, with its bytes exactly as they are stored. */
#define KRY_ENTRY_FILE 0
/** A regular file that was not read: it is not needed, is over its limit, or could not be. */
#define KRY_ENTRY_UNREAD 1
/** A directory. What it holds must be listed too. */
#define KRY_ENTRY_DIRECTORY 2
/** A symlink, wherever it leads. Do not follow it. */
#define KRY_ENTRY_SYMLINK 3
/** A pipe, a socket or a device. Do not open it. */
#define KRY_ENTRY_SPECIAL 4

/** How far a packet may be shared: one of the `KRY_SCOPE_` numbers. A higher one allows more. */
typedef int32_t kry_ship_scope;
/** The product gate fails, or the kill gate is triggered. */
#define KRY_SCOPE_DO_NOT_SHIP 0
/** The savings add up, but the science gate or the external-review gate fails. */
#define KRY_SCOPE_INTERNAL 1
/** Every gate passes. */
#define KRY_SCOPE_EXTERNAL 2

/** Whether a claim may be made: one of the `KRY_CLAIM_` numbers. */
typedef int32_t kry_claim_status;
/** The evidence does not support it. */
#define KRY_CLAIM_BLOCKED 0
/** The evidence supports it. */
#define KRY_CLAIM_ALLOWED 1
/** No evidence could. */
#define KRY_CLAIM_FORBIDDEN 2
/** The most checks that the four gates have. */
#define KRY_PACKET_CHECKS 31
/** How many reasons there are for a receipt to take no row. */
#define KRY_PACKET_UNMATCHED_REASONS 7
/** The most unmatched receipts that are listed one by one. */
#define KRY_PACKET_UNMATCHED_LISTED 20
/** A buffer of this size holds the JSON report on any packet, with its NUL. */
#define KRY_PACKET_JSON_SIZE 24576
/** The most bytes of artifact.json, the usage log, the attestation, the receipts and the provider's export. */
#define KRY_PACKET_MAX_FILE 268435456
/** List a directory to no more entries than this, and refuse a larger one as `KRY_REASON_INPUT_TOO_LARGE`. */
#define KRY_PACKET_MAX_ENTRIES 50000
/** Likewise for the parts of an entry's name: "logs/usage.jsonl" has two. */
#define KRY_PACKET_MAX_LEVELS 32

/** The lowest ship scope that is valid: one of the `KRY_REQUIRE_SCOPE_` numbers. */
typedef int32_t kry_scope_requirement;
/** `KRY_SCOPE_INTERNAL` or higher. */
#define KRY_REQUIRE_SCOPE_INTERNAL 0
/** `KRY_SCOPE_EXTERNAL`. */
#define KRY_REQUIRE_SCOPE_EXTERNAL 1
/** Any, even `KRY_SCOPE_DO_NOT_SHIP`: the artifact need only be truthful. */
#define KRY_REQUIRE_SCOPE_NONE -1

/** One entry of a packet's directory, at any depth. */
typedef struct kry_packet_entry {
    /** The path from the packet's directory, with `/` between its parts: "evidence/usage.jsonl". */
    const uint8_t *name;
    /** Its length, with no NUL. */
    size_t name_len;
    /** What a `KRY_ENTRY_FILE` holds. Not used for any other kind. */
    const uint8_t *bytes;
    /** The size of a file, read or not. */
    size_t len;
    /** What it is. */
    kry_entry_kind kind;
    uint32_t reserved;
} kry_packet_entry;

/** The four gates. */
typedef struct kry_gates {
    /** The savings are positive, and a valid attestation agrees with them. */
    bool product_passes;
    /** The corpus is real, and the provider's export confirms the metered receipts. */
    bool science_passes;
    /** An outside reviewer, a buyer and counsel have each passed these very files. */
    bool external_review_passes;
    /** Nothing triggers the kill gate. */
    bool kill_is_clear;
} kry_gates;

/** What a seller may say of the packet. */
typedef struct kry_claims {
    kry_claim_status internal_efficiency_artifact;
    kry_claim_status external_verified_savings;
    kry_claim_status provider_reconciled;
    kry_claim_status real_corpus_validated;
    kry_claim_status research_grade_readiness;
    kry_claim_status production_ready;
    kry_claim_status external_review_complete;
    kry_claim_status tradeable_token;
} kry_claims;

/** The figures that the usage log gives. KRY are rounded to 2 decimals, dollars and ratios to 4. */
typedef struct kry_packet_savings {
    /** Records that count. */
    uint64_t records;
    /** All that was saved. */
    double saved_kry;
    /** The same in dollars, at list prices. */
    double saved_usd;
    /** All that was spent. */
    double spend_kry;
    /** The same in dollars. */
    double spend_usd;
    /** Saved, over saved and spent. */
    double efficiency_ratio;
    /** Savings that nothing confirms. */
    double self_reported_kry;
    /** Cache hits, discounted by what holdouts measured. */
    double holdout_validated_kry;
    /** Requests that a cheaper model served. */
    double provider_metered_kry;
    /** The share of the savings that is not self-reported. */
    double veracity_floor;
    /** Calls that the spend leaves out because their model has no price. Under kry 0.1.2 every model has one. */
    uint64_t unpriced_spend_calls;
} kry_packet_savings;

/**
 * The discount that providers' prompt caches gave on input tokens, at list prices. It is self-reported: nothing
 * attests or reconciles it, no gate looks at it, and it is no part of the savings.
 */
typedef struct kry_prompt_cache {
    /** The difference of the next two. It is negative if writing to the cache cost more than reading saved. */
    double self_reported_saving_usd;
    /** What the input of the priced calls would have cost with no cache. */
    double without_caching_usd;
    /** What it cost. */
    double actual_usd;
    /** The calls that these figures cover. */
    uint64_t priced_calls;
    /** Calls to a model that is not on the price list. */
    uint64_t unpriced_calls;
    /** Calls in a batch, a tier, a region or a context that has other prices. */
    uint64_t excluded_calls;
    /** Calls whose counts are missing or do not add up. */
    uint64_t malformed_calls;
} kry_prompt_cache;

/** How many receipts took no row for one reason. */
typedef struct kry_unmatched_count {
    /** Such as "TOKEN_MISMATCH" or "DUPLICATE_ID". */
    char reason[32];
    /** At least 1. */
    uint64_t count;
} kry_unmatched_count;

/** A receipt that took no row. */
typedef struct kry_unmatched_receipt {
    /** Why, such as "TOKEN_MISMATCH". */
    char reason[32];
    /** Its `receipt_id` if that is a short run of ASCII letters, digits, '-', '_' and '.', and otherwise "". */
    char id[40];
    /** Where it starts in the T1 manifest, or in the mint log if there is none. */
    uint64_t offset;
} kry_unmatched_receipt;

/** The receipts that took no row of the provider's export, in per-request mode. */
typedef struct kry_unmatched {
    /** How many of `by_reason` are filled in. */
    uint32_t by_reason_len;
    /** How many of `receipts` are filled in. */
    uint32_t receipts_len;
    /** All of them, counted under each reason that some receipt has. */
    kry_unmatched_count by_reason[KRY_PACKET_UNMATCHED_REASONS];
    /** The first of them, in the order of their file. */
    kry_unmatched_receipt receipts[KRY_PACKET_UNMATCHED_LISTED];
} kry_unmatched;

/** Ways in which a packet can pass and still be weak. Each is zero where it does not apply. */
typedef struct kry_weaknesses {
    /** The share of the savings that only the seller vouches for, from 0 to 1. */
    double self_reported_share;
    /** Metered receipts that no provider export confirms, though their savings count. */
    uint64_t unreconciled_receipts;
    /** Tokens by which a receipt may differ from its provider row, in per-request mode. */
    uint64_t token_tolerance;
    /** Metered receipts whose time is outside a manifest's collection window. */
    uint64_t receipts_outside_window;
    /** The provider-metered savings rest on more calls or tokens than the provider confirms: see `kry_metered`. */
    bool metered_beyond_export;
    uint8_t reserved[7];
} kry_weaknesses;

/** What the provider-metered savings rest on, beside what the provider's export confirms. No gate ties the two. */
typedef struct kry_metered {
    /** Calls that the usage log says a cheaper model served. */
    uint64_t logged_calls;
    /** Their completion tokens, from which the savings are computed. */
    uint64_t logged_completion_tokens;
    /** If `has_confirmed_calls`: receipts that the provider's export has a row for. */
    uint64_t confirmed_calls;
    /** The completion tokens of the receipts that it bills. */
    uint64_t confirmed_completion_tokens;
    /** The same with their prompt tokens. */
    uint64_t confirmed_total_tokens;
    /** False in aggregate mode, where only sums of tokens are compared. */
    bool has_confirmed_calls;
    uint8_t reserved[7];
} kry_metered;

/** A check that fails, or a trigger of the kill gate that fires. It holds no text from the packet. */
typedef struct kry_failed_check {
    /** "product", "science", "external_review" or "kill". */
    char gate[16];
    /** Its name in the artifact, such as "legal_review_valid". */
    char name[56];
    /** Why, for a person, such as "legal_review.date: lies in the future". */
    char cause[216];
} kry_failed_check;

/** What a packet's input files give. Nothing here is taken from the artifact on trust. */
typedef struct kry_packet {
    /** The savings that the usage log gives. */
    kry_packet_savings savings;
    /** What no gate looks at, and a reviewer should. */
    kry_weaknesses weaknesses;
    /** If `has_agreement`: the share of the receipts that the provider's export confirms. */
    double independent_agreement;
    /** How far the packet may be shared. */
    kry_ship_scope ship_scope;
    /** What may be claimed. */
    kry_claims claims;
    /** Which gates pass. */
    kry_gates gates;
    /** How many of `failed_checks` are filled in. */
    uint32_t failed_checks_len;
    /** Whether the receipts and the provider's export could be compared. */
    bool has_agreement;
    /** Whether the tool manifest is that of the revision whose rules these are. */
    bool known_toolchain;
    /** Whether these rules price `prompt_cache`. */
    bool has_prompt_cache;
    uint8_t reserved[1];
    /** The hash that the checklist and the report refer to. */
    uint8_t artifact_hash[32];
    /** How the receipts compare with the export, such as "RECONCILED" or "NO_ORACLE". */
    char reconciliation[32];
    /** The readiness label if the claims were allowed, such as "production_ready". Only `claims` says if they are. */
    char readiness[24];
    /** All that stands in the way of an external claim, gate by gate. */
    kry_failed_check failed_checks[KRY_PACKET_CHECKS];
    /** The calls behind the provider-metered savings. */
    kry_metered metered;
    /** How many entries were passed over as a system's leftovers, such as ".DS_Store". */
    uint64_t ignored_count;
    /** As many of their names as fit, each with its NUL, then "". Escape them before they reach a terminal. */
    char ignored[1024];
    /** The rules that it was held to: "kry 0.1.2" or "kry 0.1.16". The producer chooses, and the older grant more. */
    char rules[16];
    /** What tied the receipts to their rows: "request_id", "token_counts_only", or "" if not compared one by one. */
    char matching_basis[24];
    /** The receipts that then took no row, and why. */
    kry_unmatched unmatched;
    /** If `has_prompt_cache`: what the log says the providers' prompt caches saved. */
    kry_prompt_cache prompt_cache;
} kry_packet;

/**
 * Where a packet is not valid. A text that does not apply is "".
 *
 * These texts are UTF-8 and come from the packet: escape them before they reach a terminal. Long ones are cut
 * short, and text that the privacy scan would find is withheld.
 */
typedef struct kry_packet_fault {
    /** The entry at fault. The report's `offset` counts from its start. */
    char file[256];
    /** The JSON pointer to the value at fault, in the artifact or the checklist. */
    char pointer[256];
    /** What stands there, or the line of the FinOps report: a scalar as JSON, anything else in words. */
    char saved[128];
    /** What should stand there. */
    char derived[128];
    /** All of this with the reason, as a sentence or two for a person. */
    char message[1279];
    /** The packet names another revision of the builder, whose rules may differ from these. */
    bool unknown_toolchain;
    /** With `KRY_REASON_SCOPE_TOO_LOW`: the gates that fail, and all else that was derived. Otherwise zeros. */
    kry_packet figures;
    /** The rules that the packet was held to, if it came as far as that. */
    char rules[16];
} kry_packet_fault;

/** What the caller asks of a packet. All zeros are the defaults. */
typedef struct kry_packet_options {
    /** A lower scope gives `KRY_REASON_SCOPE_TOO_LOW`. */
    kry_scope_requirement require;
    uint32_t reserved;
} kry_packet_options;

/**
 * Tells which files have to be read, given the bytes of artifact.json, valid or not. For each entry, `limits` gets
 * the most bytes that it may have, or 0 if it need not be read. Returns false for a bad argument.
 */
KRY_MUST_USE
bool kry_packet_read_limits(size_t *limits, const kry_packet_entry *entries, size_t entries_len,
                            const uint8_t *artifact, size_t artifact_len);

/** Workspace for an ordinary packet with these entries. One that needs more gets `workspace_needed` in its report. */
size_t kry_packet_workspace_size(const kry_packet_entry *entries, size_t entries_len);

/**
 * Verifies a packet, given every entry of its directory at every depth, in any order, and the time in seconds
 * since 1970. `KRY_VALID` shows that artifact.json truthfully reports the other files, and that their gates give
 * `KRY_SCOPE_INTERNAL` or higher. Nothing in a packet is signed, so one party may have written all of it.
 *
 * `fault` may be NULL, and is filled in when the packet is not valid. `json` is NULL with length 0, or has at least
 * `KRY_PACKET_JSON_SIZE` bytes and gets the whole report as one JSON object and a NUL. Both stay empty after a bad
 * argument. The call takes up to 120 KiB of stack.
 */
KRY_MUST_USE
kry_result kry_verify_packet(void *work, size_t work_len, kry_report *report, kry_packet *out,
                             kry_packet_fault *fault, char *json, size_t json_len,
                             const kry_packet_entry *entries, size_t entries_len, int64_t now);

/** As `kry_verify_packet`, with options, which may be NULL. */
KRY_MUST_USE
kry_result kry_verify_packet_with(void *work, size_t work_len, kry_report *report, kry_packet *out,
                                  kry_packet_fault *fault, char *json, size_t json_len,
                                  const kry_packet_entry *entries, size_t entries_len, int64_t now,
                                  const kry_packet_options *options);

/** A scope's name, such as "internal_or_demo_only", as static text. Any unassigned number is "do_not_ship". */
const char *kry_ship_scope_name(kry_ship_scope scope);

/** A status's name, such as "allowed", as static text. Any unassigned number is "blocked". */
const char *kry_claim_status_name(kry_claim_status status);

/* ==== JSON: the scanner, the canonical form and the number primitives ========================================= */

/** The state of a JSON syntax check. It may be copied or moved between calls. */
typedef struct kry_json_scanner {
    uint64_t opaque[12];
} kry_json_scanner;

/**
 * Starts a check of JSON that arrives in pieces: RFC 8259 over UTF-8, at most 64 deep, with an optional
 * byte-order mark. Numbers are not converted, so their range is not checked.
 */
void kry_json_init(kry_json_scanner *scanner);

/** Reads the next piece, cut at any byte. Returns false once more input cannot change the verdict. */
bool kry_json_update(kry_json_scanner *scanner, const uint8_t *chunk, size_t chunk_len);

/** Ends the check. Returns `KRY_VALID` if the pieces were exactly one JSON value. */
KRY_MUST_USE
kry_result kry_json_final(kry_json_scanner *scanner, kry_report *report);

/**
 * A workspace size that is enough for `kry_canonicalize` and `kry_commit` on any input of this length.
 * Most documents need no more than twice their length and a few hundred bytes.
 */
size_t kry_canonical_workspace_size(size_t json_len);

/**
 * Writes the canonical form of `json` at the start of `work`, with no NUL, and its length to `canonical_len`.
 * These are the bytes of Python's `json.dumps(value, sort_keys=True, separators=(",", ":"))`.
 */
KRY_MUST_USE
kry_result kry_canonicalize(void *work, size_t work_len, kry_report *report, size_t *canonical_len,
                            const uint8_t *json, size_t json_len);

/** KRY's `commit(v)`: writes the SHA-256 of the canonical form of `json` to `digest`. */
KRY_MUST_USE
kry_result kry_commit(void *work, size_t work_len, kry_report *report, uint8_t digest[32],
                      const uint8_t *json, size_t json_len);

/**
 * KRY's `canon_f64`: writes the 16 hex digits of a double's big-endian bytes, and a NUL. For NaN and the
 * infinities it writes "" and returns false: a savings preimage has "nonfinite" there, and an action
 * preimage "ffffffffffffffff".
 */
bool kry_canon_f64(char text[17], double value);

/** Python's `round(value, places)`: the double's exact value, rounded half to even. More than 22 places give NaN. */
double kry_round(double value, uint32_t places);

/* ==== The self-test =========================================================================================== */

/**
 * Runs known answers, good and forged, through SHA-256 and each signature scheme that was built. Firmware that defines
 * the hooks of kryverify_hooks.h should call it once at start-up. If it fails, `report->field` names the hook.
 */
KRY_MUST_USE
kry_result kry_self_test(kry_report *report);

#ifdef __cplusplus
}
#endif

#endif /* KRYVERIFY_H */
