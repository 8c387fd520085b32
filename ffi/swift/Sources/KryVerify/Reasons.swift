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
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let memberOrder = Self(rawValue: KRY_REASON_MEMBER_ORDER)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let linkTooLarge = Self(rawValue: KRY_REASON_LINK_TOO_LARGE)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let envelopeTooLarge = Self(rawValue: KRY_REASON_ENVELOPE_TOO_LARGE)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let tooManyLinks = Self(rawValue: KRY_REASON_TOO_MANY_LINKS)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let badMultipliers = Self(rawValue: KRY_REASON_BAD_MULTIPLIERS)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let changedBetweenPasses = Self(rawValue: KRY_REASON_CHANGED_BETWEEN_PASSES)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let profileNotBuilt = Self(rawValue: KRY_REASON_PROFILE_NOT_BUILT)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let wrongProfile = Self(rawValue: KRY_REASON_WRONG_PROFILE)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let unknownVersion = Self(rawValue: KRY_REASON_UNKNOWN_VERSION)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let legacyLink = Self(rawValue: KRY_REASON_LEGACY_LINK)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let legacyTier = Self(rawValue: KRY_REASON_LEGACY_TIER)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let legacySeparator = Self(rawValue: KRY_REASON_LEGACY_SEPARATOR)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let versionDowngrade = Self(rawValue: KRY_REASON_VERSION_DOWNGRADE)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let chainHashMismatch = Self(rawValue: KRY_REASON_CHAIN_HASH_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let receiptHashMismatch = Self(rawValue: KRY_REASON_RECEIPT_HASH_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let duplicateID = Self(rawValue: KRY_REASON_DUPLICATE_ID)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let wrongRate = Self(rawValue: KRY_REASON_WRONG_RATE)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let mintedFromNothing = Self(rawValue: KRY_REASON_MINTED_FROM_NOTHING)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let unpublishedMultiplier = Self(rawValue: KRY_REASON_UNPUBLISHED_MULTIPLIER)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let badMeteredTokens = Self(rawValue: KRY_REASON_BAD_METERED_TOKENS)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let negativeTier = Self(rawValue: KRY_REASON_NEGATIVE_TIER)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let chainNotValid = Self(rawValue: KRY_REASON_CHAIN_NOT_VALID)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let countMismatch = Self(rawValue: KRY_REASON_COUNT_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let amountMismatch = Self(rawValue: KRY_REASON_AMOUNT_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let namesMismatch = Self(rawValue: KRY_REASON_NAMES_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let headMismatch = Self(rawValue: KRY_REASON_HEAD_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let sealMismatch = Self(rawValue: KRY_REASON_SEAL_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let floatsRespelled = Self(rawValue: KRY_REASON_FLOATS_RESPELLED)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let badAnchor = Self(rawValue: KRY_REASON_BAD_ANCHOR)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let anchorProfile = Self(rawValue: KRY_REASON_ANCHOR_PROFILE)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let anchorBeyondChain = Self(rawValue: KRY_REASON_ANCHOR_BEYOND_CHAIN)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let anchorMismatch = Self(rawValue: KRY_REASON_ANCHOR_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let signatureMismatch = Self(rawValue: KRY_REASON_SIGNATURE_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let signatureOutOfRange = Self(rawValue: KRY_REASON_SIGNATURE_OUT_OF_RANGE)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let smallOrderSignature = Self(rawValue: KRY_REASON_SMALL_ORDER_SIGNATURE)
    /// PARSE_ERROR: This belongs to a format that this build of the library leaves out.
    public static let signatureLength = Self(rawValue: KRY_REASON_SIGNATURE_LENGTH)
    /// PARSE_ERROR: This belongs to a format that this build of the library leaves out.
    public static let derSignature = Self(rawValue: KRY_REASON_DER_SIGNATURE)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let badKeyText = Self(rawValue: KRY_REASON_BAD_KEY_TEXT)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let unsupportedKeyType = Self(rawValue: KRY_REASON_UNSUPPORTED_KEY_TYPE)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let keyOffCurve = Self(rawValue: KRY_REASON_KEY_OFF_CURVE)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let weakKey = Self(rawValue: KRY_REASON_WEAK_KEY)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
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
    /// PARSE_ERROR: This belongs to a format that this build of the library leaves out.
    public static let notAPDR = Self(rawValue: KRY_REASON_NOT_A_PDR)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let shieldID = Self(rawValue: KRY_REASON_SHIELD_ID)
    /// PARSE_ERROR: This belongs to a format that this build of the library leaves out.
    public static let pdrLength = Self(rawValue: KRY_REASON_PDR_LENGTH)
    /// PARSE_ERROR: This belongs to a format that this build of the library leaves out.
    public static let pdrVersion = Self(rawValue: KRY_REASON_PDR_VERSION)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let signatureScheme = Self(rawValue: KRY_REASON_SIGNATURE_SCHEME)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let subjectMismatch = Self(rawValue: KRY_REASON_SUBJECT_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let workMismatch = Self(rawValue: KRY_REASON_WORK_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let bindingMismatch = Self(rawValue: KRY_REASON_BINDING_MISMATCH)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let agentNeeded = Self(rawValue: KRY_REASON_AGENT_NEEDED)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let notBilateral = Self(rawValue: KRY_REASON_NOT_BILATERAL)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let notAnEscrowLock = Self(rawValue: KRY_REASON_NOT_AN_ESCROW_LOCK)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let notSettled = Self(rawValue: KRY_REASON_NOT_SETTLED)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let escrowMismatch = Self(rawValue: KRY_REASON_ESCROW_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let paymentMismatch = Self(rawValue: KRY_REASON_PAYMENT_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let keyMismatch = Self(rawValue: KRY_REASON_KEY_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let recipientMismatch = Self(rawValue: KRY_REASON_RECIPIENT_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let nonceMismatch = Self(rawValue: KRY_REASON_NONCE_MISMATCH)
    /// PARSE_ERROR: This belongs to a format that this build of the library leaves out.
    public static let badNonce = Self(rawValue: KRY_REASON_BAD_NONCE)
    /// PARSE_ERROR: This belongs to a format that this build of the library leaves out.
    public static let badSignatureText = Self(rawValue: KRY_REASON_BAD_SIGNATURE_TEXT)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let challengeNeeded = Self(rawValue: KRY_REASON_CHALLENGE_NEEDED)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let messageMismatch = Self(rawValue: KRY_REASON_MESSAGE_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let callbackMismatch = Self(rawValue: KRY_REASON_CALLBACK_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let badPublicKey = Self(rawValue: KRY_REASON_BAD_PUBLIC_KEY)
    /// PARSE_ERROR: This belongs to a format that this build of the library leaves out.
    public static let badHash = Self(rawValue: KRY_REASON_BAD_HASH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let treeSizeMismatch = Self(rawValue: KRY_REASON_TREE_SIZE_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let indexBeyondTree = Self(rawValue: KRY_REASON_INDEX_BEYOND_TREE)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let pathLength = Self(rawValue: KRY_REASON_PATH_LENGTH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let rootMismatch = Self(rawValue: KRY_REASON_ROOT_MISMATCH)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let badJWKS = Self(rawValue: KRY_REASON_BAD_JWKS)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let unknownKid = Self(rawValue: KRY_REASON_UNKNOWN_KID)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let unsuitableKey = Self(rawValue: KRY_REASON_UNSUITABLE_KEY)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let coordinateLength = Self(rawValue: KRY_REASON_COORDINATE_LENGTH)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let badCoordinate = Self(rawValue: KRY_REASON_BAD_COORDINATE)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let ambiguousKey = Self(rawValue: KRY_REASON_AMBIGUOUS_KEY)
    /// PARSE_ERROR: This belongs to a format that this build of the library leaves out.
    public static let notAJWS = Self(rawValue: KRY_REASON_NOT_A_JWS)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let wrongAlgorithm = Self(rawValue: KRY_REASON_WRONG_ALGORITHM)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let wrongType = Self(rawValue: KRY_REASON_WRONG_TYPE)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let criticalHeader = Self(rawValue: KRY_REASON_CRITICAL_HEADER)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let tokenMismatch = Self(rawValue: KRY_REASON_TOKEN_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let valueMismatch = Self(rawValue: KRY_REASON_VALUE_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let ciphertextMismatch = Self(rawValue: KRY_REASON_CIPHERTEXT_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let policyMismatch = Self(rawValue: KRY_REASON_POLICY_MISMATCH)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let badDigestKey = Self(rawValue: KRY_REASON_BAD_DIGEST_KEY)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let badPolicy = Self(rawValue: KRY_REASON_BAD_POLICY)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let eventMismatch = Self(rawValue: KRY_REASON_EVENT_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let missingHeader = Self(rawValue: KRY_REASON_MISSING_HEADER)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let repeatedHeader = Self(rawValue: KRY_REASON_REPEATED_HEADER)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let lineBreak = Self(rawValue: KRY_REASON_LINE_BREAK)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let headerShape = Self(rawValue: KRY_REASON_HEADER_SHAPE)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let bodyMismatch = Self(rawValue: KRY_REASON_BODY_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let tooOld = Self(rawValue: KRY_REASON_TOO_OLD)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let tooNew = Self(rawValue: KRY_REASON_TOO_NEW)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let expired = Self(rawValue: KRY_REASON_EXPIRED)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let eventIDMismatch = Self(rawValue: KRY_REASON_EVENT_ID_MISMATCH)
    /// PARSE_ERROR: This belongs to a format that this build of the library leaves out.
    public static let notAHeader = Self(rawValue: KRY_REASON_NOT_A_HEADER)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let packetFileMissing = Self(rawValue: KRY_REASON_PACKET_FILE_MISSING)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let notAnArtifact = Self(rawValue: KRY_REASON_NOT_AN_ARTIFACT)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let artifactHashMismatch = Self(rawValue: KRY_REASON_ARTIFACT_HASH_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let toolManifestMismatch = Self(rawValue: KRY_REASON_TOOL_MANIFEST_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let badInputPath = Self(rawValue: KRY_REASON_BAD_INPUT_PATH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let badSetting = Self(rawValue: KRY_REASON_BAD_SETTING)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let badUsageLog = Self(rawValue: KRY_REASON_BAD_USAGE_LOG)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let artifactMismatch = Self(rawValue: KRY_REASON_ARTIFACT_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let unboundEntry = Self(rawValue: KRY_REASON_UNBOUND_ENTRY)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let notAFile = Self(rawValue: KRY_REASON_NOT_A_FILE)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let privateFile = Self(rawValue: KRY_REASON_PRIVATE_FILE)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let privateText = Self(rawValue: KRY_REASON_PRIVATE_TEXT)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let checklistMismatch = Self(rawValue: KRY_REASON_CHECKLIST_MISMATCH)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let reportMismatch = Self(rawValue: KRY_REASON_REPORT_MISMATCH)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let workBudget = Self(rawValue: KRY_REASON_WORK_BUDGET)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let inputChanged = Self(rawValue: KRY_REASON_INPUT_CHANGED)
    /// INVALID: This belongs to a format that this build of the library leaves out.
    public static let scopeTooLow = Self(rawValue: KRY_REASON_SCOPE_TOO_LOW)
    /// NOT_CHECKED: This belongs to a format that this build of the library leaves out.
    public static let unknownPacketRules = Self(rawValue: KRY_REASON_UNKNOWN_PACKET_RULES)
}

extension Unchecked {
    /// This belongs to a format that this build of the library leaves out.
    public static let anchor = Self(rawValue: KRY_UNCHECKED_ANCHOR)
    /// This belongs to a format that this build of the library leaves out.
    public static let linksAfterAnchor = Self(rawValue: KRY_UNCHECKED_LINKS_AFTER_ANCHOR)
    /// This belongs to a format that this build of the library leaves out.
    public static let eventTypes = Self(rawValue: KRY_UNCHECKED_EVENT_TYPES)
    /// This belongs to a format that this build of the library leaves out.
    public static let signer = Self(rawValue: KRY_UNCHECKED_SIGNER)
    /// This belongs to a format that this build of the library leaves out.
    public static let work = Self(rawValue: KRY_UNCHECKED_WORK)
    /// This belongs to a format that this build of the library leaves out.
    public static let agentSignature = Self(rawValue: KRY_UNCHECKED_AGENT_SIGNATURE)
    /// This belongs to a format that this build of the library leaves out.
    public static let nonce = Self(rawValue: KRY_UNCHECKED_NONCE)
    /// This belongs to a format that this build of the library leaves out.
    public static let secret = Self(rawValue: KRY_UNCHECKED_SECRET)
}
