//! The T1 manifest: the builder's list of `provider_metered` receipts, which must be exactly the attestation's links
//! of that tier.

use super::{attestation::Attestation, block::Block, object::Object};
use crate::json::{Kind, Value, is_lower_hex};
use crate::packet::base::{Fault, Input, Judgement, Span, T1_SCHEMA, Workspace, ensure, ensure_is};
use crate::packet::python::{Scratch, same_instant};
use crate::packet::{
    files::{Context, Inputs},
    reconcile::is_metered,
};
use crate::sha256::Sha256;
use crate::{invariant::OrEmpty, sort::sort_by};
use zerocopy::{FromBytes, Immutable, IntoBytes};

const KEYS: [&str; 4] = words![schema source_mint_log_sha256 receipts receipt_count];
const MENTION_KEYS: [&str; 5] = words![evidence_tier metered_tokens ts receipt_hash chain_hash];

pub struct Binding<'a> {
    pub block: Block<'a>,
    pub schema: Value<'a>,
    pub source_digest: Value<'a>,
    pub counts: Counts,
}

#[derive(Default)]
pub struct Counts {
    pub receipts: u64,
    /// The attestation's `provider_metered` links, with or without a manifest.
    pub links: u64,
    /// Distinct pairs of hashes that both sides have.
    pub matched: u64,
}

impl<'a> Binding<'a> {
    pub fn judge(
        Context { inputs, .. }: &Context<'a>,
        attestation: &Attestation,
        scratch: &mut Scratch,
        workspace: &mut Workspace,
    ) -> Result<Self, Fault> {
        let manifest = inputs.object(Input::T1Manifest).and_then(|it| attestation.declared.and(Ok(it)));
        let members = Object(manifest.unwrap_or(Value::NULL)).pick(KEYS);
        let [schema, source_digest, receipts, count] = members.map(|(_, value)| value);
        let links = attestation.declared.map_or(Value::NULL, |declared| declared.links);

        let workspace = &mut workspace.scope();
        let (mut mentions, mut counts, mut are_well_formed) = (workspace.table(), Counts::default(), Ok(()));
        for link in links.elements().into_iter().flatten() {
            let members @ [tier, ..] = link.pick(MENTION_KEYS);
            if is_metered(tier) {
                counts.links += 1;
                mentions.push(Mention::new(link, members, Input::Attestation, inputs))?;
            }
        }
        for receipt in receipts.elements().into_iter().flatten() {
            let members @ [tier, _, _, hashes @ ..] = receipt.pick(MENTION_KEYS);
            let receipt = Mention::new(receipt, members, Input::T1Manifest, inputs);
            let has_hashes = hashes.iter().all(|hash| hash.is_some_and(Value::is_truthy));
            let is_whole = is_metered(tier) && has_hashes && receipt.ts.is_finite();
            let problem = "a receipt lacks its tier, its two token counts, its time or a hash";
            are_well_formed = are_well_formed.and(receipt.ensure(is_whole, problem));
            counts.receipts += 1;
            has_hashes.then(|| mentions.push(receipt)).transpose()?;
        }
        let are_paired = pair_up(mentions.finish()?, &mut counts.matched);

        let block = Block::judge(Input::T1Manifest, manifest, |_| {
            let require = |key, holds, wanted| ensure_is(holds, wanted).map_err(|cause| cause.in_field(key));
            let is_digest = scratch
                .trimmed(source_digest)
                .is_some_and(|it| it.len() == 64 && is_lower_hex(it.as_bytes()));
            require("schema", schema.is_str(T1_SCHEMA), T1_SCHEMA)?;
            require("source_mint_log_sha256", is_digest, "64 lower-case hex digits")?;
            require("receipts", receipts.kind() == Kind::Array, "an array")?;
            require("receipt_count", count.as_u64() == Some(counts.receipts), "the number of receipts")?;
            ensure(links.kind() == Kind::Array, "the attestation's links are not an array")?;
            are_well_formed.and(are_paired)
        });
        Ok(Self { block, schema, source_digest, counts })
    }
}

/// A link or a receipt. The two are the same call if they have the same `receipt_hash` and `chain_hash`.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Mention {
    /// 192 bits of the SHA-256 of those two hashes.
    call: [u64; 3],
    is_receipt: u32,
    /// Where it starts in its file.
    offset: u32,
    tokens: [u64; 2],
    /// NaN, which equals nothing, unless the tokens and the time are both well formed.
    ts: f64,
}

impl Mention {
    fn new(record: Value, members: [Option<Value>; 5], input: Input, inputs: &Inputs) -> Self {
        let [_, tokens, ts, hashes @ ..] = members;
        let offset = inputs.file(input).map(|file| Span::of(record.text(), file.bytes).start).or_empty();
        let tokens = tokens.and_then(Value::as_count_pair);
        let tokens = tokens.and_then(|[prompt, completion]| Some([prompt.as_u64()?, completion.as_u64()?]));
        let ts = tokens.and(ts).and_then(Value::as_f64).unwrap_or(f64::NAN);
        let is_receipt = (input == Input::T1Manifest).into();
        Self { call: fingerprint(hashes), is_receipt, offset, tokens: tokens.unwrap_or([0, 0]), ts }
    }

    fn ensure(&self, holds: bool, problem: &'static str) -> Judgement {
        let input = if self.is_receipt == 1 { Input::T1Manifest } else { Input::Attestation };
        ensure(holds, problem).map_err(|cause| cause.at(self.offset.into()).in_input(input))
    }
}

fn fingerprint(hashes: [Option<Value>; 2]) -> [u64; 3] {
    let mut hasher = Sha256::new();
    for hash in hashes.map(|hash| hash.unwrap_or(Value::NULL)) {
        // Neither 0xFE nor 0xFF occurs in UTF-8, so they end a field and tell a string from any other value.
        if hash.as_str().is_some_and(|text| text.write_utf8(|piece| hasher.update(piece)).is_ok()) {
            hasher.update([0xFE]);
        } else {
            hasher.update(hash.text());
            hasher.update([0xFF]);
        }
    }
    <[u64; 3]>::read_from_prefix(&hasher.finalize()).or_empty().0
}

/// Passes if links and receipts pair up one to one, and counts the calls that both sides have.
fn pair_up(mentions: &mut [Mention], matched: &mut u64) -> Judgement {
    let order = |mention: &Mention| (mention.call, mention.is_receipt, mention.offset);
    sort_by(mentions, |left, right| order(left) < order(right));
    // The first cause is kept, but the count goes on to the end, since the artifact states it either way.
    let mut judgement = Ok(());
    for call in mentions.chunk_by(|left, right| left.call == right.call) {
        let (links, receipts) =
            call.split_at_checked(call.partition_point(|it| it.is_receipt == 0)).or_empty();
        judgement = judgement.and(match (links.last(), receipts) {
            (None, []) => Ok(()),
            (Some(link), []) => link.ensure(false, "the T1 manifest omits a provider_metered link"),
            (None, [stray, ..]) => {
                stray.ensure(false, "a receipt is not among the attestation's provider_metered links")
            }
            (Some(link), [receipt, repeats @ ..]) => {
                *matched += 1;
                let agrees = link.tokens == receipt.tokens && same_instant(link.ts, receipt.ts);
                let is_single =
                    repeats.iter().try_for_each(|it| it.ensure(false, "a receipt is listed twice"));
                receipt.ensure(agrees, "a receipt's tokens or time differ from its link's").and(is_single)
            }
        });
    }
    judgement
}
