//! Every cause that a report can give. A number or a name is never reused.

use crate::Verdict;
use core::ffi::CStr;

const fn c_string(text: &'static str) -> &'static CStr {
    match CStr::from_bytes_with_nul(text.as_bytes()) {
        Ok(text) => text,
        Err(_) => c"",
    }
}

macro_rules! reasons {
    ($($code:literal $variant:ident $verdict:ident $name:literal $sentence:literal)*) => {
        /// The cause of a verdict, with a stable number and name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(u16)]
        pub enum Reason {
            $(#[doc = concat!($sentence, ".")] $variant = $code,)*
        }

        impl Reason {
            /// Every reason, in the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The verdict that goes with this reason.
            pub const fn verdict(self) -> Verdict {
                match self { $(Self::$variant => Verdict::$verdict,)* }
            }

            /// The stable name, for C.
            pub const fn c_name(self) -> &'static CStr {
                match self { $(Self::$variant => const { c_string(concat!($name, "\0")) },)* }
            }

            /// The sentence, for C.
            pub const fn c_sentence(self) -> &'static CStr {
                match self { $(Self::$variant => const { c_string(concat!($sentence, "\0")) },)* }
            }
        }
    };
}

impl Reason {
    /// The stable number.
    pub const fn code(self) -> u16 {
        self as u16
    }

    /// The reason with this number.
    pub fn from_code(code: u16) -> Option<Self> {
        Self::ALL.iter().copied().find(|reason| reason.code() == code)
    }

    /// The stable name, such as `chain_hash_mismatch`.
    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }

    /// One sentence for a person, with no full stop. Its wording may change.
    pub fn sentence(self) -> &'static str {
        self.c_sentence().to_str().unwrap_or_default()
    }
}

reasons! {
    // The call.
    0 NotVerified NotChecked "not_verified" "Nothing has been verified"
    1 Verified Valid "verified" "Every check passed"
    2 NullPointer NotChecked "null_pointer" "A required pointer is null"
    3 Misaligned NotChecked "misaligned" "A pointer is not aligned as the header requires"
    4 BadArgument NotChecked "bad_argument" "An argument has a value that this call does not take"
    5 BadState NotChecked "bad_state" "The state was never initialised, or is already finished"
    6 WorkspaceTooSmall NotChecked "workspace_too_small" "The workspace is too small for this input"
    7 WorkspaceShrank NotChecked "workspace_shrank" "The workspace is smaller than on an earlier call"
    8 InputTooLarge NotChecked "input_too_large" "The input is larger than the limit for its kind"
    9 Unreadable NotChecked "unreadable" "The input could not be read"

    // JSON.
    100 UnexpectedEnd ParseError "unexpected_end" "The input ends before its JSON value does"
    101 ExpectedValue ParseError "expected_value" "A JSON value was expected"
    102 ExpectedKey ParseError "expected_key" "A member name in double quotes was expected"
    103 ExpectedColon ParseError "expected_colon" "A colon was expected after the member name"
    104 ExpectedComma ParseError "expected_comma" "A comma or the closing bracket was expected"
    105 TrailingData ParseError "trailing_data" "There is more text after the JSON value"
    106 BadNumber ParseError "bad_number" "The number is not written as JSON requires"
    107 BadEscape ParseError "bad_escape" "The string has an escape that JSON does not define"
    108 ControlCharacter ParseError "control_character" "The string holds a raw control character"
    109 BadUtf8 ParseError "bad_utf8" "The text is not UTF-8"
    110 TooDeep ParseError "too_deep" "More than 64 arrays and objects are open at once"
    111 TooManyDigits ParseError "too_many_digits" "The integer has more than 640 digits"
    112 NumberOverflow ParseError "number_overflow" "The number is too large for a double"
    113 EmptyInput ParseError "empty_input" "The input is empty"

    // The shape of a field, in any format.
    150 MissingField Invalid "missing_field" "A required member is missing"
    151 NotAnObject Invalid "not_an_object" "The value is not a JSON object"
    152 NotAnArray Invalid "not_an_array" "The value is not a JSON array"
    153 NotAString Invalid "not_a_string" "The value is not a string"
    154 NotANumber Invalid "not_a_number" "The value is not a finite number"
    155 NotAnInteger Invalid "not_an_integer" "The value is not an integer"
    156 Negative Invalid "negative" "The value is negative"
    157 EmptyString Invalid "empty_string" "The string is empty"
    158 LoneSurrogate Invalid "lone_surrogate" "The string holds half of a surrogate pair, which has no UTF-8 form"

    // Attestations.
    200 MemberOrder NotChecked "member_order" "A root member comes too late to be checked in one pass: send the output of `kryverify canon`, or the whole document"
    201 LinkTooLarge NotChecked "link_too_large" "The link is larger than 16 MiB"
    202 EnvelopeTooLarge NotChecked "envelope_too_large" "The document outside its links is larger than 16 MiB"
    203 TooManyLinks NotChecked "too_many_links" "The chain has more than 4,294,967,295 links"
    204 BadMultipliers NotChecked "bad_multipliers" "The multipliers are not a list of finite numbers, none of them negative"
    210 WrongProfile Invalid "wrong_profile" "The attestation is not of the profile that was asked for"
    211 UnknownVersion Invalid "unknown_version" "The hash version is not one that the specification defines"
    212 LegacyLink Invalid "legacy_link" "The hash version is absent or below 4, so the chain binds no amount; legacy links pass only on request"
    213 LegacyTier Invalid "legacy_tier" "A legacy link claims a tier other than self_reported"
    214 LegacySeparator Invalid "legacy_separator" "A legacy link has a colon in its receipt hash, as a relabelled newer link does"
    215 VersionDowngrade Invalid "version_downgrade" "The hash version is lower than that of an earlier link"
    216 ChainHashMismatch Invalid "chain_hash_mismatch" "The chain hash does not follow from this link and the one before: a link was changed, moved, added or removed"
    217 ReceiptHashMismatch Invalid "receipt_hash_mismatch" "The receipt hash does not match the action's fields"
    218 DuplicateId Invalid "duplicate_id" "An earlier link has the same receipt id"
    220 WrongRate Invalid "wrong_rate" "The earn rate is not the published one for this event type"
    221 MintedFromNothing Invalid "minted_from_nothing" "KRY is minted although tokens times rate is zero"
    222 UnpublishedMultiplier Invalid "unpublished_multiplier" "The amount is not tokens times rate times a published multiplier"
    223 BadMeteredTokens Invalid "bad_metered_tokens" "A provider_metered link needs a pair of integer token counts, neither negative"
    224 NegativeTier Invalid "negative_tier" "Promotions leave a tier with less than nothing"
    230 ChainNotValid Invalid "chain_not_valid" "The attestation does not itself declare its chain valid"
    231 CountMismatch Invalid "count_mismatch" "The declared count differs from the one that the links give"
    232 AmountMismatch Invalid "amount_mismatch" "The declared figure differs from the one that the links give"
    233 NamesMismatch Invalid "names_mismatch" "The declared names are not exactly those that the links use"
    234 HeadMismatch Invalid "head_mismatch" "The declared end of the chain is not the hash of the last link"
    235 SealMismatch Invalid "seal_mismatch" "The attestation hash does not match the document"
    240 BadAnchor Invalid "bad_anchor" "The anchor is not a well-formed KRY anchor"
    241 AnchorProfile Invalid "anchor_profile" "The anchor is for the other kind of attestation"
    242 AnchorBeyondChain Invalid "anchor_beyond_chain" "The chain does not reach the anchor: it was cut short or minted again"
    243 AnchorMismatch Invalid "anchor_mismatch" "The chain hash differs from the anchor's: the chain was minted again"

    // Keys and signatures.
    300 SignatureMismatch Invalid "signature_mismatch" "The signature does not hold: the record was changed, or another key signed it"
    301 SignatureOutOfRange Invalid "signature_out_of_range" "A number in the signature is outside the range that its curve allows"
    302 SmallOrderSignature Invalid "small_order_signature" "The signature's R is a point of small order, which no honest signer produces"
    303 SignatureLength ParseError "signature_length" "The signature is not 64 bytes long"
    304 DerSignature ParseError "der_signature" "The signature is in DER, where the format requires the 64 bytes of r and s"
    310 BadKeyText NotChecked "bad_key_text" "The key is neither 64 hex digits nor `ed25519:` and 32 bytes in base58"
    311 UnsupportedKeyType NotChecked "unsupported_key_type" "Only Ed25519 keys are supported, and not NEAR's other key types"
    312 KeyOffCurve NotChecked "key_off_curve" "The key is not a point on its curve"
    313 WeakKey NotChecked "weak_key" "The key has small order, so anyone could sign with it"
    314 NotPrepared NotChecked "not_prepared" "The memory does not hold a prepared key for this curve"

    // Packets.
    500 PacketFileMissing Invalid "packet_file_missing" "A file that the packet needs is missing"
    501 NotAnArtifact Invalid "not_an_artifact" "The file is not a KRY verified-savings artifact"
    502 ArtifactHashMismatch Invalid "artifact_hash_mismatch" "The artifact hash does not match the artifact"
    503 ToolManifestMismatch Invalid "tool_manifest_mismatch" "The tool manifest's digest does not match its list of files"
    504 BadInputPath Invalid "bad_input_path" "An input's path does not name a file inside the packet"
    505 BadSetting Invalid "bad_setting" "A setting in command_inputs is missing, unknown or out of range"
    506 BadUsageLog Invalid "bad_usage_log" "The usage log is malformed, so no savings can be derived"
    507 ArtifactMismatch Invalid "artifact_mismatch" "The artifact differs from the one that its inputs give"
    508 UnboundEntry Invalid "unbound_entry" "The packet holds an entry that the artifact does not name"
    509 NotAFile Invalid "not_a_file" "The entry is a symlink, a special file or a directory where a file must be"
    510 PrivateFile Invalid "private_file" "The packet holds or names a private mint log or ledger"
    511 PrivateText Invalid "private_text" "A public file holds private text, or cannot be scanned for it"
    512 ChecklistMismatch Invalid "checklist_mismatch" "The reviewer checklist does not agree with the artifact"
    513 ReportMismatch Invalid "report_mismatch" "The FinOps report does not agree with the artifact"
    514 WorkBudget NotChecked "work_budget" "Matching receipts to provider rows at this tolerance takes more steps than the limit"
}
