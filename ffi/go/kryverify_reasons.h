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
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_MEMBER_ORDER 200
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_LINK_TOO_LARGE 201
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_ENVELOPE_TOO_LARGE 202
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_TOO_MANY_LINKS 203
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_MULTIPLIERS 204
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_CHANGED_BETWEEN_PASSES 205
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_PROFILE_NOT_BUILT 206
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_WRONG_PROFILE 210
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_UNKNOWN_VERSION 211
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_LEGACY_LINK 212
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_LEGACY_TIER 213
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_LEGACY_SEPARATOR 214
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_VERSION_DOWNGRADE 215
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_CHAIN_HASH_MISMATCH 216
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_RECEIPT_HASH_MISMATCH 217
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_DUPLICATE_ID 218
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_WRONG_RATE 220
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_MINTED_FROM_NOTHING 221
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_UNPUBLISHED_MULTIPLIER 222
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_METERED_TOKENS 223
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_NEGATIVE_TIER 224
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_CHAIN_NOT_VALID 230
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_COUNT_MISMATCH 231
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_AMOUNT_MISMATCH 232
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_NAMES_MISMATCH 233
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_HEAD_MISMATCH 234
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_SEAL_MISMATCH 235
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_FLOATS_RESPELLED 236
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_ANCHOR 240
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_ANCHOR_PROFILE 241
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_ANCHOR_BEYOND_CHAIN 242
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_ANCHOR_MISMATCH 243
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_SIGNATURE_MISMATCH 300
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_SIGNATURE_OUT_OF_RANGE 301
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_SMALL_ORDER_SIGNATURE 302
/** PARSE_ERROR: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_SIGNATURE_LENGTH 303
/** PARSE_ERROR: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_DER_SIGNATURE 304
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_KEY_TEXT 310
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_UNSUPPORTED_KEY_TYPE 311
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_KEY_OFF_CURVE 312
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_WEAK_KEY 313
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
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
/** PARSE_ERROR: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_NOT_A_PDR 340
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_SHIELD_ID 341
/** PARSE_ERROR: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_PDR_LENGTH 342
/** PARSE_ERROR: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_PDR_VERSION 343
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_SIGNATURE_SCHEME 344
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_SUBJECT_MISMATCH 345
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_WORK_MISMATCH 346
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BINDING_MISMATCH 347
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_AGENT_NEEDED 348
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_NOT_BILATERAL 349
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_NOT_AN_ESCROW_LOCK 350
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_NOT_SETTLED 351
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_ESCROW_MISMATCH 352
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_PAYMENT_MISMATCH 353
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_KEY_MISMATCH 360
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_RECIPIENT_MISMATCH 361
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_NONCE_MISMATCH 362
/** PARSE_ERROR: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_NONCE 363
/** PARSE_ERROR: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_SIGNATURE_TEXT 364
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_CHALLENGE_NEEDED 365
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_MESSAGE_MISMATCH 366
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_CALLBACK_MISMATCH 367
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_PUBLIC_KEY 368
/** PARSE_ERROR: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_HASH 370
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_TREE_SIZE_MISMATCH 371
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_INDEX_BEYOND_TREE 372
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_PATH_LENGTH 373
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_ROOT_MISMATCH 374
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_JWKS 380
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_UNKNOWN_KID 381
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_UNSUITABLE_KEY 382
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_COORDINATE_LENGTH 383
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_COORDINATE 384
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_AMBIGUOUS_KEY 385
/** PARSE_ERROR: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_NOT_A_JWS 400
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_WRONG_ALGORITHM 401
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_WRONG_TYPE 402
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_CRITICAL_HEADER 403
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_TOKEN_MISMATCH 404
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_VALUE_MISMATCH 405
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_CIPHERTEXT_MISMATCH 406
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_POLICY_MISMATCH 407
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_DIGEST_KEY 408
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_POLICY 409
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_EVENT_MISMATCH 410
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_MISSING_HEADER 420
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_REPEATED_HEADER 421
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_LINE_BREAK 422
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_HEADER_SHAPE 423
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BODY_MISMATCH 424
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_TOO_OLD 425
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_TOO_NEW 426
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_EXPIRED 427
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_EVENT_ID_MISMATCH 428
/** PARSE_ERROR: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_NOT_A_HEADER 429
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_PACKET_FILE_MISSING 500
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_NOT_AN_ARTIFACT 501
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_ARTIFACT_HASH_MISMATCH 502
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_TOOL_MANIFEST_MISMATCH 503
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_INPUT_PATH 504
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_SETTING 505
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_BAD_USAGE_LOG 506
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_ARTIFACT_MISMATCH 507
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_UNBOUND_ENTRY 508
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_NOT_A_FILE 509
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_PRIVATE_FILE 510
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_PRIVATE_TEXT 511
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_CHECKLIST_MISMATCH 512
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_REPORT_MISMATCH 513
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_WORK_BUDGET 514
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_INPUT_CHANGED 515
/** INVALID: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_SCOPE_TOO_LOW 516
/** NOT_CHECKED: This belongs to a format that this build of the library leaves out. */
#define KRY_REASON_UNKNOWN_PACKET_RULES 517

#endif /* KRYVERIFY_REASONS_H */
