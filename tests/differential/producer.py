"""Honest chains from kry-attest's own producer."""

import json
import os
import random
from pathlib import Path
from typing import Any

Json = Any

EVENTS = ["cache_hit", "short_circuit", "l3_semantic_match", "compression", "feed_bag_deposit", "cache_creation", "né"]
MODELS = [None, "anthropic/claude-opus-4.8", "claude-sonnet", "claude-haiku", "or/deepseek/deepseek-r1"]
TIERS = ["self_reported", "holdout_validated", "provider_metered"]
TOOLS = ["read_file", "réserver", "搜索", "launch \U0001f680", 'say "hi"\n']


def honest_chains(folder: Path, rng: random.Random, length: int) -> list[tuple[Json, Json]]:
    """A savings attestation and an action attestation, each with its anchor."""
    # The producer reads this when it is imported.
    os.environ["KRY_DATA_DIR"] = str(folder)
    from kry import kry_action, kry_attest, kry_mint

    for number in range(length):
        tier = rng.choice(TIERS)
        kry_mint.mint(
            rng.choice(EVENTS),
            rng.choice([rng.randint(1, 9999), rng.uniform(0, 1e4), rng.uniform(0, 1e-3)]),
            f"/openrouter:gen-{number}",
            evidence=f"evidence {number}",
            avoided_model=rng.choice(MODELS),
            evidence_tier=tier,
            metered_tokens=[rng.randint(0, 5000), rng.randint(0, 900)] if tier == "provider_metered" else None,
        )
        if tier == "provider_metered" and rng.random() < 0.5:
            kry_mint.promote_to_tlsn(f"gen-{number}", f"binding {number}")
        witnessed = rng.random() < 0.4
        kry_action.record(
            rng.choice(TOOLS),
            {"number": number},
            result=rng.random(),
            has_result=rng.random() < 0.8,
            evidence_tier="server_witnessed" if witnessed else "self_reported",
            server_evidence={"seen": number} if witnessed else None,
        )
    return [
        (json.loads(kry_attest.build_attestation().to_public_json()), kry_mint.export_chain_anchor()),
        (kry_action.build_action_attestation(), kry_action.export_anchor()),
    ]
