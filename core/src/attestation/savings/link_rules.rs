//! The checks on one savings link (KRY-SPEC 3.3 and 3.4).

use super::fields::{
    FIRST_WITH_BLOCK, FIRST_WITH_FLOAT_BITS, Member, NEWEST_VERSION, SavingsLink, bound_since,
};
use super::ledger::{Ledger, Receipt};
use super::magnitude;
use crate::Reason;
use crate::attestation::anchor::Anchor;
use crate::attestation::chain::Chain;
use crate::attestation::fingerprint::Fingerprint;
use crate::attestation::link::Link;
use crate::attestation::workspace::Multipliers;
use crate::json::{Field, FieldFault, Str, Value};

impl Ledger {
    pub fn check_link(
        &mut self,
        link: &Link,
        chain: &mut Chain,
        anchor: Option<&mut Anchor>,
        multipliers: &Multipliers,
    ) -> Result<Receipt, FieldFault> {
        // This comes first, since an unknown version may have other members altogether.
        let version = self.check_version(Member::hash_version.of(link))?;
        let amounts = [Member::earn_rate, Member::kry_minted, Member::tokens_saved];
        self.whole_floats.see(amounts.iter().map(|amount| amount.of(link)));
        let link = SavingsLink::read(link, version)?;
        let (seq, minted) = (link.field(Member::seq).count()?, link.kry_minted.required()?);

        if version < FIRST_WITH_BLOCK {
            check_legacy(&link)?;
            self.legacy_links += 1;
        } else {
            link.earn_rate.required().and(link.tokens_saved.required())?;
        }
        self.check_chain_hash(&link, version, chain)?;
        if let (Some(tokens), Some(rate)) = (link.tokens_saved.optional(), link.earn_rate.optional()) {
            magnitude::check(link.event_type, tokens, rate, minted, multipliers)?;
        }
        let tier = link.evidence_tier.spelling();
        if tier == b"provider_metered" {
            check_metered(&link)?;
        }

        let fingerprint = |id: Str| (!id.is_empty()).then(|| Fingerprint::of(id.spelling()));
        // A link that mints something keeps its own value, whatever it says that it supersedes.
        let is_promotion = minted <= 0.0 && (tier == b"tee_attested" || tier == b"tlsn_attested");
        self.has_unbound_event_types |= version < bound_since::event_type;
        Ok(Receipt {
            event: Fingerprint::of(link.event_type.spelling()),
            tier: Fingerprint::of(tier),
            minted,
            is_covered: anchor.is_some_and(|anchor| anchor.covers(chain, Some(seq))),
            id: fingerprint(link.receipt_id).filter(|_| version >= bound_since::receipt_id),
            promotes: link.supersedes.filter(|_| is_promotion).and_then(fingerprint),
        })
    }

    #[inline]
    fn check_version(&mut self, field: Field) -> Result<u8, FieldFault> {
        let version = field.optional(Field::count)?.map_or(Some(1), Value::as_u64);
        let version = version
            .and_then(|version| u8::try_from(version).ok())
            .filter(|&version| version <= NEWEST_VERSION)
            .ok_or(field.fault(Reason::UnknownVersion))?;
        field.ensure(version >= self.highest_version, Reason::VersionDowngrade)?;
        field.ensure(version >= FIRST_WITH_BLOCK || self.allows_legacy, Reason::LegacyLink)?;
        self.highest_version = version;
        Ok(version)
    }

    /// The preimage is `previous:receipt_hash`, and from version 4 also `:public_block`. The seal takes the link in
    /// here too, since two hashes are faster together.
    #[inline]
    fn check_chain_hash(
        &mut self,
        link: &SavingsLink,
        version: u8,
        chain: &mut Chain,
    ) -> Result<(), FieldFault> {
        let field = link.field(Member::receipt_hash);
        let (receipt_hash, mut is_utf8) = (field.filled_string()?, Ok(()));
        let for_seal = self.seal.add_link(chain.links, link.link);
        let matches = chain.advance(link.field(Member::chain_hash), for_seal, |preimage| {
            is_utf8 = receipt_hash.write_utf8(|piece| preimage.push(piece));
            if version >= FIRST_WITH_BLOCK {
                preimage.push(b":");
                link.write_public_block(version, preimage);
            }
        });
        is_utf8.map_err(|reason| field.fault(reason))?;
        let binds_spelling = (FIRST_WITH_BLOCK..FIRST_WITH_FLOAT_BITS).contains(&version);
        matches.map_err(|fault| if binds_spelling { self.whole_floats.explain(fault) } else { fault })
    }
}

fn check_legacy(link: &SavingsLink) -> Result<(), FieldFault> {
    if link.evidence_tier.spelling() != b"self_reported" {
        return Err(FieldFault { reason: Reason::LegacyTier, field: "evidence_tier" });
    }
    // Otherwise a newer link could pose as a legacy one: with its public block moved into `receipt_hash`, it would
    // keep its chain hash and be free to change its amount.
    let receipt_hash = link.field(Member::receipt_hash);
    let has_no_colon = receipt_hash.filled_string()?.spelling().iter().all(|&byte| byte != b':');
    receipt_hash.ensure(has_no_colon, Reason::LegacySeparator)
}

/// A metered link must carry what it takes to find its call in the provider's records (KRY-SPEC 3.4.2).
#[inline]
fn check_metered(link: &SavingsLink) -> Result<(), FieldFault> {
    link.field(Member::ts).ensure(link.ts.required()? >= 0.0, Reason::Negative)?;
    let has_pair = link.metered_tokens.as_count_pair().is_some();
    link.field(Member::metered_tokens).ensure(has_pair, Reason::BadMeteredTokens)
}
