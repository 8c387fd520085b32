"""Compares the prices and the prompt-cache figures of the 0.1.16 packet rules with kry-attest's.

Each packet gets a random usage log, and an artifact whose figures come from that library. It is VALID only if the
command derives the very same.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from importlib import import_module
from pathlib import Path
from types import ModuleType

from producer import Json
from sealing import canon, sha256

VECTORS = Path(__file__).parents[2] / "vectors/cases/packet.txt"
# With no attestation and no manifests, nothing in this packet's gates depends on its figures.
TEMPLATE = b"0.1.16, no attestation"
RECORDS_IN_A_PACKET = 20
USD_PER_KRY = 0.000025
ROUTES = ["", "", "", "or/", "anthropic/", "or/anthropic/", "OpenRouter/openai/", "gh/", "ghm/", "deepseek/", "qwen/"]
ODD_ROUTES = ["google/", "or/groq/", "nim/", "local/x/", "pool/", "localhost/", "azure/", "/", "or//"]
ODD_COUNTS: list[Json] = [None, -1, 1.0, "7", True, [], 0, 200_000, 10**13]
MODIFIERS: dict[str, list[Json]] = {
    "service_tier": [None, "standard", "default", "batch", "auto"],
    "speed": [None, "standard", "fast"],
    "inference_geo": [None, "global", "us"],
    "context_window": [None, "0-200k", "200k-1M"],
}


class Peer:
    """The library, and the names in its tables."""

    def __init__(self, folder: Path) -> None:
        # It reads this when it is imported.
        os.environ["KRY_DATA_DIR"] = str(folder)
        self.token: ModuleType = import_module("kry.kry_token")
        self.cache: ModuleType = import_module("kry.kry_prompt_cache")
        self.listed = [*self.cache._ANTHROPIC_PRICES, *self.cache._OPENAI_PRICES, *self.cache._ALIASES]
        self.valued = [*self.token._MODEL_OUTPUT_USD_PER_M, *self.token._MODEL_ALIASES]

    def spend(self, model: str, tokens: int) -> float | None:
        if model.startswith(tuple(self.token.SPEND_RATES)):
            return float(self.token.spend_cost(model, tokens))
        price = self.cache.output_price_usd_per_m(model)
        return None if price is None else tokens * float(price) / 25.0

    def gain(self, avoided: str, served: str | None) -> float:
        return float(self.token.net_value_multiplier(avoided, served))


def random_model(rng: random.Random, peer: Peer) -> str:
    name: str = rng.choice(rng.choice([peer.valued, peer.valued, peer.listed, list(peer.token.SPEND_RATES)]))
    spellings = [name.upper(), name.replace("-", "."), name.replace(".", "-"), name + "-x", "x" + name, name[:-1]]
    route = rng.choice(ROUTES if rng.random() < 0.85 else ODD_ROUTES)
    return route + (name if rng.random() < 0.7 else rng.choice(spellings))


def random_usage(rng: random.Random, is_open_ai: bool) -> Json:
    """Mostly well formed, as a few faults in every call would hide one another."""

    def counts(**members: int) -> Json:
        kept = {key: count for key, count in members.items() if rng.random() < 0.93}
        return {key: count if rng.random() < 0.96 else rng.choice(ODD_COUNTS) for key, count in kept.items()}

    plain, read, minutes, hour = (rng.randrange(rng.choice([2, 30, 5000, 150_000])) for _ in range(4))
    if is_open_ai:
        usage: Json = {}
        for total in rng.sample(["input_tokens", "prompt_tokens"], rng.choice([1, 1, 1, 2])):
            usage |= counts(**{total: max(0, rng.choice([plain, plain, 0, -1]) + read + minutes)})
            details = counts(cached_tokens=read, cache_write_tokens=minutes)
            usage |= rng.choice([{f"{total}_details": details}] * 8 + [{}, {f"{total}_details": None}])
    else:
        usage = counts(input_tokens=plain, cache_read_input_tokens=read, cache_creation_input_tokens=minutes + hour)
        by_lifetime = counts(ephemeral_5m_input_tokens=minutes, ephemeral_1h_input_tokens=hour)
        usage |= rng.choice([{"cache_creation": by_lifetime}] * 4 + [{}, {}, {"cache_creation": rng.choice([{}, 3])}])
    return usage | {key: rng.choice(values) for key, values in MODIFIERS.items() if rng.random() < 0.1}


def random_record(rng: random.Random, peer: Peer, number: int) -> Json:
    model = rng.choice(peer.listed) if rng.random() < 0.6 else random_model(rng, peer)
    usage = random_usage(rng, model.startswith("gpt") != (rng.random() < 0.03))
    # A class of its own shows each record's worth, and so many tokens show it to many digits.
    record = {"class": f"c{number}", "model": model, "usage": usage | {"output_tokens": rng.randrange(1, 10**9)}}
    kind = rng.random()
    if kind < 0.25:
        return record | {"cache_hit": True, "avoided_model": random_model(rng, peer)}
    if kind < 0.4 and (avoided := random_model(rng, peer)) != model:
        return record | {"model": "router", "avoided_model": avoided, "served_model": model}
    return record


def savings_report(log: list[Json], peer: Peer) -> Json:
    """The members that depend on the log."""
    hits = [record for record in log if "cache_hit" in record]
    displaced = [record for record in log if "served_model" in record]
    calls = [(it.get("served_model", it["model"]), it["usage"]) for it in log if "cache_hit" not in it]
    worth = {
        it["class"]: it["usage"]["output_tokens"] * peer.gain(it["avoided_model"], it.get("served_model"))
        for it in hits + displaced
    }
    spends = [peer.spend(model, usage["output_tokens"]) for model, usage in calls]
    # Plain additions, since `sum` corrects for rounding from Python 3.12 on.
    saved = spend = 0.0
    for amount in worth.values():
        saved += amount
    for charge in spends:
        spend += charge or 0.0
    plain = [it for it in log if "avoided_model" not in it]
    paid = sum(peer.token.spend_cost(it["model"], it["usage"]["output_tokens"]) > 0 for it in plain)
    unmeasured = {"holdout_n": 0, "holdout_paid_n": 0, "p_hat": None, "ci_lo": None, "tier": "self_reported"}
    return {
        "records": len(log),
        "by_kind": {"holdout": 0, "cache_hit": len(hits), "displacement": len(displaced)}
        | {"paid_call": paid, "free_call": len(plain) - paid},
        "by_class": {
            it["class"]: unmeasured
            | {"treated_n": int("cache_hit" in it), "saved_kry": round(worth.get(it["class"], 0.0), 2)}
            for it in log
        },
        "saved_kry": round(saved, 2),
        "saved_usd": round(saved * USD_PER_KRY, 4),
        "spend_kry": round(spend, 2),
        "spend_usd": round(spend * USD_PER_KRY, 4),
        "efficiency_ratio": round(saved / (saved + spend), 4),
        "veracity": {"self_reported_kry": round(saved, 2)}
        | {"holdout_validated_kry": 0, "provider_metered_kry": 0, "veracity_floor": 0},
        "unpriced_spend_calls": spends.count(None),
        "prompt_cache": peer.cache.summarize(calls),
    }


def template() -> str:
    """The artifact of the vector named `TEMPLATE`. Its text is canonical, so it takes one line."""
    case = VECTORS.read_bytes().partition(TEMPLATE)[2].partition(b" artifact.json\nkind 4 file\nbytes ")[2]
    return case.partition(b"\n")[0].partition(b" ")[2].decode()


def write_packet(folder: Path, artifact: Json, log: list[Json], report: Json) -> None:
    text = "".join(json.dumps(record) + "\n" for record in log)
    artifact["savings_report"] |= report
    artifact["inputs"]["usage_log"] |= {"sha256": sha256(text), "bytes": len(text)}
    basis = artifact["review_basis"]
    basis["inputs"]["usage_log_sha256"] = sha256(text)
    del basis["sha256"]
    basis["sha256"] = artifact["inputs"]["review_basis"]["sha256"] = sha256(canon(basis))
    reference = artifact["claim_evidence_manifest"]["artifact"]
    artifact["artifact_hash"] = reference["artifact_hash"] = ""
    artifact["artifact_hash"] = reference["artifact_hash"] = sha256(canon(artifact))
    (folder / "usage_log.jsonl").write_text(text)
    (folder / "artifact.json").write_text(json.dumps(artifact))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("--cases", type=int, required=True, help="how many usage records")
    parser.add_argument("--seed", type=int, required=True)
    arguments = parser.parse_args()
    rng, tally, artifact = random.Random(arguments.seed), Counter[str](), template()
    # The template's log has savings, and so must each of these.
    first = {"class": "first", "cache_hit": True, "avoided_model": "opus", "usage": {"output_tokens": 1}}
    # Malformed details fail the privacy scan, so every log does, and so does the template's.
    first["note"] = "private"
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as folder:
        peer = Peer(Path(data))
        for _ in range(0, arguments.cases, RECORDS_IN_A_PACKET):
            log = [first, *(random_record(rng, peer, number) for number in range(RECORDS_IN_A_PACKET))]
            report = savings_report(log, peer)
            write_packet(Path(folder), json.loads(artifact), log, report)
            command = [arguments.command, "packet", folder, "--require", "none"]
            ran = subprocess.run(command, capture_output=True, check=False)
            if ran.returncode != 0:
                sys.exit("\n".join([*map(json.dumps, log), ran.stdout.decode(), ran.stderr.decode()]))
            tally.update(report["prompt_cache"]["records"])
            tally.update("earning" if it["saved_kry"] else "not earning" for it in report["by_class"].values())
    print(f"{arguments.cases} usage records are priced as by kry-attest:", dict(tally))


if __name__ == "__main__":
    main()
