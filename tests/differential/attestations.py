"""Compares the verdicts of `kryverify attestation` with those of kry-attest, which is run as a black box."""

import argparse
import contextlib
import copy
import io
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import kry_verify  # type: ignore[import-untyped]
import mutation
import sealing
import spelling
from producer import Json, honest_chains

# Cases that share an anchor and one run of the command.
BATCH = 200


def reference_verdict(path: Path, options: list[str]) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        kry_verify.main([str(path), *options])
    return str(re.findall(r"^ *VERDICT: (\w+)", output.getvalue(), re.MULTILINE)[-1])


def our_reports(command: str, paths: list[Path], options: list[str]) -> list[Json]:
    arguments = [command, "attestation", "--json", "--jobs", "1", *options, *map(str, paths)]
    lines = subprocess.run(arguments, capture_output=True, check=False).stdout.splitlines()
    return [json.loads(line) for line in lines]


def is_documented_difference(report: Json, text: bytes) -> bool:
    """The places in docs/differences.md that these cases can reach, given that legacy links are allowed."""
    stands_in = report.get("field") == "veracity.anchored_kry" and b"externally_anchored_kry" in text
    return report["reason"] == "legacy_separator" or (stands_in and report["reason"] == "missing_field")


def mutated_document(rng: random.Random, honest_links: list[Json]) -> bytes:
    links = copy.deepcopy(honest_links[: rng.randint(0, len(honest_links))])
    for _ in range(rng.choice([0, 1, 1, 1, 2, 3])):
        mutation.mutate_links(rng, links)
    document = sealing.chained(links)
    if rng.random() < 0.05:
        mutation.mutate_links(rng, links)
    if rng.random() < 0.3:
        mutation.mutate_value(rng, document)
    sealing.seal(document)
    if rng.random() < 0.03:
        mutation.mutate_value(rng, document)
    return spelling.write(rng, document)


def mutated_anchor(rng: random.Random, honest_links: list[Json]) -> bytes:
    link = rng.choice(sealing.chained(copy.deepcopy(honest_links[:3]))["links"])
    anchor = {"schema": "kry_chain_anchor/v1", "count": link["seq"], "tip": link["chain_hash"]}
    if rng.random() < 0.1:
        anchor.update(count=0, tip=sealing.GENESIS)
    if rng.random() < 0.3:
        mutation.mutate_value(rng, anchor)
    return spelling.spell(rng, anchor, 0.2).encode()


def compare_batch(command: str, folder: Path, rng: random.Random, honest: list[Json], tally: Counter[str]) -> None:
    start = rng.randrange(len(honest) - 5)
    links, options = honest[start : start + 5], []
    if rng.random() < 0.25:
        (folder / "anchor.json").write_bytes(mutated_anchor(rng, links))
        options = ["--anchor", str(folder / "anchor.json")]
    texts = [mutated_document(rng, links) for _ in range(BATCH)]
    paths = [folder / f"{number}.json" for number in range(BATCH)]
    for path, text in zip(paths, texts):
        path.write_bytes(text)
    for path, text, report in zip(paths, texts, our_reports(command, paths, [*options, "--allow-legacy"]), strict=True):
        theirs = reference_verdict(path, options)
        if theirs == report["verdict"]:
            tally[report["reason"]] += 1
        elif theirs == "VALID" and is_documented_difference(report, text):
            tally["documented difference"] += 1
        else:
            tally["DISAGREEMENT"] += 1
            anchor = Path(options[1]).read_text() if options else None
            print(f"kry-verify says {theirs}, we say {report}\nanchor: {anchor}\n{text!r}\n")


def check_honest(command: str, folder: Path, document: Json, anchor: Json) -> None:
    (folder / "honest.json").write_text(json.dumps(document, indent=2))
    (folder / "anchor.json").write_text(json.dumps(anchor))
    [report] = our_reports(command, [folder / "honest.json"], ["--anchor", str(folder / "anchor.json")])
    if report["verdict"] != "VALID" or report["veracity_floor"] != document["veracity"]["veracity_floor"]:
        sys.exit(f"the producer's own chain gets {report}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("--cases", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    arguments = parser.parse_args()
    rng, tally = random.Random(arguments.seed), Counter[str]()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        chains = honest_chains(folder / "producer", rng, max(40, arguments.cases // 2000))
        for document, anchor in chains:
            check_honest(arguments.command, folder, document, anchor)
        while tally.total() < arguments.cases:
            compare_batch(arguments.command, folder, rng, chains[0][0]["links"], tally)
    print(f"{tally.total()} cases:", ", ".join(f"{count} {outcome}" for outcome, count in tally.most_common()))
    sys.exit(tally["DISAGREEMENT"] > 0)


if __name__ == "__main__":
    main()
