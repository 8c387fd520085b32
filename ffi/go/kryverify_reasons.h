/*
 * libkryverify: the values of `kry_reason`, each with the verdict that it implies. kryverify.h includes this.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Written from core/src/reason.rs. Run `make generate` instead of editing it.
 */

#ifndef KRYVERIFY_REASONS_H
#define KRYVERIFY_REASONS_H

/** NOT_CHECKED: Nothing has been verified. */
#define KRY_REASON_NOT_VERIFIED 0
/** VALID: Every check passed. */
#define KRY_REASON_VERIFIED 1
/** NOT_CHECKED: A required pointer is null. */
#define KRY_REASON_NULL_POINTER 2
/** NOT_CHECKED: A pointer is not aligned as the header requires. */
#define KRY_REASON_MISALIGNED 3
/** NOT_CHECKED: An argument has a value that this call does not take. */
#define KRY_REASON_BAD_ARGUMENT 4
/** NOT_CHECKED: The state was never initialised, or is already finished. */
#define KRY_REASON_BAD_STATE 5
/** NOT_CHECKED: The workspace is too small for this input. */
#define KRY_REASON_WORKSPACE_TOO_SMALL 6
/** NOT_CHECKED: The workspace is smaller than on an earlier call. */
#define KRY_REASON_WORKSPACE_SHRANK 7
/** NOT_CHECKED: The input is larger than the limit for its kind. */
#define KRY_REASON_INPUT_TOO_LARGE 8
/** NOT_CHECKED: The input could not be read. */
#define KRY_REASON_UNREADABLE 9
/** NOT_CHECKED: The system refused the memory that this input needs. */
#define KRY_REASON_OUT_OF_MEMORY 10
/** NOT_CHECKED: The firmware's own cryptography reported that it could not do the check. */
#define KRY_REASON_HARDWARE_FAILED 11
/** NOT_CHECKED: The cryptography that is linked gave a wrong answer to a known question. */
#define KRY_REASON_SELF_TEST_FAILED 12
/** PARSE_ERROR: The input ends before its JSON value does. */
#define KRY_REASON_UNEXPECTED_END 100
/** PARSE_ERROR: A JSON value was expected. */
#define KRY_REASON_EXPECTED_VALUE 101
/** PARSE_ERROR: A member name in double quotes was expected. */
#define KRY_REASON_EXPECTED_KEY 102
/** PARSE_ERROR: A colon was expected after the member name. */
#define KRY_REASON_EXPECTED_COLON 103
/** PARSE_ERROR: A comma or the closing bracket was expected. */
#define KRY_REASON_EXPECTED_COMMA 104
/** PARSE_ERROR: There is more text after the JSON value. */
#define KRY_REASON_TRAILING_DATA 105
/** PARSE_ERROR: The number is not written as JSON requires. */
#define KRY_REASON_BAD_NUMBER 106
/** PARSE_ERROR: The string has an escape that JSON does not define. */
#define KRY_REASON_BAD_ESCAPE 107
/** PARSE_ERROR: The string holds a raw control character. */
#define KRY_REASON_CONTROL_CHARACTER 108
/** PARSE_ERROR: The text is not UTF-8. */
#define KRY_REASON_BAD_UTF8 109
/** PARSE_ERROR: More than 64 arrays and objects are open at once. */
#define KRY_REASON_TOO_DEEP 110
/** PARSE_ERROR: The integer has more than 640 digits. */
#define KRY_REASON_TOO_MANY_DIGITS 111
/** PARSE_ERROR: The number is too large for a double. */
#define KRY_REASON_NUMBER_OVERFLOW 112
/** PARSE_ERROR: The input is empty. */
#define KRY_REASON_EMPTY_INPUT 113
/** PARSE_ERROR: The input is compressed with gzip: unpack it first. */
#define KRY_REASON_GZIP_INPUT 114
/** PARSE_ERROR: The input is a zip archive: unpack it first. */
#define KRY_REASON_ZIP_INPUT 115
/** INVALID: A required member is missing. */
#define KRY_REASON_MISSING_FIELD 150
/** INVALID: The value is not a JSON object. */
#define KRY_REASON_NOT_AN_OBJECT 151
/** INVALID: The value is not a JSON array. */
#define KRY_REASON_NOT_AN_ARRAY 152
/** INVALID: The value is not a string. */
#define KRY_REASON_NOT_A_STRING 153
/** INVALID: The value is not a finite number. */
#define KRY_REASON_NOT_A_NUMBER 154
/** INVALID: The value is not an integer. */
#define KRY_REASON_NOT_AN_INTEGER 155
/** INVALID: The value is negative. */
#define KRY_REASON_NEGATIVE 156
/** INVALID: The string is empty. */
#define KRY_REASON_EMPTY_STRING 157
/** INVALID: The string holds half of a surrogate pair, which has no UTF-8 form. */
#define KRY_REASON_LONE_SURROGATE 158
/** NOT_CHECKED: A root member comes too late to be checked in one pass: send the output of `kryverify canon`, or the whole document. */
#define KRY_REASON_MEMBER_ORDER 200
/** NOT_CHECKED: The link is larger than 16 MiB. */
#define KRY_REASON_LINK_TOO_LARGE 201
/** NOT_CHECKED: The document outside its links is larger than 16 MiB. */
#define KRY_REASON_ENVELOPE_TOO_LARGE 202
/** NOT_CHECKED: The chain has more than 4,294,967,295 links. */
#define KRY_REASON_TOO_MANY_LINKS 203
/** NOT_CHECKED: The multipliers are not a list of finite numbers, none of them negative. */
#define KRY_REASON_BAD_MULTIPLIERS 204
/** NOT_CHECKED: The document had to be read twice, and was changed or replaced between the two readings. */
#define KRY_REASON_CHANGED_BETWEEN_PASSES 205
/** NOT_CHECKED: This build of the library leaves out this kind of attestation. */
#define KRY_REASON_PROFILE_NOT_BUILT 206
/** INVALID: The attestation is not of the profile that was asked for. */
#define KRY_REASON_WRONG_PROFILE 210
/** INVALID: The hash version is not one that the specification defines. */
#define KRY_REASON_UNKNOWN_VERSION 211
/** INVALID: The hash version is absent or below 4, so the chain binds no amount; legacy links pass only on request. */
#define KRY_REASON_LEGACY_LINK 212
/** INVALID: A legacy link claims a tier other than self_reported. */
#define KRY_REASON_LEGACY_TIER 213
/** INVALID: A legacy link has a colon in its receipt hash, as a relabelled newer link does. */
#define KRY_REASON_LEGACY_SEPARATOR 214
/** INVALID: The hash version is lower than that of an earlier link. */
#define KRY_REASON_VERSION_DOWNGRADE 215
/** INVALID: The chain hash does not follow from this link and the one before: a link was changed, moved, added or removed. */
#define KRY_REASON_CHAIN_HASH_MISMATCH 216
/** INVALID: The receipt hash does not match the action's fields. */
#define KRY_REASON_RECEIPT_HASH_MISMATCH 217
/** INVALID: An earlier link has the same receipt id. */
#define KRY_REASON_DUPLICATE_ID 218
/** INVALID: The earn rate is not the published one for this event type. */
#define KRY_REASON_WRONG_RATE 220
/** INVALID: KRY is minted although tokens times rate is zero. */
#define KRY_REASON_MINTED_FROM_NOTHING 221
/** INVALID: The amount is not tokens times rate times a published multiplier. */
#define KRY_REASON_UNPUBLISHED_MULTIPLIER 222
/** INVALID: A provider_metered link needs a pair of integer token counts, neither negative. */
#define KRY_REASON_BAD_METERED_TOKENS 223
/** INVALID: Promotions leave a tier with less than nothing. */
#define KRY_REASON_NEGATIVE_TIER 224
/** INVALID: The attestation does not itself declare its chain valid. */
#define KRY_REASON_CHAIN_NOT_VALID 230
/** INVALID: The declared count differs from the one that the links give. */
#define KRY_REASON_COUNT_MISMATCH 231
/** INVALID: The declared figure differs from the one that the links give. */
#define KRY_REASON_AMOUNT_MISMATCH 232
/** INVALID: The declared names are not exactly those that the links use. */
#define KRY_REASON_NAMES_MISMATCH 233
/** INVALID: The declared end of the chain is not the hash of the last link. */
#define KRY_REASON_HEAD_MISMATCH 234
/** INVALID: The attestation hash does not match the document. */
#define KRY_REASON_SEAL_MISMATCH 235
/** INVALID: A hash does not match, and amounts are written as integers where the producer writes floats: JavaScript and jq turn 1.0 into 1, so verify the file as it was issued. */
#define KRY_REASON_FLOATS_RESPELLED 236
/** INVALID: The anchor is not a JSON object with KRY's schema or kind, a whole count, and a tip of 64 lower-case hex digits. */
#define KRY_REASON_BAD_ANCHOR 240
/** INVALID: The anchor is for the other kind of attestation. */
#define KRY_REASON_ANCHOR_PROFILE 241
/** INVALID: The chain does not reach the anchor: it was cut short or minted again. */
#define KRY_REASON_ANCHOR_BEYOND_CHAIN 242
/** INVALID: The chain hash differs from the anchor's: the chain was minted again. */
#define KRY_REASON_ANCHOR_MISMATCH 243
/** INVALID: The signature does not hold: the record was changed, or another key signed it. */
#define KRY_REASON_SIGNATURE_MISMATCH 300
/** INVALID: A number in the signature is outside the range that its curve allows. */
#define KRY_REASON_SIGNATURE_OUT_OF_RANGE 301
/** INVALID: The signature's R is a point of small order, which no honest signer produces. */
#define KRY_REASON_SMALL_ORDER_SIGNATURE 302
/** PARSE_ERROR: The signature is not 64 bytes long. */
#define KRY_REASON_SIGNATURE_LENGTH 303
/** PARSE_ERROR: The signature is in DER, where the format requires the 64 bytes of r and s. */
#define KRY_REASON_DER_SIGNATURE 304
/** NOT_CHECKED: The key is not 32 bytes in hex (with or without `0x`) or in base58 (with or without `ed25519:`). */
#define KRY_REASON_BAD_KEY_TEXT 310
/** NOT_CHECKED: Only Ed25519 keys are supported, and not NEAR's other key types. */
#define KRY_REASON_UNSUPPORTED_KEY_TYPE 311
/** NOT_CHECKED: The key is not a point on its curve. */
#define KRY_REASON_KEY_OFF_CURVE 312
/** NOT_CHECKED: The key has small order, so anyone could sign with it. */
#define KRY_REASON_WEAK_KEY 313
/** NOT_CHECKED: The memory does not hold a prepared key for this curve. */
#define KRY_REASON_NOT_PREPARED 314
/** INVALID: An object has the same member twice, so readers could disagree on its value. */
#define KRY_REASON_REPEATED_MEMBER 320
/** PARSE_ERROR: The text is not strict base64 of the kind that the format requires: base64url with no `=` padding in a receipt, and padded base64 in a webhook. */
#define KRY_REASON_BAD_BASE64 321
/** INVALID: The record names another issuer. */
#define KRY_REASON_ISSUER_MISMATCH 322
/** NOT_CHECKED: The record does not carry this field, so the check that was asked for cannot be made. */
#define KRY_REASON_NOTHING_TO_COMPARE 323
/** PARSE_ERROR: The input holds more than one record. */
#define KRY_REASON_SEVERAL_RECORDS 324
/** PARSE_ERROR: The input is not a PDR as raw bytes, hex, base64, a link that holds one, or a reply with pdr_b64. */
#define KRY_REASON_NOT_A_PDR 340
/** NOT_CHECKED: This looks like a shield id, which cannot be checked offline: fetch the PDR that it names. */
#define KRY_REASON_SHIELD_ID 341
/** PARSE_ERROR: The length is wrong: a PDR has 239 bytes in versions 3 and 4, 238 in version 2, and 193 in the internal form of version 3. */
#define KRY_REASON_PDR_LENGTH 342
/** PARSE_ERROR: The version is not 2, 3 or 4. */
#define KRY_REASON_PDR_VERSION 343
/** INVALID: The signature scheme is not 1, which is Ed25519. */
#define KRY_REASON_SIGNATURE_SCHEME 344
/** INVALID: The record is for another account. */
#define KRY_REASON_SUBJECT_MISMATCH 345
/** INVALID: The record is for other work. */
#define KRY_REASON_WORK_MISMATCH 346
/** INVALID: The binding hash is not that of this work, agent signature and agent key. */
#define KRY_REASON_BINDING_MISMATCH 347
/** NOT_CHECKED: A version 4 record binds the work to the agent's signature and key, so the work alone cannot be compared. */
#define KRY_REASON_AGENT_NEEDED 348
/** NOT_CHECKED: Only a version 4 record binds an agent's signature and key. */
#define KRY_REASON_NOT_BILATERAL 349
/** INVALID: The lock is not an internal record of type NEAR_ESCROW_LOCK. */
#define KRY_REASON_NOT_AN_ESCROW_LOCK 350
/** INVALID: The record is not an internal record of type NEAR_ESCROW_SETTLED. */
#define KRY_REASON_NOT_SETTLED 351
/** INVALID: The record's parent_seq is 0, or is not the lock's global_seq, or another key signed the lock. */
#define KRY_REASON_ESCROW_MISMATCH 352
/** INVALID: The record's payment type is not one of those that are accepted. */
#define KRY_REASON_PAYMENT_MISMATCH 353
/** INVALID: The message names another key than the expected one. */
#define KRY_REASON_KEY_MISMATCH 360
/** INVALID: The message is for another recipient. */
#define KRY_REASON_RECIPIENT_MISMATCH 361
/** INVALID: The nonce is not the expected one: the message may be a replay. */
#define KRY_REASON_NONCE_MISMATCH 362
/** PARSE_ERROR: The nonce is not 32 bytes in base64, in hex or as numbers. */
#define KRY_REASON_BAD_NONCE 363
/** PARSE_ERROR: The signature is not 64 bytes in base64, in hex, as `ed25519:<base58>` or as numbers. */
#define KRY_REASON_BAD_SIGNATURE_TEXT 364
/** NOT_CHECKED: The wallet's reply leaves out this part of what was signed, so the caller must give it. */
#define KRY_REASON_CHALLENGE_NEEDED 365
/** INVALID: The message is not the expected one. */
#define KRY_REASON_MESSAGE_MISMATCH 366
/** INVALID: The callback URL is not the expected one. */
#define KRY_REASON_CALLBACK_MISMATCH 367
/** INVALID: The key that the message names is not 32 bytes in any of the ways that NEAR's tools write one. */
#define KRY_REASON_BAD_PUBLIC_KEY 368
/** PARSE_ERROR: The value is not 64 hex digits. */
#define KRY_REASON_BAD_HASH 370
/** INVALID: The proof is for a tree of another size. */
#define KRY_REASON_TREE_SIZE_MISMATCH 371
/** INVALID: The index is not below the tree's size. */
#define KRY_REASON_INDEX_BEYOND_TREE 372
/** INVALID: The path has the wrong number of hashes for this place in a tree of this size. */
#define KRY_REASON_PATH_LENGTH 373
/** INVALID: The path does not lead from the leaf to this root. */
#define KRY_REASON_ROOT_MISMATCH 374
/** NOT_CHECKED: An anchor proof does not hold its leaf, so the caller must give it. */
#define KRY_REASON_LEAF_NEEDED 375
/** INVALID: The proof is for another leaf. */
#define KRY_REASON_LEAF_MISMATCH 376
/** INVALID: The proof does not show that the newer tree starts with the older one. */
#define KRY_REASON_TREES_INCONSISTENT 377
/** INVALID: The proof is for a tree with another root. */
#define KRY_REASON_OTHER_TREE 378
/** NOT_CHECKED: The older tree must have at least one leaf, and no more than the newer one. */
#define KRY_REASON_BAD_OLDER_TREE 379
/** NOT_CHECKED: The JWKS is not a JSON object with one array named keys. */
#define KRY_REASON_BAD_JWKS 380
/** INVALID: No key in the JWKS has this kid. */
#define KRY_REASON_UNKNOWN_KID 381
/** INVALID: The JWKS has this kid, but not as a P-256 key whose use, alg and key_ops allow this check. */
#define KRY_REASON_UNSUITABLE_KEY 382
/** NOT_CHECKED: The key's coordinate is too short or too long: it must be 32 bytes, leading zeros included. */
#define KRY_REASON_COORDINATE_LENGTH 383
/** NOT_CHECKED: The key's coordinate is missing, or is not unpadded base64url. */
#define KRY_REASON_BAD_COORDINATE 384
/** NOT_CHECKED: The key has a member twice, or has more than 64 members. */
#define KRY_REASON_AMBIGUOUS_KEY 385
/** PARSE_ERROR: The receipt is not three parts joined by dots. */
#define KRY_REASON_NOT_A_JWS 400
/** INVALID: The algorithm is not ES256. */
#define KRY_REASON_WRONG_ALGORITHM 401
/** INVALID: The type is not ckrets-receipt+jwt. */
#define KRY_REASON_WRONG_TYPE 402
/** INVALID: The header marks extensions as critical, and a receipt has none. */
#define KRY_REASON_CRITICAL_HEADER 403
/** INVALID: The receipt is for another token. */
#define KRY_REASON_TOKEN_MISMATCH 404
/** INVALID: The digest is not that of this value under this digest key; every byte counts, a final newline too. */
#define KRY_REASON_VALUE_MISMATCH 405
/** INVALID: The digest is not that of this value under this digest key; ce is true, so the value to give is the ciphertext. */
#define KRY_REASON_CIPHERTEXT_MISMATCH 406
/** INVALID: The receipt is for another policy. */
#define KRY_REASON_POLICY_MISMATCH 407
/** NOT_CHECKED: The digest key is not 1 to 64 bytes in unpadded base64url. */
#define KRY_REASON_BAD_DIGEST_KEY 408
/** NOT_CHECKED: A policy is a JSON object of exactly audience (a string or null), passphrase (true or false), reveals and ttl (whole numbers). */
#define KRY_REASON_BAD_POLICY 409
/** INVALID: The receipt records another kind of event. */
#define KRY_REASON_EVENT_MISMATCH 410
/** INVALID: A required header is missing. */
#define KRY_REASON_MISSING_HEADER 420
/** INVALID: The header appears twice. */
#define KRY_REASON_REPEATED_HEADER 421
/** INVALID: A signed value holds a line break. */
#define KRY_REASON_LINE_BREAK 422
/** INVALID: The header is not in the one form that ckrets sends. */
#define KRY_REASON_HEADER_SHAPE 423
/** INVALID: The digest is not that of the body, whose exact bytes are signed: a changed encoding, indentation or final newline breaks it. */
#define KRY_REASON_BODY_MISMATCH 424
/** INVALID: The delivery was signed more than 300 seconds ago. */
#define KRY_REASON_TOO_OLD 425
/** INVALID: The delivery is dated more than 60 seconds in the future. */
#define KRY_REASON_TOO_NEW 426
/** INVALID: The signature expired more than 60 seconds ago. */
#define KRY_REASON_EXPIRED 427
/** INVALID: The body's id differs from the webhook-id header. */
#define KRY_REASON_EVENT_ID_MISMATCH 428
/** PARSE_ERROR: A line of the headers is not a name, a colon and a value. */
#define KRY_REASON_NOT_A_HEADER 429
/** INVALID: A file that the packet needs is missing. */
#define KRY_REASON_PACKET_FILE_MISSING 500
/** INVALID: The file is not a KRY verified-savings artifact. */
#define KRY_REASON_NOT_AN_ARTIFACT 501
/** INVALID: The artifact hash does not match the artifact. */
#define KRY_REASON_ARTIFACT_HASH_MISMATCH 502
/** INVALID: The tool manifest's digest does not match its list of files. */
#define KRY_REASON_TOOL_MANIFEST_MISMATCH 503
/** INVALID: An input's path does not name a file inside the packet. */
#define KRY_REASON_BAD_INPUT_PATH 504
/** INVALID: A setting in command_inputs is missing, unknown or out of range. */
#define KRY_REASON_BAD_SETTING 505
/** INVALID: The usage log is malformed, so no savings can be derived. */
#define KRY_REASON_BAD_USAGE_LOG 506
/** INVALID: The artifact differs from the one that its inputs give. */
#define KRY_REASON_ARTIFACT_MISMATCH 507
/** INVALID: The packet holds an entry that the artifact does not name. */
#define KRY_REASON_UNBOUND_ENTRY 508
/** INVALID: The entry is a symlink, a special file or a directory where a file must be. */
#define KRY_REASON_NOT_A_FILE 509
/** INVALID: The packet holds or names a private mint log or ledger. */
#define KRY_REASON_PRIVATE_FILE 510
/** INVALID: A public file holds private text, or cannot be scanned for it. */
#define KRY_REASON_PRIVATE_TEXT 511
/** INVALID: The reviewer checklist does not agree with the artifact. */
#define KRY_REASON_CHECKLIST_MISMATCH 512
/** INVALID: The FinOps report does not agree with the artifact. */
#define KRY_REASON_REPORT_MISMATCH 513
/** NOT_CHECKED: Matching receipts to provider rows at this tolerance takes more steps than the limit. */
#define KRY_REASON_WORK_BUDGET 514
/** INVALID: The file is not the one that the artifact records. */
#define KRY_REASON_INPUT_CHANGED 515
/** INVALID: The artifact is truthful, but its gates give a lower ship scope than the required one. */
#define KRY_REASON_SCOPE_TOO_LOW 516
/** NOT_CHECKED: The artifact comes from a builder whose rules are neither those of kry 0.1.2 nor those of kry 0.1.16. */
#define KRY_REASON_UNKNOWN_PACKET_RULES 517
/** NOT_CHECKED: The registry is larger than 1 GiB. */
#define KRY_REASON_REGISTRY_TOO_LARGE 600
/** NOT_CHECKED: A line of the registry is longer than 64 MiB. */
#define KRY_REASON_LINE_TOO_LONG 601
/** NOT_CHECKED: The registry and its anchor have more than 4,194,304 parties and grant ids. */
#define KRY_REASON_TOO_MANY_NAMES 602
/** INVALID: The amount is not above 0. */
#define KRY_REASON_NOT_POSITIVE 610
/** INVALID: The entry has both grant_id and grant_ids. */
#define KRY_REASON_BOTH_GRANT_FORMS 611
/** INVALID: A grant id holds a colon or a comma, so the entry's hash could stand for another entry. */
#define KRY_REASON_SEPARATOR_IN_ID 612
/** INVALID: The entry names another predecessor than the one before it: an entry was moved, added or removed. */
#define KRY_REASON_ENTRY_OUT_OF_PLACE 613
/** INVALID: The hash does not follow from this entry and the one before: an entry was changed, moved, added or removed. */
#define KRY_REASON_ENTRY_HASH_MISMATCH 614
/** INVALID: The registry settles this grant id a second time. */
#define KRY_REASON_GRANT_SETTLED_TWICE 615
/** INVALID: The anchor is not a JSON object with the schema kry_settlement_anchor/v1 and, under settled, a number for each party that is not negative. */
#define KRY_REASON_BAD_REGISTRY_ANCHOR 620
/** INVALID: A party has settled less than the anchor says: the registry was cut short or written again. */
#define KRY_REASON_SETTLED_BELOW_ANCHOR 621
/** NOT_CHECKED: An offer needs a party, and its name must not be empty. */
#define KRY_REASON_PARTY_NEEDED 630
/** INVALID: The offer is not a finite number above 0. */
#define KRY_REASON_BAD_OFFER 631
/** INVALID: The offer is more than the party has left. */
#define KRY_REASON_OFFER_TOO_LARGE 632
/** NOT_CHECKED: The signature file, the key or the policy is larger than 1 MiB. */
#define KRY_REASON_PROOF_TOO_LARGE 650
/** NOT_CHECKED: The key is not padded base64 on one line. */
#define KRY_REASON_BAD_SIGNER_KEY 651
/** NOT_CHECKED: The key is of the wrong size: an ML-DSA public key has 1312, 1952 or 2592 bytes. */
#define KRY_REASON_SIGNER_KEY_LENGTH 652
/** NOT_CHECKED: The policy is not a JSON object with one alg (ML-DSA-44, ML-DSA-65 or ML-DSA-87), one threshold and one list of signers. */
#define KRY_REASON_BAD_COUNCIL 653
/** NOT_CHECKED: The policy's threshold is not an integer from 1 to the number of its signers. */
#define KRY_REASON_BAD_THRESHOLD 654
/** NOT_CHECKED: A signer's key is not in padded base64, or is of the wrong size for the policy's alg. */
#define KRY_REASON_BAD_MEMBER_KEY 655
/** NOT_CHECKED: A signer's fingerprint is not the first 16 hex digits of the key's SHA-256. */
#define KRY_REASON_WRONG_FINGERPRINT 656
/** NOT_CHECKED: The policy lists a key twice. */
#define KRY_REASON_REPEATED_SIGNER 657
/** NOT_CHECKED: The policy has more than 64 signers. */
#define KRY_REASON_TOO_MANY_SIGNERS 658
/** NOT_CHECKED: The scheme is not kry-pqc/v1, kry-pqc/v2 or kry-pqc-threshold/v2. */
#define KRY_REASON_UNKNOWN_SCHEME 660
/** NOT_CHECKED: The signature is a council's where one signer's key was given, or one signer's where a council's policy was. */
#define KRY_REASON_OTHER_KIND_OF_SIGNER 661
/** INVALID: The key is of the wrong size for the signature's algorithm, so another key signed. */
#define KRY_REASON_ALGORITHM_MISMATCH 662
/** INVALID: The digest is not 64 lower-case hex digits. */
#define KRY_REASON_BAD_DIGEST_TEXT 663
/** INVALID: The signature is not in padded base64 on one line, or is of the wrong size for its algorithm. */
#define KRY_REASON_BAD_ML_DSA_SIGNATURE 664
/** INVALID: The signatures were made under another policy. */
#define KRY_REASON_COUNCIL_MISMATCH 665
/** INVALID: This is not the file that was signed. Every byte counts, so one that was saved again, even with only a new final newline, fails. */
#define KRY_REASON_NOT_THE_SIGNED_FILE 666
/** INVALID: Fewer members of the council have a good signature than its threshold. */
#define KRY_REASON_TOO_FEW_SIGNERS 667
/** NOT_CHECKED: The algorithm is not ML-DSA-44, ML-DSA-65 or ML-DSA-87. */
#define KRY_REASON_UNKNOWN_ALGORITHM 668

#endif /* KRYVERIFY_REASONS_H */
