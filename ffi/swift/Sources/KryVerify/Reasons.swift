// Written by `make generate`.

import CKryVerify

extension Reason {
    /// NOT_CHECKED: Nothing has been verified.
    public static let notVerified = Self(rawValue: KRY_REASON_NOT_VERIFIED)
    /// NOT_CHECKED: A required pointer is null.
    public static let nullPointer = Self(rawValue: KRY_REASON_NULL_POINTER)
    /// NOT_CHECKED: A pointer is not aligned as the header requires.
    public static let misaligned = Self(rawValue: KRY_REASON_MISALIGNED)
    /// NOT_CHECKED: An argument has a value that this call does not take.
    public static let badArgument = Self(rawValue: KRY_REASON_BAD_ARGUMENT)
    /// NOT_CHECKED: The state was never initialised, or is already finished.
    public static let badState = Self(rawValue: KRY_REASON_BAD_STATE)
    /// NOT_CHECKED: The workspace is too small for this input.
    public static let workspaceTooSmall = Self(rawValue: KRY_REASON_WORKSPACE_TOO_SMALL)
    /// NOT_CHECKED: The workspace is smaller than on an earlier call.
    public static let workspaceShrank = Self(rawValue: KRY_REASON_WORKSPACE_SHRANK)
    /// NOT_CHECKED: The input is larger than the limit for its kind.
    public static let inputTooLarge = Self(rawValue: KRY_REASON_INPUT_TOO_LARGE)
    /// NOT_CHECKED: The input could not be read.
    public static let unreadable = Self(rawValue: KRY_REASON_UNREADABLE)
    /// NOT_CHECKED: The system refused the memory that this input needs.
    public static let outOfMemory = Self(rawValue: KRY_REASON_OUT_OF_MEMORY)
    /// NOT_CHECKED: The firmware's own cryptography reported that it could not do the check.
    public static let hardwareFailed = Self(rawValue: KRY_REASON_HARDWARE_FAILED)
    /// NOT_CHECKED: The cryptography that is linked gave a wrong answer to a known question.
    public static let selfTestFailed = Self(rawValue: KRY_REASON_SELF_TEST_FAILED)
    /// PARSE_ERROR: The input ends before its JSON value does.
    public static let unexpectedEnd = Self(rawValue: KRY_REASON_UNEXPECTED_END)
    /// PARSE_ERROR: A JSON value was expected.
    public static let expectedValue = Self(rawValue: KRY_REASON_EXPECTED_VALUE)
    /// PARSE_ERROR: A member name in double quotes was expected.
    public static let expectedKey = Self(rawValue: KRY_REASON_EXPECTED_KEY)
    /// PARSE_ERROR: A colon was expected after the member name.
    public static let expectedColon = Self(rawValue: KRY_REASON_EXPECTED_COLON)
    /// PARSE_ERROR: A comma or the closing bracket was expected.
    public static let expectedComma = Self(rawValue: KRY_REASON_EXPECTED_COMMA)
    /// PARSE_ERROR: There is more text after the JSON value.
    public static let trailingData = Self(rawValue: KRY_REASON_TRAILING_DATA)
    /// PARSE_ERROR: The number is not written as JSON requires.
    public static let badNumber = Self(rawValue: KRY_REASON_BAD_NUMBER)
    /// PARSE_ERROR: The string has an escape that JSON does not define.
    public static let badEscape = Self(rawValue: KRY_REASON_BAD_ESCAPE)
    /// PARSE_ERROR: The string holds a raw control character.
    public static let controlCharacter = Self(rawValue: KRY_REASON_CONTROL_CHARACTER)
    /// PARSE_ERROR: The text is not UTF-8.
    public static let badUTF8 = Self(rawValue: KRY_REASON_BAD_UTF8)
    /// PARSE_ERROR: More than 64 arrays and objects are open at once.
    public static let tooDeep = Self(rawValue: KRY_REASON_TOO_DEEP)
    /// PARSE_ERROR: The integer has more than 640 digits.
    public static let tooManyDigits = Self(rawValue: KRY_REASON_TOO_MANY_DIGITS)
    /// PARSE_ERROR: The number is too large for a double.
    public static let numberOverflow = Self(rawValue: KRY_REASON_NUMBER_OVERFLOW)
    /// PARSE_ERROR: The input is empty.
    public static let emptyInput = Self(rawValue: KRY_REASON_EMPTY_INPUT)
    /// PARSE_ERROR: The input is compressed with gzip: unpack it first.
    public static let gzipInput = Self(rawValue: KRY_REASON_GZIP_INPUT)
    /// PARSE_ERROR: The input is a zip archive: unpack it first.
    public static let zipInput = Self(rawValue: KRY_REASON_ZIP_INPUT)
    /// INVALID: A required member is missing.
    public static let missingField = Self(rawValue: KRY_REASON_MISSING_FIELD)
    /// INVALID: The value is not a JSON object.
    public static let notAnObject = Self(rawValue: KRY_REASON_NOT_AN_OBJECT)
    /// INVALID: The value is not a JSON array.
    public static let notAnArray = Self(rawValue: KRY_REASON_NOT_AN_ARRAY)
    /// INVALID: The value is not a string.
    public static let notAString = Self(rawValue: KRY_REASON_NOT_A_STRING)
    /// INVALID: The value is not a finite number.
    public static let notANumber = Self(rawValue: KRY_REASON_NOT_A_NUMBER)
    /// INVALID: The value is not an integer.
    public static let notAnInteger = Self(rawValue: KRY_REASON_NOT_AN_INTEGER)
    /// INVALID: The value is negative.
    public static let negative = Self(rawValue: KRY_REASON_NEGATIVE)
    /// INVALID: The string is empty.
    public static let emptyString = Self(rawValue: KRY_REASON_EMPTY_STRING)
    /// INVALID: The string holds half of a surrogate pair, which has no UTF-8 form.
    public static let loneSurrogate = Self(rawValue: KRY_REASON_LONE_SURROGATE)
    /// NOT_CHECKED: A root member comes too late to be checked in one pass: send the output of `kryverify canon`, or the whole document.
    public static let memberOrder = Self(rawValue: KRY_REASON_MEMBER_ORDER)
    /// NOT_CHECKED: The link is larger than 16 MiB.
    public static let linkTooLarge = Self(rawValue: KRY_REASON_LINK_TOO_LARGE)
    /// NOT_CHECKED: The document outside its links is larger than 16 MiB.
    public static let envelopeTooLarge = Self(rawValue: KRY_REASON_ENVELOPE_TOO_LARGE)
    /// NOT_CHECKED: The chain has more than 4,294,967,295 links.
    public static let tooManyLinks = Self(rawValue: KRY_REASON_TOO_MANY_LINKS)
    /// NOT_CHECKED: The multipliers are not a list of finite numbers, none of them negative.
    public static let badMultipliers = Self(rawValue: KRY_REASON_BAD_MULTIPLIERS)
    /// NOT_CHECKED: The document had to be read twice, and was changed or replaced between the two readings.
    public static let changedBetweenPasses = Self(rawValue: KRY_REASON_CHANGED_BETWEEN_PASSES)
    /// NOT_CHECKED: This build of the library leaves out this kind of attestation.
    public static let profileNotBuilt = Self(rawValue: KRY_REASON_PROFILE_NOT_BUILT)
    /// INVALID: The attestation is not of the profile that was asked for.
    public static let wrongProfile = Self(rawValue: KRY_REASON_WRONG_PROFILE)
    /// INVALID: The hash version is not one that the specification defines.
    public static let unknownVersion = Self(rawValue: KRY_REASON_UNKNOWN_VERSION)
    /// INVALID: The hash version is absent or below 4, so the chain binds no amount; legacy links pass only on request.
    public static let legacyLink = Self(rawValue: KRY_REASON_LEGACY_LINK)
    /// INVALID: A legacy link claims a tier other than self_reported.
    public static let legacyTier = Self(rawValue: KRY_REASON_LEGACY_TIER)
    /// INVALID: A legacy link has a colon in its receipt hash, as a relabelled newer link does.
    public static let legacySeparator = Self(rawValue: KRY_REASON_LEGACY_SEPARATOR)
    /// INVALID: The hash version is lower than that of an earlier link.
    public static let versionDowngrade = Self(rawValue: KRY_REASON_VERSION_DOWNGRADE)
    /// INVALID: The chain hash does not follow from this link and the one before: a link was changed, moved, added or removed.
    public static let chainHashMismatch = Self(rawValue: KRY_REASON_CHAIN_HASH_MISMATCH)
    /// INVALID: The receipt hash does not match the action's fields.
    public static let receiptHashMismatch = Self(rawValue: KRY_REASON_RECEIPT_HASH_MISMATCH)
    /// INVALID: An earlier link has the same receipt id.
    public static let duplicateID = Self(rawValue: KRY_REASON_DUPLICATE_ID)
    /// INVALID: The earn rate is not the published one for this event type.
    public static let wrongRate = Self(rawValue: KRY_REASON_WRONG_RATE)
    /// INVALID: KRY is minted although tokens times rate is zero.
    public static let mintedFromNothing = Self(rawValue: KRY_REASON_MINTED_FROM_NOTHING)
    /// INVALID: The amount is not tokens times rate times a published multiplier.
    public static let unpublishedMultiplier = Self(rawValue: KRY_REASON_UNPUBLISHED_MULTIPLIER)
    /// INVALID: A provider_metered link needs a pair of integer token counts, neither negative.
    public static let badMeteredTokens = Self(rawValue: KRY_REASON_BAD_METERED_TOKENS)
    /// INVALID: Promotions leave a tier with less than nothing.
    public static let negativeTier = Self(rawValue: KRY_REASON_NEGATIVE_TIER)
    /// INVALID: The attestation does not itself declare its chain valid.
    public static let chainNotValid = Self(rawValue: KRY_REASON_CHAIN_NOT_VALID)
    /// INVALID: The declared count differs from the one that the links give.
    public static let countMismatch = Self(rawValue: KRY_REASON_COUNT_MISMATCH)
    /// INVALID: The declared figure differs from the one that the links give.
    public static let amountMismatch = Self(rawValue: KRY_REASON_AMOUNT_MISMATCH)
    /// INVALID: The declared names are not exactly those that the links use.
    public static let namesMismatch = Self(rawValue: KRY_REASON_NAMES_MISMATCH)
    /// INVALID: The declared end of the chain is not the hash of the last link.
    public static let headMismatch = Self(rawValue: KRY_REASON_HEAD_MISMATCH)
    /// INVALID: The attestation hash does not match the document.
    public static let sealMismatch = Self(rawValue: KRY_REASON_SEAL_MISMATCH)
    /// INVALID: A hash does not match, and amounts are written as integers where the producer writes floats: JavaScript and jq turn 1.0 into 1, so verify the file as it was issued.
    public static let floatsRespelled = Self(rawValue: KRY_REASON_FLOATS_RESPELLED)
    /// INVALID: The anchor is not a JSON object with KRY's schema or kind, a whole count, and a tip of 64 lower-case hex digits.
    public static let badAnchor = Self(rawValue: KRY_REASON_BAD_ANCHOR)
    /// INVALID: The anchor is for the other kind of attestation.
    public static let anchorProfile = Self(rawValue: KRY_REASON_ANCHOR_PROFILE)
    /// INVALID: The chain does not reach the anchor: it was cut short or minted again.
    public static let anchorBeyondChain = Self(rawValue: KRY_REASON_ANCHOR_BEYOND_CHAIN)
    /// INVALID: The chain hash differs from the anchor's: the chain was minted again.
    public static let anchorMismatch = Self(rawValue: KRY_REASON_ANCHOR_MISMATCH)
    /// INVALID: The signature does not hold: the record was changed, or another key signed it.
    public static let signatureMismatch = Self(rawValue: KRY_REASON_SIGNATURE_MISMATCH)
    /// INVALID: A number in the signature is outside the range that its curve allows.
    public static let signatureOutOfRange = Self(rawValue: KRY_REASON_SIGNATURE_OUT_OF_RANGE)
    /// INVALID: The signature's R is a point of small order, which no honest signer produces.
    public static let smallOrderSignature = Self(rawValue: KRY_REASON_SMALL_ORDER_SIGNATURE)
    /// PARSE_ERROR: The signature is not 64 bytes long.
    public static let signatureLength = Self(rawValue: KRY_REASON_SIGNATURE_LENGTH)
    /// PARSE_ERROR: The signature is in DER, where the format requires the 64 bytes of r and s.
    public static let derSignature = Self(rawValue: KRY_REASON_DER_SIGNATURE)
    /// NOT_CHECKED: The key is not 32 bytes in hex (with or without `0x`) or in base58 (with or without `ed25519:`).
    public static let badKeyText = Self(rawValue: KRY_REASON_BAD_KEY_TEXT)
    /// NOT_CHECKED: Only Ed25519 keys are supported, and not NEAR's other key types.
    public static let unsupportedKeyType = Self(rawValue: KRY_REASON_UNSUPPORTED_KEY_TYPE)
    /// NOT_CHECKED: The key is not a point on its curve.
    public static let keyOffCurve = Self(rawValue: KRY_REASON_KEY_OFF_CURVE)
    /// NOT_CHECKED: The key has small order, so anyone could sign with it.
    public static let weakKey = Self(rawValue: KRY_REASON_WEAK_KEY)
    /// NOT_CHECKED: The memory does not hold a prepared key for this curve.
    public static let notPrepared = Self(rawValue: KRY_REASON_NOT_PREPARED)
    /// INVALID: An object has the same member twice, so readers could disagree on its value.
    public static let repeatedMember = Self(rawValue: KRY_REASON_REPEATED_MEMBER)
    /// PARSE_ERROR: The text is not strict base64 of the kind that the format requires: base64url with no `=` padding in a receipt, and padded base64 in a webhook.
    public static let badBase64 = Self(rawValue: KRY_REASON_BAD_BASE64)
    /// INVALID: The record names another issuer.
    public static let issuerMismatch = Self(rawValue: KRY_REASON_ISSUER_MISMATCH)
    /// NOT_CHECKED: The record does not carry this field, so the check that was asked for cannot be made.
    public static let nothingToCompare = Self(rawValue: KRY_REASON_NOTHING_TO_COMPARE)
    /// PARSE_ERROR: The input holds more than one record.
    public static let severalRecords = Self(rawValue: KRY_REASON_SEVERAL_RECORDS)
    /// PARSE_ERROR: The input is not a PDR as raw bytes, hex, base64, a link that holds one, or a reply with pdr_b64.
    public static let notAPDR = Self(rawValue: KRY_REASON_NOT_A_PDR)
    /// NOT_CHECKED: This looks like a shield id, which cannot be checked offline: fetch the PDR that it names.
    public static let shieldID = Self(rawValue: KRY_REASON_SHIELD_ID)
    /// PARSE_ERROR: The length is wrong: a PDR has 239 bytes in versions 3 and 4, 238 in version 2, and 193 in the internal form of version 3.
    public static let pdrLength = Self(rawValue: KRY_REASON_PDR_LENGTH)
    /// PARSE_ERROR: The version is not 2, 3 or 4.
    public static let pdrVersion = Self(rawValue: KRY_REASON_PDR_VERSION)
    /// INVALID: The signature scheme is not 1, which is Ed25519.
    public static let signatureScheme = Self(rawValue: KRY_REASON_SIGNATURE_SCHEME)
    /// INVALID: The record is for another account.
    public static let subjectMismatch = Self(rawValue: KRY_REASON_SUBJECT_MISMATCH)
    /// INVALID: The record is for other work.
    public static let workMismatch = Self(rawValue: KRY_REASON_WORK_MISMATCH)
    /// INVALID: The binding hash is not that of this work, agent signature and agent key.
    public static let bindingMismatch = Self(rawValue: KRY_REASON_BINDING_MISMATCH)
    /// NOT_CHECKED: A version 4 record binds the work to the agent's signature and key, so the work alone cannot be compared.
    public static let agentNeeded = Self(rawValue: KRY_REASON_AGENT_NEEDED)
    /// NOT_CHECKED: Only a version 4 record binds an agent's signature and key.
    public static let notBilateral = Self(rawValue: KRY_REASON_NOT_BILATERAL)
    /// INVALID: The lock is not an internal record of type NEAR_ESCROW_LOCK.
    public static let notAnEscrowLock = Self(rawValue: KRY_REASON_NOT_AN_ESCROW_LOCK)
    /// INVALID: The record is not an internal record of type NEAR_ESCROW_SETTLED.
    public static let notSettled = Self(rawValue: KRY_REASON_NOT_SETTLED)
    /// INVALID: The record's parent_seq is 0, or is not the lock's global_seq, or another key signed the lock.
    public static let escrowMismatch = Self(rawValue: KRY_REASON_ESCROW_MISMATCH)
    /// INVALID: The record's payment type is not one of those that are accepted.
    public static let paymentMismatch = Self(rawValue: KRY_REASON_PAYMENT_MISMATCH)
    /// INVALID: The message names another key than the expected one.
    public static let keyMismatch = Self(rawValue: KRY_REASON_KEY_MISMATCH)
    /// INVALID: The message is for another recipient.
    public static let recipientMismatch = Self(rawValue: KRY_REASON_RECIPIENT_MISMATCH)
    /// INVALID: The nonce is not the expected one: the message may be a replay.
    public static let nonceMismatch = Self(rawValue: KRY_REASON_NONCE_MISMATCH)
    /// PARSE_ERROR: The nonce is not 32 bytes in base64, in hex or as numbers.
    public static let badNonce = Self(rawValue: KRY_REASON_BAD_NONCE)
    /// PARSE_ERROR: The signature is not 64 bytes in base64, in hex, as `ed25519:<base58>` or as numbers.
    public static let badSignatureText = Self(rawValue: KRY_REASON_BAD_SIGNATURE_TEXT)
    /// NOT_CHECKED: The wallet's reply leaves out this part of what was signed, so the caller must give it.
    public static let challengeNeeded = Self(rawValue: KRY_REASON_CHALLENGE_NEEDED)
    /// INVALID: The message is not the expected one.
    public static let messageMismatch = Self(rawValue: KRY_REASON_MESSAGE_MISMATCH)
    /// INVALID: The callback URL is not the expected one.
    public static let callbackMismatch = Self(rawValue: KRY_REASON_CALLBACK_MISMATCH)
    /// INVALID: The key that the message names is not 32 bytes in any of the ways that NEAR's tools write one.
    public static let badPublicKey = Self(rawValue: KRY_REASON_BAD_PUBLIC_KEY)
    /// PARSE_ERROR: The value is not 64 hex digits.
    public static let badHash = Self(rawValue: KRY_REASON_BAD_HASH)
    /// INVALID: The proof is for a tree of another size.
    public static let treeSizeMismatch = Self(rawValue: KRY_REASON_TREE_SIZE_MISMATCH)
    /// INVALID: The index is not below the tree's size.
    public static let indexBeyondTree = Self(rawValue: KRY_REASON_INDEX_BEYOND_TREE)
    /// INVALID: The path has the wrong number of hashes for this place in a tree of this size.
    public static let pathLength = Self(rawValue: KRY_REASON_PATH_LENGTH)
    /// INVALID: The path does not lead from the leaf to this root.
    public static let rootMismatch = Self(rawValue: KRY_REASON_ROOT_MISMATCH)
    /// NOT_CHECKED: An anchor proof does not hold its leaf, so the caller must give it.
    public static let leafNeeded = Self(rawValue: KRY_REASON_LEAF_NEEDED)
    /// INVALID: The proof is for another leaf.
    public static let leafMismatch = Self(rawValue: KRY_REASON_LEAF_MISMATCH)
    /// INVALID: The proof does not show that the newer tree starts with the older one.
    public static let treesInconsistent = Self(rawValue: KRY_REASON_TREES_INCONSISTENT)
    /// INVALID: The proof is for a tree with another root.
    public static let otherTree = Self(rawValue: KRY_REASON_OTHER_TREE)
    /// NOT_CHECKED: The older tree must have at least one leaf, and no more than the newer one.
    public static let badOlderTree = Self(rawValue: KRY_REASON_BAD_OLDER_TREE)
    /// NOT_CHECKED: The JWKS is not a JSON object with one array named keys.
    public static let badJWKS = Self(rawValue: KRY_REASON_BAD_JWKS)
    /// INVALID: No key in the JWKS has this kid.
    public static let unknownKid = Self(rawValue: KRY_REASON_UNKNOWN_KID)
    /// INVALID: The JWKS has this kid, but not as a P-256 key whose use, alg and key_ops allow this check.
    public static let unsuitableKey = Self(rawValue: KRY_REASON_UNSUITABLE_KEY)
    /// NOT_CHECKED: The key's coordinate is too short or too long: it must be 32 bytes, leading zeros included.
    public static let coordinateLength = Self(rawValue: KRY_REASON_COORDINATE_LENGTH)
    /// NOT_CHECKED: The key's coordinate is missing, or is not unpadded base64url.
    public static let badCoordinate = Self(rawValue: KRY_REASON_BAD_COORDINATE)
    /// NOT_CHECKED: The key has a member twice, or has more than 64 members.
    public static let ambiguousKey = Self(rawValue: KRY_REASON_AMBIGUOUS_KEY)
    /// PARSE_ERROR: The receipt is not three parts joined by dots.
    public static let notAJWS = Self(rawValue: KRY_REASON_NOT_A_JWS)
    /// INVALID: The algorithm is not ES256.
    public static let wrongAlgorithm = Self(rawValue: KRY_REASON_WRONG_ALGORITHM)
    /// INVALID: The type is not ckrets-receipt+jwt.
    public static let wrongType = Self(rawValue: KRY_REASON_WRONG_TYPE)
    /// INVALID: The header marks extensions as critical, and a receipt has none.
    public static let criticalHeader = Self(rawValue: KRY_REASON_CRITICAL_HEADER)
    /// INVALID: The receipt is for another token.
    public static let tokenMismatch = Self(rawValue: KRY_REASON_TOKEN_MISMATCH)
    /// INVALID: The digest is not that of this value under this digest key; every byte counts, a final newline too.
    public static let valueMismatch = Self(rawValue: KRY_REASON_VALUE_MISMATCH)
    /// INVALID: The digest is not that of this value under this digest key; ce is true, so the value to give is the ciphertext.
    public static let ciphertextMismatch = Self(rawValue: KRY_REASON_CIPHERTEXT_MISMATCH)
    /// INVALID: The receipt is for another policy.
    public static let policyMismatch = Self(rawValue: KRY_REASON_POLICY_MISMATCH)
    /// NOT_CHECKED: The digest key is not 1 to 64 bytes in unpadded base64url.
    public static let badDigestKey = Self(rawValue: KRY_REASON_BAD_DIGEST_KEY)
    /// NOT_CHECKED: A policy is a JSON object of exactly audience (a string or null), passphrase (true or false), reveals and ttl (whole numbers).
    public static let badPolicy = Self(rawValue: KRY_REASON_BAD_POLICY)
    /// INVALID: The receipt records another kind of event.
    public static let eventMismatch = Self(rawValue: KRY_REASON_EVENT_MISMATCH)
    /// INVALID: A required header is missing.
    public static let missingHeader = Self(rawValue: KRY_REASON_MISSING_HEADER)
    /// INVALID: The header appears twice.
    public static let repeatedHeader = Self(rawValue: KRY_REASON_REPEATED_HEADER)
    /// INVALID: A signed value holds a line break.
    public static let lineBreak = Self(rawValue: KRY_REASON_LINE_BREAK)
    /// INVALID: The header is not in the one form that ckrets sends.
    public static let headerShape = Self(rawValue: KRY_REASON_HEADER_SHAPE)
    /// INVALID: The digest is not that of the body, whose exact bytes are signed: a changed encoding, indentation or final newline breaks it.
    public static let bodyMismatch = Self(rawValue: KRY_REASON_BODY_MISMATCH)
    /// INVALID: The delivery was signed more than 300 seconds ago.
    public static let tooOld = Self(rawValue: KRY_REASON_TOO_OLD)
    /// INVALID: The delivery is dated more than 60 seconds in the future.
    public static let tooNew = Self(rawValue: KRY_REASON_TOO_NEW)
    /// INVALID: The signature expired more than 60 seconds ago.
    public static let expired = Self(rawValue: KRY_REASON_EXPIRED)
    /// INVALID: The body's id differs from the webhook-id header.
    public static let eventIDMismatch = Self(rawValue: KRY_REASON_EVENT_ID_MISMATCH)
    /// PARSE_ERROR: A line of the headers is not a name, a colon and a value.
    public static let notAHeader = Self(rawValue: KRY_REASON_NOT_A_HEADER)
    /// INVALID: A file that the packet needs is missing.
    public static let packetFileMissing = Self(rawValue: KRY_REASON_PACKET_FILE_MISSING)
    /// INVALID: The file is not a KRY verified-savings artifact.
    public static let notAnArtifact = Self(rawValue: KRY_REASON_NOT_AN_ARTIFACT)
    /// INVALID: The artifact hash does not match the artifact.
    public static let artifactHashMismatch = Self(rawValue: KRY_REASON_ARTIFACT_HASH_MISMATCH)
    /// INVALID: The tool manifest's digest does not match its list of files.
    public static let toolManifestMismatch = Self(rawValue: KRY_REASON_TOOL_MANIFEST_MISMATCH)
    /// INVALID: An input's path does not name a file inside the packet.
    public static let badInputPath = Self(rawValue: KRY_REASON_BAD_INPUT_PATH)
    /// INVALID: A setting in command_inputs is missing, unknown or out of range.
    public static let badSetting = Self(rawValue: KRY_REASON_BAD_SETTING)
    /// INVALID: The usage log is malformed, so no savings can be derived.
    public static let badUsageLog = Self(rawValue: KRY_REASON_BAD_USAGE_LOG)
    /// INVALID: The artifact differs from the one that its inputs give.
    public static let artifactMismatch = Self(rawValue: KRY_REASON_ARTIFACT_MISMATCH)
    /// INVALID: The packet holds an entry that the artifact does not name.
    public static let unboundEntry = Self(rawValue: KRY_REASON_UNBOUND_ENTRY)
    /// INVALID: The entry is a symlink, a special file or a directory where a file must be.
    public static let notAFile = Self(rawValue: KRY_REASON_NOT_A_FILE)
    /// INVALID: The packet holds or names a private mint log or ledger.
    public static let privateFile = Self(rawValue: KRY_REASON_PRIVATE_FILE)
    /// INVALID: A public file holds private text, or cannot be scanned for it.
    public static let privateText = Self(rawValue: KRY_REASON_PRIVATE_TEXT)
    /// INVALID: The reviewer checklist does not agree with the artifact.
    public static let checklistMismatch = Self(rawValue: KRY_REASON_CHECKLIST_MISMATCH)
    /// INVALID: The FinOps report does not agree with the artifact.
    public static let reportMismatch = Self(rawValue: KRY_REASON_REPORT_MISMATCH)
    /// NOT_CHECKED: Matching receipts to provider rows at this tolerance takes more steps than the limit.
    public static let workBudget = Self(rawValue: KRY_REASON_WORK_BUDGET)
    /// INVALID: The file is not the one that the artifact records.
    public static let inputChanged = Self(rawValue: KRY_REASON_INPUT_CHANGED)
    /// INVALID: The artifact is truthful, but its gates give a lower ship scope than the required one.
    public static let scopeTooLow = Self(rawValue: KRY_REASON_SCOPE_TOO_LOW)
    /// NOT_CHECKED: The artifact comes from a builder whose rules are neither those of kry 0.1.2 nor those of kry 0.1.16.
    public static let unknownPacketRules = Self(rawValue: KRY_REASON_UNKNOWN_PACKET_RULES)
    /// NOT_CHECKED: The registry is larger than 1 GiB.
    public static let registryTooLarge = Self(rawValue: KRY_REASON_REGISTRY_TOO_LARGE)
    /// NOT_CHECKED: A line of the registry is longer than 64 MiB.
    public static let lineTooLong = Self(rawValue: KRY_REASON_LINE_TOO_LONG)
    /// NOT_CHECKED: The registry and its anchor have more than 4,194,304 parties and grant ids.
    public static let tooManyNames = Self(rawValue: KRY_REASON_TOO_MANY_NAMES)
    /// INVALID: The amount is not above 0.
    public static let notPositive = Self(rawValue: KRY_REASON_NOT_POSITIVE)
    /// INVALID: The entry has both grant_id and grant_ids.
    public static let bothGrantForms = Self(rawValue: KRY_REASON_BOTH_GRANT_FORMS)
    /// INVALID: A grant id holds a colon or a comma, so the entry's hash could stand for another entry.
    public static let separatorInID = Self(rawValue: KRY_REASON_SEPARATOR_IN_ID)
    /// INVALID: The entry names another predecessor than the one before it: an entry was moved, added or removed.
    public static let entryOutOfPlace = Self(rawValue: KRY_REASON_ENTRY_OUT_OF_PLACE)
    /// INVALID: The hash does not follow from this entry and the one before: an entry was changed, moved, added or removed.
    public static let entryHashMismatch = Self(rawValue: KRY_REASON_ENTRY_HASH_MISMATCH)
    /// INVALID: The registry settles this grant id a second time.
    public static let grantSettledTwice = Self(rawValue: KRY_REASON_GRANT_SETTLED_TWICE)
    /// INVALID: The anchor is not a JSON object with the schema kry_settlement_anchor/v1 and, under settled, a number for each party that is not negative.
    public static let badRegistryAnchor = Self(rawValue: KRY_REASON_BAD_REGISTRY_ANCHOR)
    /// INVALID: A party has settled less than the anchor says: the registry was cut short or written again.
    public static let settledBelowAnchor = Self(rawValue: KRY_REASON_SETTLED_BELOW_ANCHOR)
    /// NOT_CHECKED: An offer needs a party, and its name must not be empty.
    public static let partyNeeded = Self(rawValue: KRY_REASON_PARTY_NEEDED)
    /// INVALID: The offer is not a finite number above 0.
    public static let badOffer = Self(rawValue: KRY_REASON_BAD_OFFER)
    /// INVALID: The offer is more than the party has left.
    public static let offerTooLarge = Self(rawValue: KRY_REASON_OFFER_TOO_LARGE)
    /// NOT_CHECKED: The signature file, the key or the policy is larger than 1 MiB.
    public static let proofTooLarge = Self(rawValue: KRY_REASON_PROOF_TOO_LARGE)
    /// NOT_CHECKED: The key is not padded base64 on one line.
    public static let badSignerKey = Self(rawValue: KRY_REASON_BAD_SIGNER_KEY)
    /// NOT_CHECKED: The key is of the wrong size: an ML-DSA public key has 1312, 1952 or 2592 bytes.
    public static let signerKeyLength = Self(rawValue: KRY_REASON_SIGNER_KEY_LENGTH)
    /// NOT_CHECKED: The policy is not a JSON object with one alg (ML-DSA-44, ML-DSA-65 or ML-DSA-87), one threshold and one list of signers.
    public static let badCouncil = Self(rawValue: KRY_REASON_BAD_COUNCIL)
    /// NOT_CHECKED: The policy's threshold is not an integer from 1 to the number of its signers.
    public static let badThreshold = Self(rawValue: KRY_REASON_BAD_THRESHOLD)
    /// NOT_CHECKED: A signer's key is not in padded base64, or is of the wrong size for the policy's alg.
    public static let badMemberKey = Self(rawValue: KRY_REASON_BAD_MEMBER_KEY)
    /// NOT_CHECKED: A signer's fingerprint is not the first 16 hex digits of the key's SHA-256.
    public static let wrongFingerprint = Self(rawValue: KRY_REASON_WRONG_FINGERPRINT)
    /// NOT_CHECKED: The policy lists a key twice.
    public static let repeatedSigner = Self(rawValue: KRY_REASON_REPEATED_SIGNER)
    /// NOT_CHECKED: The policy has more than 64 signers.
    public static let tooManySigners = Self(rawValue: KRY_REASON_TOO_MANY_SIGNERS)
    /// NOT_CHECKED: The scheme is not kry-pqc/v1, kry-pqc/v2 or kry-pqc-threshold/v2.
    public static let unknownScheme = Self(rawValue: KRY_REASON_UNKNOWN_SCHEME)
    /// NOT_CHECKED: The signature is a council's where one signer's key was given, or one signer's where a council's policy was.
    public static let otherKindOfSigner = Self(rawValue: KRY_REASON_OTHER_KIND_OF_SIGNER)
    /// INVALID: The key is of the wrong size for the signature's algorithm, so another key signed.
    public static let algorithmMismatch = Self(rawValue: KRY_REASON_ALGORITHM_MISMATCH)
    /// INVALID: The digest is not 64 lower-case hex digits.
    public static let badDigestText = Self(rawValue: KRY_REASON_BAD_DIGEST_TEXT)
    /// INVALID: The signature is not in padded base64 on one line, or is of the wrong size for its algorithm.
    public static let badMlDsaSignature = Self(rawValue: KRY_REASON_BAD_ML_DSA_SIGNATURE)
    /// INVALID: The signatures were made under another policy.
    public static let councilMismatch = Self(rawValue: KRY_REASON_COUNCIL_MISMATCH)
    /// INVALID: This is not the file that was signed. Every byte counts, so one that was saved again, even with only a new final newline, fails.
    public static let notTheSignedFile = Self(rawValue: KRY_REASON_NOT_THE_SIGNED_FILE)
    /// INVALID: Fewer members of the council have a good signature than its threshold.
    public static let tooFewSigners = Self(rawValue: KRY_REASON_TOO_FEW_SIGNERS)
    /// NOT_CHECKED: The algorithm is not ML-DSA-44, ML-DSA-65 or ML-DSA-87.
    public static let unknownAlgorithm = Self(rawValue: KRY_REASON_UNKNOWN_ALGORITHM)
}

extension Unchecked {
    /// No anchor covers any link, so a chain that was cut short or minted again would pass too.
    public static let anchor = Self(rawValue: KRY_UNCHECKED_ANCHOR)
    /// The links after the anchor are not covered by it, so anyone could have added them.
    public static let linksAfterAnchor = Self(rawValue: KRY_UNCHECKED_LINKS_AFTER_ANCHOR)
    /// Some links are below version 7, so their event types could have been rewritten, even under an anchor.
    public static let eventTypes = Self(rawValue: KRY_UNCHECKED_EVENT_TYPES)
    /// No signature was checked, so this does not show who wrote the chain.
    public static let signer = Self(rawValue: KRY_UNCHECKED_SIGNER)
    /// No work was given, so this does not show what the record is for.
    public static let work = Self(rawValue: KRY_UNCHECKED_WORK)
    /// No signature by the agent was verified, so this does not show that the agent signed the work.
    public static let agentSignature = Self(rawValue: KRY_UNCHECKED_AGENT_SIGNATURE)
    /// No nonce was given, so a replayed message would pass too.
    public static let nonce = Self(rawValue: KRY_UNCHECKED_NONCE)
    /// No tok or value was given, so this does not show which secret the receipt is for.
    public static let secret = Self(rawValue: KRY_UNCHECKED_SECRET)
    /// No anchor gives a total for the party, or for any if none was named, so a registry whose last entries were removed would pass too.
    public static let registryAnchor = Self(rawValue: KRY_UNCHECKED_REGISTRY_ANCHOR)
    /// The registry has no entry for the party, and names are compared exactly, so a misspelt name would pass too.
    public static let party = Self(rawValue: KRY_UNCHECKED_PARTY)
}
