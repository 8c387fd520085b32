//! Every cause that a report can give. A number or a name is never reused.

use crate::Verdict;
use crate::invariant::OrEmpty;
use crate::joined::{joined, nth};
use core::ffi::CStr;

/// A literal as a C string. Literals share one section, so firmware that used one would link all the sentences.
macro_rules! c_string {
    ($text:literal) => {{
        static BYTES: [u8; $text.len() + 1] = *concat!($text, "\0").as_bytes().first_chunk().unwrap();
        const { $crate::reason::until_nul(&BYTES) }
    }};
}
pub(crate) use c_string;

pub(crate) const fn until_nul(bytes: &[u8]) -> &CStr {
    match CStr::from_bytes_with_nul(bytes) {
        Ok(text) => text,
        Err(_) => c"",
    }
}

/// Whether the build has any of these features. `[]` stands for every build.
macro_rules! is_built {
    ([]) => {
        true
    };
    ([$($feature:literal),+]) => {
        cfg!(any($(feature = $feature),+))
    };
}
pub(crate) use is_built;

/// A sentence, or a stand-in for it if the build has none of the features that can give its cause.
macro_rules! sentence {
    ($features:tt $text:literal) => {
        if $crate::reason::is_built!($features) {
            $crate::reason::c_string!($text)
        } else {
            $crate::reason::of_another_format()
        }
    };
}
pub(crate) use sentence;

pub(crate) const fn of_another_format() -> &'static CStr {
    c_string!("This belongs to a format that this build of the library leaves out")
}

/// Each group starts with the features that can give its reasons, or with `[]` if any build can.
macro_rules! reasons {
    ($($features:tt { $($code:literal $variant:ident $verdict:ident $name:literal $sentence:literal)* })*) => {
        /// The cause of a verdict, with a stable number and name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(u16)]
        pub enum Reason {
            $($(#[doc = concat!($sentence, ".")] $variant = $code,)*)*
        }

        impl Reason {
            /// Every reason, in the order of their numbers.
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            /// The verdict that goes with this reason.
            #[allow(clippy::indexing_slicing, reason = "the table reaches to the highest number")]
            pub const fn verdict(self) -> Verdict {
                // Two bits for each number. A `match` would take firmware twice the flash.
                static TABLE: [u8; Reason::ALL[Reason::ALL.len() - 1] as usize / 4 + 1] = {
                    let mut table = [0; Reason::ALL[Reason::ALL.len() - 1] as usize / 4 + 1];
                    $($(table[$code / 4] |= (Verdict::$verdict as u8) << ($code % 4 * 2);)*)*
                    table
                };
                match TABLE[self as usize / 4] >> (self as usize % 4 * 2) & 3 {
                    bits if bits == Verdict::Valid as u8 => Verdict::Valid,
                    bits if bits == Verdict::Invalid as u8 => Verdict::Invalid,
                    bits if bits == Verdict::ParseError as u8 => Verdict::ParseError,
                    _ => Verdict::NotChecked,
                }
            }

            /// The stable name, for C.
            pub const fn c_name(self) -> &'static CStr {
                if !crate::FAVOURS_SPEED {
                    return nth(joined!($($($name,)*)*), self.position());
                }
                match self { $($(Self::$variant => c_string!($name),)*)* }
            }

            /// The sentence, for C.
            pub const fn c_sentence(self) -> &'static CStr {
                if !crate::FAVOURS_SPEED {
                    let sentence = nth(joined!($($(if is_built!($features) { $sentence } else { "" },)*)*), self.position());
                    return if sentence.is_empty() { of_another_format() } else { sentence };
                }
                match self { $($(Self::$variant => sentence!($features $sentence),)*)* }
            }
        }
    };
}

impl Reason {
    /// The stable number.
    pub const fn code(self) -> u16 {
        self as u16
    }

    /// Where it stands in [`Self::ALL`].
    const fn position(self) -> usize {
        let mut from_here = Self::ALL;
        while let [reason, later @ ..] = from_here
            && reason.code() != self.code()
        {
            from_here = later;
        }
        Self::ALL.len() - from_here.len()
    }

    /// The reason with this number.
    pub fn from_code(code: u16) -> Option<Self> {
        Self::ALL.iter().copied().find(|reason| reason.code() == code)
    }

    /// The stable name, such as `chain_hash_mismatch`.
    pub fn name(self) -> &'static str {
        self.c_name().to_str().or_empty()
    }

    /// One sentence for a person, with no full stop. Its wording may change. A build has the sentences of its own
    /// formats, and one stand-in for the rest.
    pub fn sentence(self) -> &'static str {
        self.c_sentence().to_str().or_empty()
    }
}

reasons! {
    // The call.
    [] {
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
        10 OutOfMemory NotChecked "out_of_memory" "The system refused the memory that this input needs"
        11 HardwareFailed NotChecked "hardware_failed" "The firmware's own cryptography reported that it could not do the check"
        12 SelfTestFailed NotChecked "self_test_failed" "The cryptography that is linked gave a wrong answer to a known question"
    }

    // JSON.
    [] {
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
        114 GzipInput ParseError "gzip_input" "The input is compressed with gzip: unpack it first"
        115 ZipInput ParseError "zip_input" "The input is a zip archive: unpack it first"
    }

    // The shape of a field, in any format.
    [] {
        150 MissingField Invalid "missing_field" "A required member is missing"
        151 NotAnObject Invalid "not_an_object" "The value is not a JSON object"
        152 NotAnArray Invalid "not_an_array" "The value is not a JSON array"
        153 NotAString Invalid "not_a_string" "The value is not a string"
        154 NotANumber Invalid "not_a_number" "The value is not a finite number"
        155 NotAnInteger Invalid "not_an_integer" "The value is not an integer"
        156 Negative Invalid "negative" "The value is negative"
        157 EmptyString Invalid "empty_string" "The string is empty"
        158 LoneSurrogate Invalid "lone_surrogate" "The string holds half of a surrogate pair, which has no UTF-8 form"
    }

    // Attestations.
    ["savings", "actions"] {
        200 MemberOrder NotChecked "member_order" "A root member comes too late to be checked in one pass: send the output of `kryverify canon`, or the whole document"
        201 LinkTooLarge NotChecked "link_too_large" "The link is larger than 16 MiB"
        202 EnvelopeTooLarge NotChecked "envelope_too_large" "The document outside its links is larger than 16 MiB"
        203 TooManyLinks NotChecked "too_many_links" "The chain has more than 4,294,967,295 links"
        204 BadMultipliers NotChecked "bad_multipliers" "The multipliers are not a list of finite numbers, none of them negative"
        205 ChangedBetweenPasses NotChecked "changed_between_passes" "The document had to be read twice, and was changed or replaced between the two readings"
        206 ProfileNotBuilt NotChecked "profile_not_built" "This build of the library leaves out this kind of attestation"
        210 WrongProfile Invalid "wrong_profile" "The attestation is not of the profile that was asked for"
        211 UnknownVersion Invalid "unknown_version" "The hash version is not one that the specification defines"
    }

    // The versions of savings links.
    ["savings"] {
        212 LegacyLink Invalid "legacy_link" "The hash version is absent or below 4, so the chain binds no amount; legacy links pass only on request"
        213 LegacyTier Invalid "legacy_tier" "A legacy link claims a tier other than self_reported"
        214 LegacySeparator Invalid "legacy_separator" "A legacy link has a colon in its receipt hash, as a relabelled newer link does"
        215 VersionDowngrade Invalid "version_downgrade" "The hash version is lower than that of an earlier link"
    }

    // The hashes and ids of links.
    ["savings", "actions"] {
        216 ChainHashMismatch Invalid "chain_hash_mismatch" "The chain hash does not follow from this link and the one before: a link was changed, moved, added or removed"
        217 ReceiptHashMismatch Invalid "receipt_hash_mismatch" "The receipt hash does not match the action's fields"
        218 DuplicateId Invalid "duplicate_id" "An earlier link has the same receipt id"
    }

    // The amounts of savings links.
    ["savings"] {
        220 WrongRate Invalid "wrong_rate" "The earn rate is not the published one for this event type"
        221 MintedFromNothing Invalid "minted_from_nothing" "KRY is minted although tokens times rate is zero"
        222 UnpublishedMultiplier Invalid "unpublished_multiplier" "The amount is not tokens times rate times a published multiplier"
        223 BadMeteredTokens Invalid "bad_metered_tokens" "A provider_metered link needs a pair of integer token counts, neither negative"
        224 NegativeTier Invalid "negative_tier" "Promotions leave a tier with less than nothing"
    }

    // What an attestation declares.
    ["savings", "actions"] {
        230 ChainNotValid Invalid "chain_not_valid" "The attestation does not itself declare its chain valid"
        231 CountMismatch Invalid "count_mismatch" "The declared count differs from the one that the links give"
        232 AmountMismatch Invalid "amount_mismatch" "The declared figure differs from the one that the links give"
        233 NamesMismatch Invalid "names_mismatch" "The declared names are not exactly those that the links use"
        234 HeadMismatch Invalid "head_mismatch" "The declared end of the chain is not the hash of the last link"
    }

    // The seal of a savings attestation.
    ["savings"] {
        235 SealMismatch Invalid "seal_mismatch" "The attestation hash does not match the document"
        236 FloatsRespelled Invalid "floats_respelled" "A hash does not match, and amounts are written as integers where the producer writes floats: JavaScript and jq turn 1.0 into 1, so verify the file as it was issued"
    }

    // Anchors.
    ["savings", "actions"] {
        240 BadAnchor Invalid "bad_anchor" "The anchor is not a JSON object with KRY's schema or kind, a whole count, and a tip of 64 lower-case hex digits"
        241 AnchorProfile Invalid "anchor_profile" "The anchor is for the other kind of attestation"
        242 AnchorBeyondChain Invalid "anchor_beyond_chain" "The chain does not reach the anchor: it was cut short or minted again"
        243 AnchorMismatch Invalid "anchor_mismatch" "The chain hash differs from the anchor's: the chain was minted again"
    }

    // Keys and signatures.
    ["ed25519", "es256", "authorship"] {
        300 SignatureMismatch Invalid "signature_mismatch" "The signature does not hold: the record was changed, or another key signed it"
        301 SignatureOutOfRange Invalid "signature_out_of_range" "A number in the signature is outside the range that its curve allows"
        302 SmallOrderSignature Invalid "small_order_signature" "The signature's R is a point of small order, which no honest signer produces"
        303 SignatureLength ParseError "signature_length" "The signature is not 64 bytes long"
        304 DerSignature ParseError "der_signature" "The signature is in DER, where the format requires the 64 bytes of r and s"
        310 BadKeyText NotChecked "bad_key_text" "The key is not 32 bytes in hex (with or without `0x`) or in base58 (with or without `ed25519:`)"
        311 UnsupportedKeyType NotChecked "unsupported_key_type" "Only Ed25519 keys are supported, and not NEAR's other key types"
        312 KeyOffCurve NotChecked "key_off_curve" "The key is not a point on its curve"
        313 WeakKey NotChecked "weak_key" "The key has small order, so anyone could sign with it"
        314 NotPrepared NotChecked "not_prepared" "The memory does not hold a prepared key for this curve"
    }

    // Signed records of any kind.
    [] {
        320 RepeatedMember Invalid "repeated_member" "An object has the same member twice, so readers could disagree on its value"
        321 BadBase64 ParseError "bad_base64" "The text is not strict base64 of the kind that the format requires: base64url with no `=` padding in a receipt, and padded base64 in a webhook"
        322 IssuerMismatch Invalid "issuer_mismatch" "The record names another issuer"
        323 NothingToCompare NotChecked "nothing_to_compare" "The record does not carry this field, so the check that was asked for cannot be made"
        324 SeveralRecords ParseError "several_records" "The input holds more than one record"
    }

    // PDRs.
    ["pdr"] {
        340 NotAPdr ParseError "not_a_pdr" "The input is not a PDR as raw bytes, hex, base64, a link that holds one, or a reply with pdr_b64"
        341 ShieldId NotChecked "shield_id" "This looks like a shield id, which cannot be checked offline: fetch the PDR that it names"
        342 PdrLength ParseError "pdr_length" "The length is wrong: a PDR has 239 bytes in versions 3 and 4, 238 in version 2, and 193 in the internal form of version 3"
        343 PdrVersion ParseError "pdr_version" "The version is not 2, 3 or 4"
        344 SignatureScheme Invalid "signature_scheme" "The signature scheme is not 1, which is Ed25519"
        345 SubjectMismatch Invalid "subject_mismatch" "The record is for another account"
        346 WorkMismatch Invalid "work_mismatch" "The record is for other work"
        347 BindingMismatch Invalid "binding_mismatch" "The binding hash is not that of this work, agent signature and agent key"
        348 AgentNeeded NotChecked "agent_needed" "A version 4 record binds the work to the agent's signature and key, so the work alone cannot be compared"
        349 NotBilateral NotChecked "not_bilateral" "Only a version 4 record binds an agent's signature and key"
        350 NotAnEscrowLock Invalid "not_an_escrow_lock" "The lock is not an internal record of type NEAR_ESCROW_LOCK"
        351 NotSettled Invalid "not_settled" "The record is not an internal record of type NEAR_ESCROW_SETTLED"
        352 EscrowMismatch Invalid "escrow_mismatch" "The record's parent_seq is 0, or is not the lock's global_seq, or another key signed the lock"
        353 PaymentMismatch Invalid "payment_mismatch" "The record's payment type is not one of those that are accepted"
    }

    // Wallet messages.
    ["nep413"] {
        360 KeyMismatch Invalid "key_mismatch" "The message names another key than the expected one"
        361 RecipientMismatch Invalid "recipient_mismatch" "The message is for another recipient"
        362 NonceMismatch Invalid "nonce_mismatch" "The nonce is not the expected one: the message may be a replay"
        363 BadNonce ParseError "bad_nonce" "The nonce is not 32 bytes in base64, in hex or as numbers"
        364 BadSignatureText ParseError "bad_signature_text" "The signature is not 64 bytes in base64, in hex, as `ed25519:<base58>` or as numbers"
        365 ChallengeNeeded NotChecked "challenge_needed" "The wallet's reply leaves out this part of what was signed, so the caller must give it"
        366 MessageMismatch Invalid "message_mismatch" "The message is not the expected one"
        367 CallbackMismatch Invalid "callback_mismatch" "The callback URL is not the expected one"
        368 BadPublicKey Invalid "bad_public_key" "The key that the message names is not 32 bytes in any of the ways that NEAR's tools write one"
    }

    // Merkle proofs.
    ["merkle"] {
        370 BadHash ParseError "bad_hash" "The value is not 64 hex digits"
        371 TreeSizeMismatch Invalid "tree_size_mismatch" "The proof is for a tree of another size"
        372 IndexBeyondTree Invalid "index_beyond_tree" "The index is not below the tree's size"
        373 PathLength Invalid "path_length" "The path has the wrong number of hashes for this place in a tree of this size"
        374 RootMismatch Invalid "root_mismatch" "The path does not lead from the leaf to this root"
        375 LeafNeeded NotChecked "leaf_needed" "An anchor proof does not hold its leaf, so the caller must give it"
        376 LeafMismatch Invalid "leaf_mismatch" "The proof is for another leaf"
        377 TreesInconsistent Invalid "trees_inconsistent" "The proof does not show that the newer tree starts with the older one"
        378 OtherTree Invalid "other_tree" "The proof is for a tree with another root"
        379 BadOlderTree NotChecked "bad_older_tree" "The older tree must have at least one leaf, and no more than the newer one"
    }

    // Key sets.
    ["receipt", "webhook"] {
        380 BadJwks NotChecked "bad_jwks" "The JWKS is not a JSON object with one array named keys"
        381 UnknownKid Invalid "unknown_kid" "No key in the JWKS has this kid"
        382 UnsuitableKey Invalid "unsuitable_key" "The JWKS has this kid, but not as a P-256 key whose use, alg and key_ops allow this check"
        383 CoordinateLength NotChecked "coordinate_length" "The key's coordinate is too short or too long: it must be 32 bytes, leading zeros included"
        384 BadCoordinate NotChecked "bad_coordinate" "The key's coordinate is missing, or is not unpadded base64url"
        385 AmbiguousKey NotChecked "ambiguous_key" "The key has a member twice, or has more than 64 members"
    }

    // Receipts.
    ["receipt"] {
        400 NotAJws ParseError "not_a_jws" "The receipt is not three parts joined by dots"
        401 WrongAlgorithm Invalid "wrong_algorithm" "The algorithm is not ES256"
        402 WrongType Invalid "wrong_type" "The type is not ckrets-receipt+jwt"
        403 CriticalHeader Invalid "critical_header" "The header marks extensions as critical, and a receipt has none"
        404 TokenMismatch Invalid "token_mismatch" "The receipt is for another token"
        405 ValueMismatch Invalid "value_mismatch" "The digest is not that of this value under this digest key; every byte counts, a final newline too"
        406 CiphertextMismatch Invalid "ciphertext_mismatch" "The digest is not that of this value under this digest key; ce is true, so the value to give is the ciphertext"
        407 PolicyMismatch Invalid "policy_mismatch" "The receipt is for another policy"
        408 BadDigestKey NotChecked "bad_digest_key" "The digest key is not 1 to 64 bytes in unpadded base64url"
        409 BadPolicy NotChecked "bad_policy" "A policy is a JSON object of exactly audience (a string or null), passphrase (true or false), reveals and ttl (whole numbers)"
        410 EventMismatch Invalid "event_mismatch" "The receipt records another kind of event"
    }

    // Webhooks.
    ["webhook"] {
        420 MissingHeader Invalid "missing_header" "A required header is missing"
        421 RepeatedHeader Invalid "repeated_header" "The header appears twice"
        422 LineBreak Invalid "line_break" "A signed value holds a line break"
        423 HeaderShape Invalid "header_shape" "The header is not in the one form that ckrets sends"
        424 BodyMismatch Invalid "body_mismatch" "The digest is not that of the body, whose exact bytes are signed: a changed encoding, indentation or final newline breaks it"
        425 TooOld Invalid "too_old" "The delivery was signed more than 300 seconds ago"
        426 TooNew Invalid "too_new" "The delivery is dated more than 60 seconds in the future"
        427 Expired Invalid "expired" "The signature expired more than 60 seconds ago"
        428 EventIdMismatch Invalid "event_id_mismatch" "The body's id differs from the webhook-id header"
        429 NotAHeader ParseError "not_a_header" "A line of the headers is not a name, a colon and a value"
    }

    // Packets.
    ["packet"] {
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
        515 InputChanged Invalid "input_changed" "The file is not the one that the artifact records"
        516 ScopeTooLow Invalid "scope_too_low" "The artifact is truthful, but its gates give a lower ship scope than the required one"
        517 UnknownPacketRules NotChecked "unknown_packet_rules" "The artifact comes from a builder whose rules are neither those of kry 0.1.2 nor those of kry 0.1.16"
    }

    // Settlement registries.
    ["registry"] {
        600 RegistryTooLarge NotChecked "registry_too_large" "The registry is larger than 1 GiB"
        601 LineTooLong NotChecked "line_too_long" "A line of the registry is longer than 64 MiB"
        602 TooManyNames NotChecked "too_many_names" "The registry and its anchor have more than 4,194,304 parties and grant ids"
        610 NotPositive Invalid "not_positive" "The amount is not above 0"
        611 BothGrantForms Invalid "both_grant_forms" "The entry has both grant_id and grant_ids"
        612 SeparatorInId Invalid "separator_in_id" "A grant id holds a colon or a comma, so the entry's hash could stand for another entry"
        613 EntryOutOfPlace Invalid "entry_out_of_place" "The entry names another predecessor than the one before it: an entry was moved, added or removed"
        614 EntryHashMismatch Invalid "entry_hash_mismatch" "The hash does not follow from this entry and the one before: an entry was changed, moved, added or removed"
        615 GrantSettledTwice Invalid "grant_settled_twice" "The registry settles this grant id a second time"
        620 BadRegistryAnchor Invalid "bad_registry_anchor" "The anchor is not a JSON object with the schema kry_settlement_anchor/v1 and, under settled, a number for each party that is not negative"
        621 SettledBelowAnchor Invalid "settled_below_anchor" "A party has settled less than the anchor says: the registry was cut short or written again"
        630 PartyNeeded NotChecked "party_needed" "An offer needs a party, and its name must not be empty"
        631 BadOffer Invalid "bad_offer" "The offer is not a finite number above 0"
        632 OfferTooLarge Invalid "offer_too_large" "The offer is more than the party has left"
    }

    // Signed attestations.
    ["authorship"] {
        650 ProofTooLarge NotChecked "proof_too_large" "The signature file, the key or the policy is larger than 1 MiB"
        651 BadSignerKey NotChecked "bad_signer_key" "The key is not padded base64 on one line"
        652 SignerKeyLength NotChecked "signer_key_length" "The key is of the wrong size: an ML-DSA public key has 1312, 1952 or 2592 bytes"
        653 BadCouncil NotChecked "bad_council" "The policy is not a JSON object with one alg (ML-DSA-44, ML-DSA-65 or ML-DSA-87), one threshold and one list of signers"
        654 BadThreshold NotChecked "bad_threshold" "The policy's threshold is not an integer from 1 to the number of its signers"
        655 BadMemberKey NotChecked "bad_member_key" "A signer's key is not in padded base64, or is of the wrong size for the policy's alg"
        656 WrongFingerprint NotChecked "wrong_fingerprint" "A signer's fingerprint is not the first 16 hex digits of the key's SHA-256"
        657 RepeatedSigner NotChecked "repeated_signer" "The policy lists a key twice"
        658 TooManySigners NotChecked "too_many_signers" "The policy has more than 64 signers"
        660 UnknownScheme NotChecked "unknown_scheme" "The scheme is not kry-pqc/v1, kry-pqc/v2 or kry-pqc-threshold/v2"
        661 OtherKindOfSigner NotChecked "other_kind_of_signer" "The signature is a council's where one signer's key was given, or one signer's where a council's policy was"
        662 AlgorithmMismatch Invalid "algorithm_mismatch" "The key is of the wrong size for the signature's algorithm, so another key signed"
        663 BadDigestText Invalid "bad_digest_text" "The digest is not 64 lower-case hex digits"
        664 BadMlDsaSignature Invalid "bad_ml_dsa_signature" "The signature is not in padded base64 on one line, or is of the wrong size for its algorithm"
        665 CouncilMismatch Invalid "council_mismatch" "The signatures were made under another policy"
        666 NotTheSignedFile Invalid "not_the_signed_file" "This is not the file that was signed. Every byte counts, so one that was saved again, even with only a new final newline, fails"
        667 TooFewSigners Invalid "too_few_signers" "Fewer members of the council have a good signature than its threshold"
        668 UnknownAlgorithm NotChecked "unknown_algorithm" "The algorithm is not ML-DSA-44, ML-DSA-65 or ML-DSA-87"
    }
}
