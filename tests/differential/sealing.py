"""Chains and seals whatever it is given, so that a mutated document gets past the hashes to the deep checks."""

import hashlib
import json
import math
import struct
from collections import Counter

from producer import Json

GENESIS = "0" * 64
ANCHORED = ("holdout_validated", "provider_metered", "tee_attested", "tlsn_attested")


def canon(value: Json) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def as_float(value: Json, otherwise: float) -> float:
    return float(value) if type(value) in (int, float) and abs(value) < 1.7e308 else otherwise


def bits(value: Json) -> str:
    number = as_float(value, math.nan)
    return struct.pack(">d", number).hex() if math.isfinite(number) else "nonfinite"


def version(link: Json) -> float:
    return as_float(link.get("hash_version", 1), 7)


def tier(link: Json) -> str:
    return str(link.get("evidence_tier", "self_reported"))


def minted(link: Json) -> float:
    return as_float(link.get("kry_minted"), 0.0)


def public_block(link: Json) -> str:
    block = {name: link.get(name) for name in ("hash_version", "metered_tokens")}
    block["evidence_tier"] = link.get("evidence_tier", "self_reported")
    for name in ("tokens_saved", "ts", "kry_minted", "earn_rate"):
        block[name] = bits(link.get(name)) if version(link) >= 5 else link.get(name)
    if link.get("supersedes") is not None:
        block["supersedes"] = link["supersedes"]
    for name, since in (("receipt_id", 6), ("event_type", 7)):
        if version(link) >= since:
            block[name] = link.get(name) or ""
    return canon(block)


def tier_totals(links: list[Json]) -> dict[str, float]:
    totals: dict[str, float] = {}
    for link in links:
        totals[tier(link)] = totals.get(tier(link), 0.0) + minted(link)
    promotable: dict[str, Json] = {}
    for link in links:
        if (
            tier(link) in ANCHORED[2:]
            and minted(link) <= 0
            and (target := promotable.pop(repr(link.get("supersedes")), 0))
        ):
            totals[tier(target)] -= minted(target)
            totals[tier(link)] += minted(target)
        if link.get("receipt_id") and version(link) >= 6 and minted(link) > 0:
            promotable[repr(link["receipt_id"])] = link
    return totals


def chained(items: list[Json]) -> Json:
    """A truthful envelope around `items`, whose chain hashes are rewritten."""
    links = [item for item in items if isinstance(item, dict)]
    head, total = GENESIS, 0.0
    for link in links:
        block = f":{public_block(link)}" if version(link) >= 4 else ""
        head = link["chain_hash"] = sha256(f"{head}:{link.get('receipt_hash')}{block}")
        total += minted(link)
    total, tiers = round(total, 4), tier_totals(links)
    anchored = round(sum(kry for name, kry in tiers.items() if name in ANCHORED), 4)
    return {
        "receipts": len(items),
        "total_kry": total,
        "usd_equivalent": round(total * 0.000025, 6),
        "chain_head": head,
        "chain_valid": True,
        "event_type_counts": dict(Counter(str(link.get("event_type")) for link in links)),
        "links": items,
        "veracity": {
            "by_tier": {name: round(kry, 4) for name, kry in tiers.items()},
            "anchored_kry": anchored,
            "self_reported_kry": round(tiers.get("self_reported", 0.0), 4),
            "veracity_floor": round(anchored / total, 4) if total > 0 else 0.0,
        },
    }


def seal(document: Json) -> None:
    document["attestation_hash"] = ""
    document["attestation_hash"] = sha256(canon(document))
