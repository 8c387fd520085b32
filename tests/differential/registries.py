"""Compares the verdicts on settlement registries with those of kry-verify, which is run as a black box."""

import argparse
import copy
import hashlib
import json
import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from attestations import our_reports, reference_verdict
from producer import Json

ATTESTATION = Path(__file__).parent.parent.parent / "examples/records/savings.json"
MINTED = json.loads(ATTESTATION.read_bytes())["total_kry"]
PARTIES = ["A", "a", "org:café", "A ", "搜索", "\U0001f680", 'q"\\\n']
AMOUNTS = [1, 250.5, 1e-5, 1e16, 2 / 3, 0.1, 123456789.123, 5e-324]
ODD_VALUES: list[Json] = [
    None,
    "",
    "x",
    "a:b",
    "a,b",
    "\ud800",
    0,
    -1,
    1.5,
    True,
    [],
    {},
    ["x", "x"],
    ["\U0001f680", "\ufffd"],
]
MEMBERS = ["party", "amount", "grant_id", "grant_ids", "prev_hash", "entry_hash", "other"]
# Each case starts a process, so it gets this share of the attestations' number.
CASES_PER_CASE = 0.3


def produced(folder: Path, rng: random.Random) -> list[tuple[list[Json], Json]]:
    """The producer's own registry and anchor, before and after it compacts them."""
    os.environ["KRY_DATA_DIR"] = str(folder)
    from kry import kry_settlement

    def now() -> tuple[list[Json], Json]:
        lines = (folder / "kry_settlement_registry.jsonl").read_text().splitlines()
        return [json.loads(line) for line in lines], kry_settlement.export_registry_anchor()

    folder.mkdir()
    for number in range(12):
        amount = rng.choice([rng.uniform(0, 500), float(rng.randint(1, 500)), rng.uniform(0, 1e-4)])
        kry_settlement._record_settled(rng.choice(PARTIES), amount, f"grant-é{rng.getrandbits(32):x}-{number}")
    before = now()
    if not kry_settlement.compact_registry(keep_recent=2):
        sys.exit("the producer did not compact its registry")
    return [before, now()]


def ids_of(entry: Json) -> list[str]:
    listed = entry.get("grant_ids") if isinstance(entry.get("grant_ids"), list) else [entry.get("grant_id")]
    return [each for each in listed if isinstance(each, str)]


def chain_again(entries: list[Json]) -> None:
    """Gives each entry a true hash, so that the edit is what gets judged."""
    previous = "0" * 64
    for entry in entries:
        amount = float(entry["amount"]) if isinstance(entry.get("amount"), int | float) else 0.0
        preimage = f"{previous}:{entry.get('party')}:{amount}:{','.join(sorted(ids_of(entry)))}"
        if entry.get("prev_hash"):
            entry["prev_hash"] = previous
        previous = entry["entry_hash"] = hashlib.sha256(preimage.encode(errors="replace")).hexdigest()


def edited(entries: list[Json], rng: random.Random) -> list[Json]:
    entries = copy.deepcopy(entries[: rng.choice([len(entries), len(entries), rng.randint(1, len(entries))])])
    for _ in range(rng.choice([0, 1, 1, 2])):
        entry, member = rng.choice(entries), rng.choice(MEMBERS)
        match rng.randrange(5):
            case 0:
                entry.pop(member, None)
            case 1:
                entry[member] = rng.choice(ODD_VALUES)
            case 2:
                entry.update(party=rng.choice(PARTIES), amount=rng.choice(AMOUNTS))
            case 3:
                entry.pop("grant_id", None)
                entry["grant_ids"] = rng.sample(["b", "a", "é", "\U0001f680", "\ufffd", "a/"], rng.randint(0, 4))
            case _:
                rng.shuffle(entries)
    if rng.random() < 0.85:
        chain_again(entries)
    return entries


def settled(entries: list[Json], party: str) -> float:
    total = 0.0
    for entry in entries:
        if entry.get("party") == party and isinstance(entry.get("amount"), int | float):
            total += entry["amount"]
    return total


def is_ruled_difference(report: Json, entries: list[Json], anchor: Json, text: bytes) -> bool:
    """The rows of docs/differences.md on registries."""
    if report["verdict"] != "VALID":
        ids = [each for entry in entries for each in ids_of(entry)]
        return bool(report["reason"] == "grant_settled_twice" and len(set(ids)) < len(ids))
    totals = [(settled(entries, party), kry) for party, kry in (anchor or {"settled": {}})["settled"].items()]
    return text.startswith(b"\xef\xbb\xbf") or any(total + 1e-9 < kry <= round(total, 4) for total, kry in totals)


def compare(command: str, folder: Path, rng: random.Random, honest: list[Json], anchor: Json) -> str:
    entries, party = edited(honest, rng), rng.choice(PARTIES)
    lines = [
        json.dumps(entry, ensure_ascii=rng.random() < 0.7) + rng.choice(["\n", "\n", "\r\n", "\r", "\n \n"])
        for entry in entries
    ]
    text = rng.choice(["", "", "", "", "", "", "", "\ufeff"]).encode() + "".join(lines).encode(errors="surrogatepass")
    text = text[: rng.randrange(len(text))] if rng.random() < 0.05 else text
    (folder / "registry.jsonl").write_bytes(text)
    offer = rng.choice([1.0, 1.0, MINTED - settled(entries, party) + rng.choice([0, 0.01, 0.0100001, 0.02])])
    options = ["--registry", str(folder / "registry.jsonl"), "--party", party, f"--offer={offer!r}"]
    anchor = copy.deepcopy(anchor) if rng.random() < 0.4 else None
    if anchor:
        if rng.random() < 0.5:
            near = settled(entries, party) + rng.choice([0, 5e-10, 2e-9, 1e-4, -1])
            anchor["settled"] = {party: rng.choice([near, near, near, rng.choice(ODD_VALUES)])}
        (folder / "anchor.json").write_text(json.dumps(anchor))
        options += ["--registry-anchor", str(folder / "anchor.json")]
    [report], theirs = our_reports(command, [ATTESTATION], options), reference_verdict(ATTESTATION, options)
    if (report["verdict"] == "VALID") == (theirs == "VALID"):
        return "both VALID" if theirs == "VALID" else "both refused"
    if is_ruled_difference(report, entries, anchor, text):
        return "ruled differences"
    print(f"kry-verify says {theirs}, we say {report}\n{options}\nanchor: {anchor}\n{text!r}\n")
    return "DISAGREEMENT"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("--cases", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    with tempfile.TemporaryDirectory() as name:
        honest = produced(Path(name, "producer"), rng)
        cases = range(round(arguments.cases * CASES_PER_CASE))
        tally = Counter(compare(arguments.command, Path(name), rng, *rng.choice(honest)) for _ in cases)
    print(f"{tally.total()} registries:", ", ".join(f"{count} {outcome}" for outcome, count in tally.most_common()))
    sys.exit(tally["DISAGREEMENT"] > 0 or tally["both VALID"] == 0)


if __name__ == "__main__":
    main()
