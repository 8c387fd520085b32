//! The checks on one savings link (KRY-SPEC 3.3 and 3.4).

use super::Ledger;
use crate::Reason;
use crate::attestation::chain::Chain;
use crate::attestation::field::{Fault, Field, LinkValues, named};
use crate::attestation::key::{Key, key};
use crate::attestation::preimage::Pieces;
use crate::json::{self, Str, Value};

#[rustfmt::skip]
pub(in crate::attestation) const FIELDS: [&str; 13] = [
    "chain_hash", "earn_rate", "event_type", "evidence_tier", "hash_version", "kry_minted", "metered_tokens",
    "receipt_hash", "receipt_id", "seq", "supersedes", "tokens_saved", "ts",
];

/// The first version whose chain hash binds the amounts.
const BINDS_AMOUNTS: u8 = 4;
/// The first that binds numbers as `canon_f64`.
const BINDS_BITS: u8 = 5;
const BINDS_ID: u8 = 6;
const BINDS_EVENT: u8 = 7;
const NEWEST: u8 = 7;

/// What a link adds to the ledger.
pub(in crate::attestation) struct Receipt {
    pub(super) event: Key,
    pub(super) tier: Key,
    pub(super) minted: f64,
    /// The id, if the chain binds one.
    pub(super) id: Option<Key>,
    /// The id of the receipt that this link would move to its own tier.
    pub(super) promotes: Option<Key>,
}

/// A number, and its canonical text for version 4.
#[derive(Clone, Copy)]
struct Number<'a>(Option<f64>, &'a [u8]);

/// The fields that the chain hash binds.
struct PublicBlock<'a> {
    version: u8,
    earn_rate: Number<'a>,
    event_type: Str<'a>,
    evidence_tier: Str<'a>,
    kry_minted: Number<'a>,
    metered_tokens: &'a [u8],
    receipt_id: Option<Str<'a>>,
    supersedes: Option<Str<'a>>,
    tokens_saved: Number<'a>,
    ts: Number<'a>,
}

impl Ledger {
    /// `workspace` holds the caller's multipliers.
    pub fn check_link(
        &mut self,
        values: &LinkValues,
        chain: &mut Chain,
        workspace: &[u8],
    ) -> Result<Receipt, Fault> {
        #[rustfmt::skip]
        let [chain_hash, rate, event, tier, version, minted, metered, receipt_hash, id, seq, supersedes, tokens, ts] =
            named(FIELDS, values);
        let seq = seq.count()?;
        let version = self.check_version(version)?;
        let is_legacy = version < BINDS_AMOUNTS;
        let input =
            |field: Field| if is_legacy { field.optional(Field::amount) } else { field.amount().map(Some) };
        let kry = minted.amount()?;
        let block = PublicBlock {
            version,
            earn_rate: Number(input(rate)?, rate.text_or(b"null")),
            event_type: event.filled_string()?,
            evidence_tier: tier.optional(Field::string)?.unwrap_or(Str::new(b"self_reported")),
            kry_minted: Number(Some(kry), minted.text_or(b"null")),
            metered_tokens: metered.text_or(b"null"),
            receipt_id: id.nullable_string()?,
            supersedes: supersedes.nullable_string()?,
            tokens_saved: Number(input(tokens)?, tokens.text_or(b"null")),
            ts: Number(ts.optional(Field::number)?, ts.text_or(b"null")),
        };
        let tier_name = block.evidence_tier.spelling();

        let opaque = receipt_hash.filled_string()?;
        if is_legacy {
            tier.ensure(tier_name == b"self_reported", Reason::LegacyTier)?;
            // Otherwise a newer link could hide its public block here, keep its chain hash and change its amount.
            receipt_hash.ensure(!opaque.spelling().contains(&b':'), Reason::LegacySeparator)?;
            self.legacy_links += 1;
        }
        let mut as_utf8 = Ok(());
        let chained = chain.advance(chain_hash, |preimage| {
            as_utf8 = opaque.write_utf8(|piece| preimage.push(piece));
            if !is_legacy {
                preimage.push(b":");
                block.write(preimage);
            }
        });
        as_utf8.map_err(|reason| receipt_hash.fault(reason)).and(chained)?;
        if let Some(anchor) = &mut chain.anchor {
            anchor.see_seq(seq, chain.links, &chain.head);
        }

        if let (Number(Some(tokens), _), Number(Some(rate), _)) = (block.tokens_saved, block.earn_rate) {
            self.policy.multipliers.check(block.event_type, [tokens, rate, kry], workspace)?;
        }
        if tier_name == b"provider_metered" {
            ts.ensure(block.ts.0.ok_or(ts.fault(Reason::MissingField))? >= 0.0, Reason::Negative)?;
            metered
                .ensure(metered.value.and_then(Value::as_count_pair).is_some(), Reason::BadMeteredTokens)?;
        }

        let id_key = |id: Option<Str>| id.filter(|id| !id.is_empty()).map(|id| key(id.spelling()));
        let can_promote = kry <= 0.0 && matches!(tier_name, b"tee_attested" | b"tlsn_attested");
        Ok(Receipt {
            event: key(block.event_type.spelling()),
            tier: key(tier_name),
            minted: kry,
            id: id_key(block.receipt_id.filter(|_| version >= BINDS_ID)),
            promotes: id_key(block.supersedes.filter(|_| can_promote)),
        })
    }

    #[inline]
    fn check_version(&mut self, field: Field) -> Result<u8, Fault> {
        let version = field.optional(Field::count)?.map_or(Some(1), Value::as_u64);
        let version = version
            .filter(|&version| version <= NEWEST.into())
            .ok_or(field.fault(Reason::UnknownVersion))? as u8;
        field.ensure(version >= self.highest_version, Reason::VersionDowngrade)?;
        field.ensure(version >= BINDS_AMOUNTS || self.policy.allow_legacy, Reason::LegacyLink)?;
        self.highest_version = version;
        Ok(version)
    }
}

impl PublicBlock<'_> {
    /// Pushes the block's canonical form.
    #[inline]
    fn write(&self, preimage: &mut Pieces) {
        self.write_number(preimage, br#"{"earn_rate":"#, self.earn_rate);
        if self.version >= BINDS_EVENT {
            preimage.string(br#","event_type":"#, self.event_type.spelling());
        }
        preimage.string(br#","evidence_tier":"#, self.evidence_tier.spelling());
        preimage.member(br#","hash_version":"#, &[b'0' + self.version]);
        self.write_number(preimage, br#","kry_minted":"#, self.kry_minted);
        preimage.member(br#","metered_tokens":"#, self.metered_tokens);
        if self.version >= BINDS_ID {
            preimage.string(br#","receipt_id":"#, self.receipt_id.map_or(b"", Str::spelling));
        }
        if let Some(target) = self.supersedes {
            preimage.string(br#","supersedes":"#, target.spelling());
        }
        self.write_number(preimage, br#","tokens_saved":"#, self.tokens_saved);
        self.write_number(preimage, br#","ts":"#, self.ts);
        preimage.push(b"}");
    }

    #[inline]
    fn write_number(&self, preimage: &mut Pieces, label: &[u8], Number(value, text): Number) {
        match value.and_then(json::canon_f64) {
            _ if self.version < BINDS_BITS => preimage.member(label, text),
            Some(bits) => preimage.string(label, &bits),
            None => preimage.string(label, b"nonfinite"),
        }
    }
}
