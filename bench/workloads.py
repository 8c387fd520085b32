"""Reads the benchmark's case files, and turns a case into the command that a user would run."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Case:
    format: str
    fields: dict[str, list[bytes]]

    def text(self, field: str) -> str:
        return self.fields.get(field, [b""])[0].decode()

    @property
    def units(self) -> int:
        return int(self.text("units"))


def read_cases(folder: Path) -> Iterator[Case]:
    """The format of the files is in vectors/README.md."""
    for path in sorted(folder.glob("*.txt")):
        data, at, case = path.read_bytes(), 0, Case(path.stem, {})
        while at < len(data):
            if data[at] == ord("\n"):
                yield case
                at, case = at + 1, Case(path.stem, {})
                continue
            name, length, _ = data[at : at + 64].split(b" ", 2)
            start = at + len(name) + len(length) + 2
            at = start + int(length) + 1
            case.fields.setdefault(name.decode(), []).append(data[start : at - 1])


def arguments(case: Case, scratch: Path) -> list[str] | None:
    """Writes the case's files. `None` for a mode that the command has no way to ask for."""

    def file(name: str, lines: list[bytes]) -> str:
        (scratch / name).write_bytes(b"\n".join(lines))
        return str(scratch / name)

    def options(*names: str) -> list[str]:
        return [word for name in names for word in (f"--{name}", case.text(name))]

    if case.text("mode") in ("prepare", "prepared", "reader"):
        return None
    fields = case.fields
    if case.format == "packet":
        for name, contents in zip(fields["name"], fields["bytes"]):
            file(name.decode(), [contents])
        return ["packet", str(scratch), *options("now")]
    if case.format == "registry":
        attestation, registry = file("attestation", fields["attestation"]), file("registry", fields["input"])
        return ["attestation", attestation, "--registry", registry, "--party", "org:1000", "--offer", "1"]
    if case.format == "authorship":
        names = [name for name in ("input", "signature", "signer", "council") if name in fields]
        return ["attestation", *[word for name in names for word in (f"--{name}", file(name, fields[name]))][1:]]
    records = [base64.b64encode(record) if case.format == "pdr" else record for record in fields["input"]]
    start = [case.format, file("input", records), *(["--lines", "--jobs", "1"] if len(records) > 1 else [])]
    match case.format:
        case "pdr":
            return [*start, "--key", file("keys", [key.hex().encode() for key in fields["key"]])]
        case "nep413":
            return [*start, *options("key", "recipient")]
        case "merkle":
            return [*start, "--root", fields["root"][0].hex(), *options("size")]
        case "receipt":
            return [*start, "--jwks", file("jwks", fields["jwks"]), *options("issuer")]
        case "webhook":
            headers = file("headers", [b": ".join(pair) for pair in zip(fields["header_name"], fields["header_value"])])
            return [*start, "--jwks", file("jwks", fields["jwks"]), "--headers", headers, *options("url", "now")]
    return start
