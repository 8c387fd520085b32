//! The T1 manifest, whose receipts must be exactly the attestation's `provider_metered` links.

use super::attestation::Attestation;
use super::{Block, Outcome, is, is_count_of};
use crate::json::Value;
use crate::packet::cause::ensure;
use crate::packet::date::same_instant;
use crate::packet::expected::{Expected, object};
use crate::packet::inputs::{Input, Inputs};
use crate::packet::receipts::{T1_SCHEMA, is_metered};
use crate::packet::workspace::offset_in;
use crate::packet::{Cause, Workspace, text};
use core::convert::Infallible;
use sha2::{Digest, Sha256};

pub(in crate::packet) struct Binding<'a> {
    pub block: Block<'a>,
    pub summary: Option<Summary<'a>>,
    /// How many `provider_metered` links the attestation has, with or without a manifest.
    pub metered_links: u64,
}

#[derive(Clone, Copy)]
pub(in crate::packet) struct Summary<'a> {
    schema: Value<'a>,
    pub source_digest: Value<'a>,
    pub receipts: u64,
    pub links: u64,
    /// Distinct pairs of hashes that both sides have.
    pub matched: u64,
}

impl<'a> Binding<'a> {
    pub fn judge(inputs: &Inputs<'a>, attestation: &Attestation<'a>, workspace: &mut Workspace) -> Self {
        let mut found = None;
        let object =
            inputs.object(Input::T1Manifest).and_then(|manifest| attestation.declared.map(|_| manifest));
        let block = Block::judge(object, Input::T1Manifest, |manifest| {
            let [schema, source_digest, receipts, count] = manifest
                .copied(["schema", "source_mint_log_sha256", "receipts", "receipt_count"])
                .map(|(_, value)| value);
            let links = attestation.declared?.links.unwrap_or(Value::new(b"[]"));
            let summary = found.insert(Summary { schema, source_digest, receipts: 0, links: 0, matched: 0 });
            let files = [inputs.present(Input::Attestation)?.bytes, inputs.present(Input::T1Manifest)?.bytes];
            let paired = pair_up(files, [links, receipts], summary, workspace);

            let is_digest =
                |text: &str| text.len() == 64 && text.bytes().all(|byte| b"0123456789abcdef".contains(&byte));
            let rules = [
                ("schema", T1_SCHEMA, schema.is_str(T1_SCHEMA)),
                (
                    "source_mint_log_sha256",
                    "64 lower-case hex digits",
                    text::trimmed(source_digest, workspace).is_some_and(is_digest),
                ),
                ("receipts", "an array", receipts.elements().is_some()),
                ("receipt_count", "the number of receipts", is_count_of(count, summary.receipts)),
            ];
            rules.into_iter().try_for_each(|(field, wanted, holds)| {
                is(holds, wanted).map_err(|cause| cause.in_field(field))
            })?;
            ensure(links.elements().is_some(), "the attestation's links are not an array")?;
            paired
        });
        let count_links = || {
            let links = attestation.declared.ok().and_then(|declared| declared.links?.elements());
            links.into_iter().flatten().filter(|link| is_metered(link.get("evidence_tier"))).count() as u64
        };
        Self { block, summary: found, metered_links: found.map_or_else(count_links, |summary| summary.links) }
    }

    pub fn expected(&self, inputs: &Inputs) -> impl Expected {
        let summary = self.summary.map(|summary| {
            object! {
                "schema": summary.schema,
                "source_mint_log_sha256": summary.source_digest,
                "manifest_receipts": summary.receipts,
                "attestation_provider_metered_links": summary.links,
                "matched_links": summary.matched,
            }
        });
        self.block.expected(Some(inputs.file(Input::T1Manifest)), summary)
    }
}

/// A link or a receipt. Rows sort by their pair of hashes, then links before receipts, then in file order.
#[derive(Clone, Copy)]
struct Entry {
    /// 192 bits of the SHA-256 of `receipt_hash` and `chain_hash`.
    pair: [u64; 3],
    is_receipt: bool,
    offset: u64,
    tokens: [u64; 2],
    /// NaN, which equals nothing, unless the tokens and the time are both well formed.
    ts: f64,
}

impl Entry {
    fn to_row(self) -> [u64; 7] {
        let ([a, b, c], [prompt, completion]) = (self.pair, self.tokens);
        [a, b, c, u64::from(self.is_receipt) << 63 | self.offset, prompt, completion, self.ts.to_bits()]
    }

    const fn from_row([a, b, c, place, prompt, completion, ts]: [u64; 7]) -> Self {
        let (is_receipt, offset) = (place >> 63 == 1, place << 1 >> 1);
        Self { pair: [a, b, c], is_receipt, offset, tokens: [prompt, completion], ts: f64::from_bits(ts) }
    }

    fn new([tokens, ts, hashes @ ..]: [Option<Value>; 4], is_receipt: bool, offset: u64) -> Self {
        let tokens = tokens
            .and_then(Value::as_count_pair)
            .and_then(|[prompt, completion]| Some([prompt.as_u64()?, completion.as_u64()?]));
        let ts = tokens.and(ts).and_then(Value::as_f64).unwrap_or(f64::NAN);
        Self { pair: fingerprint(hashes), is_receipt, offset, tokens: tokens.unwrap_or_default(), ts }
    }

    fn fails(&self, problem: &'static str) -> Outcome {
        let input = if self.is_receipt { Input::T1Manifest } else { Input::Attestation };
        Err(Cause::new(problem).at(self.offset).in_input(input))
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
    let digest: [u8; 32] = hasher.finalize().into();
    let mut words = digest.as_chunks().0.iter().copied().map(u64::from_le_bytes);
    core::array::from_fn(|_| words.next().unwrap_or(0))
}

/// Counts both sides into `summary`, and passes if they pair up one to one.
fn pair_up(
    [attestation, manifest]: [&[u8]; 2],
    [links, receipts]: [Value; 2],
    summary: &mut Summary,
    workspace: &mut Workspace,
) -> Outcome {
    const KEYS: [&str; 5] = ["evidence_tier", "metered_tokens", "ts", "receipt_hash", "chain_hash"];
    let mut outcome = Ok(());
    let links = links.elements().into_iter().flatten().filter_map(|link| {
        let [tier, fields @ ..] = link.pick(KEYS);
        summary.links += u64::from(is_metered(tier));
        is_metered(tier).then(|| Entry::new(fields, false, offset_in(attestation, link.text())))
    });
    let receipts = receipts.elements().into_iter().flatten().filter_map(|receipt| {
        let [tier, fields @ ..] = receipt.pick(KEYS);
        let entry = Entry::new(fields, true, offset_in(manifest, receipt.text()));
        let has_hashes = fields.iter().skip(2).all(|hash| hash.is_some_and(Value::is_truthy));
        summary.receipts += 1;
        if !(is_metered(tier) && has_hashes && entry.ts.is_finite()) {
            outcome = outcome
                .and(entry.fails("a receipt lacks its tier, its two token counts, its time or a hash"));
        }
        has_hashes.then_some(entry)
    });
    let mut workspace = workspace.scope();
    let Ok(mut table) =
        workspace.gather(links.chain(receipts).map(|entry| Ok::<_, Infallible>(entry.to_row())));
    table.sort();

    let mut entries = table.iter().map(Entry::from_row).peekable();
    let mut before: Option<Entry> = None;
    while let Some(entry) = entries.next() {
        let is_last_of_pair = entries.peek().is_none_or(|next| next.pair != entry.pair);
        let paired = match before.replace(entry).filter(|before| before.pair == entry.pair) {
            _ if !entry.is_receipt && is_last_of_pair => {
                entry.fails("the T1 manifest omits a provider_metered link")
            }
            _ if !entry.is_receipt => Ok(()),
            None => entry.fails("a receipt is not among the attestation's provider_metered links"),
            Some(Entry { is_receipt: true, .. }) => entry.fails("a receipt is listed twice"),
            Some(link) => {
                summary.matched += 1;
                let agrees = link.tokens == entry.tokens && same_instant(link.ts, entry.ts);
                if agrees { Ok(()) } else { entry.fails("a receipt's tokens or time differ from its link's") }
            }
        };
        outcome = outcome.and(paired);
    }
    outcome
}
