"""Gives every subcommand outsized and endless input under a 1 GiB memory cap, and prints how long each answer took."""

import contextlib
import hashlib
import itertools
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

RECORDS = Path(__file__).parent.parent / "examples/records"
CAPPED = ["sh", "-c", 'ulimit -v 1048576 && exec "$@"', "sh"]
MILLION = 1_000_000
START = b'{"chain_head":"","chain_valid":true,"event_type_counts":{},"links":['
SUBCOMMANDS = {
    "attestation": "",
    "canon": "",
    "pdr": f"--key {(RECORDS / 'notary.key').read_text()}",
    "nep413": f"--key {(RECORDS / 'wallet.key').read_text()} --recipient app.example.near",
    "merkle": f"--root {(RECORDS / 'merkle-root.txt').read_text()} --size 7",
    "receipt": "--jwks jwks.json --issuer https://ckrets.ai",
    "webhook": "--headers webhook-headers.txt --jwks jwks.json --url https://hooks.example.com/ckrets --now 1798761600",
    "packet": "",
}


def outsized() -> Iterator[tuple[str, bytes]]:
    yield "ten million open brackets", b"[" * 10 * MILLION
    yield "a ten-million-digit integer", b'{"n":' + b"7" * 10 * MILLION + b"}"
    yield "a ten-million-digit fraction", b'{"n":0.' + b"7" * 10 * MILLION + b"}"
    yield "an unterminated 100 MB string", b'{"s":"' + b"s" * 100 * MILLION
    distinct = b"{" + b",".join(b'"%d":0' % (number * 7919 % MILLION) for number in range(MILLION)) + b"}"
    for name, keys in ("distinct", distinct), ("repeated", b"{" + b'"key":0,' * MILLION + b'"key":0}'):
        yield f"a million {name} keys", keys
        yield f"a million {name} keys in a link", START + keys + b"]}"
    yield "ten million empty links", START + b"{}," * 10 * MILLION + b"{}]}"


ENDLESS = {
    "zeros": (b"", b"\0"),
    "spaces": (b"", b" "),
    "line ends": (b"{}", b"\r\n"),
    "digits": (b"", b"7"),
    "string": (b'{"s":"', b"s"),
    "members": (b"{", b'"key":0,'),
    "empty links": (START, b"{},"),
    "numbers as links": (START, b"0,"),
}


def honest() -> Iterator[tuple[str, bytes]]:
    yield "100 MB of trailing whitespace", (RECORDS / "savings.json").read_bytes() + b" \r\n\t" * 25 * MILLION
    document = json.loads((RECORDS / "action.json").read_bytes())
    link, tip, links = document["links"][0], "0" * 64, []
    for _ in range(100_000):
        tip = hashlib.sha256(f"{tip}:{link['receipt_hash']}".encode()).hexdigest()
        links.append(link | {"chain_hash": tip, "receipt_id": "long-" * 40 + tip})
    document.update(links=links, action_count=len(links), chain_tip=tip, veracity={})
    yield "100,000 long unordered ids", json.dumps(document).encode()


def registry(grant_ids: Iterable[list[str]]) -> Iterator[bytes]:
    """An honest registry with one entry for each list of ids, which are in order."""
    tip = "0" * 64
    for ids in grant_ids:
        tip = hashlib.sha256(f"{tip}:a:1.0:{','.join(ids)}".encode()).hexdigest()
        yield json.dumps({"party": "a", "amount": 1, "grant_ids": ids, "entry_hash": tip}).encode() + b"\n"


def numbered_ids(count: int) -> Iterator[list[str]]:
    return ([f"{number:012x}" for number in range(start, start + count)] for start in itertools.count(0, count))


def side_files() -> Iterator[tuple[str, str, Iterable[bytes], str]]:
    """Where standard input goes, what it is, its bytes, and the reason that it must get."""
    yield "--registry", "a million ids on a line", registry([next(numbered_ids(MILLION))]), "verified"
    yield "--registry", "endless ids", registry(numbered_ids(100_000)), "too_many_names"
    yield "--registry", "an endless line", itertools.repeat(b'"id",' * 65536), "line_too_long"
    yield "--registry", "endless blank lines", itertools.repeat((b" " * 99 + b"\n") * 4096), "registry_too_large"
    anchor = {"schema": "kry_settlement_anchor/v1", "settled": dict.fromkeys(range(MILLION), 0)}
    yield "--registry-anchor", "a million parties", [json.dumps(anchor).encode()], "verified"
    policy = json.loads((RECORDS / "council.json").read_bytes())
    yield (
        "--council",
        "66 signers",
        [json.dumps(policy | {"signers": policy["signers"] * 22}).encode()],
        "too_many_signers",
    )
    file = json.loads((RECORDS / "savings.council.json").read_bytes())
    first, second = file["signatures"]
    false = [first | {"signature": second["signature"]}] * 300
    yield (
        "--signature",
        "300 false signatures",
        [json.dumps(file | {"signatures": [*false, first, second]}).encode()],
        "verified",
    )
    for option in "--signature", "--council", "--signer":
        yield option, "2 MB", [b" " * 2 * MILLION], "proof_too_large"
        yield option, "endless spaces", itertools.repeat(b" " * 65536), "input_too_large"


def packet_with_call(folder: Path, input_tokens: int) -> str:
    """The newer sample packet with one more call in its log, recorded and hashed so that the call is reached."""
    shutil.copytree(RECORDS / "packet-0.1.16", folder, dirs_exist_ok=True)
    call = {"model": "claude-opus-5", "class": "support", "input_tokens": input_tokens}
    log = (folder / "usage_log.jsonl").read_bytes() + json.dumps(call).encode()
    artifact = json.loads((folder / "artifact.json").read_bytes())
    artifact["inputs"]["usage_log"].update(sha256=hashlib.sha256(log).hexdigest(), bytes=len(log))
    copies = [artifact, artifact["claim_evidence_manifest"]["artifact"]]
    for copy in copies:
        copy["artifact_hash"] = ""
    digest = hashlib.sha256(json.dumps(artifact, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
    for copy in copies:
        copy["artifact_hash"] = digest
    (folder / "usage_log.jsonl").write_bytes(log)
    (folder / "artifact.json").write_text(json.dumps(artifact))
    return str(folder)


BESIDE = {
    "--registry": "",
    "--registry-anchor": "--registry registry.jsonl",
    "--signature": "--council council.json",
    "--council": "--signature savings.council.json",
    "--signer": "--signature savings.sig.json",
}


def execute(words: list[str], feed: Iterable[bytes]) -> tuple[int, str, float]:
    """The command's exit status, the start of its output, and its seconds."""
    command = [*CAPPED, str(Path(sys.argv[1]).resolve()), *words]
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=output, stderr=output, cwd=RECORDS)
        assert process.stdin
        with contextlib.suppress(BrokenPipeError), process.stdin:
            process.stdin.writelines(feed)
        status, seconds = process.wait(), time.perf_counter() - started
        output.seek(0)
        return status, output.read(4096).decode(), seconds


def expect(reason: str, name: str, words: list[str], feed: Iterable[bytes] = ()) -> None:
    status, text, seconds = execute([*words, "--json"], feed)
    if f'"reason":"{reason}"' not in text:
        sys.exit(f"{name}: exit status {status}\n{text}")
    print(f"{seconds:5.2f} s  {name}", flush=True)


def run(subcommand: str, path: str, name: str, feed: Iterable[bytes] = (), is_honest: bool = False) -> None:
    status, text, seconds = execute([subcommand, path, *SUBCOMMANDS[subcommand].split()], feed)
    is_refusal = status in (1, 2) and ("\ncause " in text or text.startswith("kryverify: "))
    if not (status == 0 if is_honest else is_refusal or (subcommand, status) == ("canon", 0)):
        sys.exit(f"{subcommand}, {name}: exit status {status}\n{text}")
    print(f"{seconds:5.2f} s  {subcommand}, {name}{' through a pipe' if path == '-' else ''}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "artifact.json")
        for name, text in outsized():
            path.write_bytes(text)
            for subcommand in SUBCOMMANDS:
                run(subcommand, str(path), name)
        for name, text in honest():
            path.write_bytes(text)
            run("attestation", str(path), name, is_honest=True)
            run("attestation", "-", name, [text], is_honest=True)
        for name, tokens in ("a call that costs 100 billion dollars", 2 * 10**16), ("2^64 input tokens", 2**64):
            expect("input_too_large", f"packet, {name}", ["packet", packet_with_call(Path(folder, "packet"), tokens)])
    for option, name, feed, reason in side_files():
        words = ["attestation", "savings.json", option, "-", *BESIDE[option].split()]
        expect(reason, f"attestation {option}, {name} through a pipe", words, feed)
    for (name, (start, unit)), subcommand in itertools.product(ENDLESS.items(), SUBCOMMANDS):
        run(subcommand, "-", f"endless {name}", itertools.chain([start], itertools.repeat(unit * 65536)))


if __name__ == "__main__":
    main()
