"""Usage: footprint.py check|write MAKE FOLDER

Works out the Cortex-M4 table of docs/firmware.md. It has MAKE build each archive in FOLDER, and run the gauge on it.
`write` puts the table there. `check` fails if a figure has grown past the published one. Both fail if one is over its
budget.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

PAGE = Path("docs/firmware.md")
HEADING = "| Linked alone | Built with | Flash, bytes | Peak stack, bytes | Instructions |\n|---|---|--:|--:|--:|\n"
TABLE = re.compile(re.escape(HEADING) + r"((?:\|.*\n)*)")
# Another version of rustc moves the figures a little.
ALLOWED_GROWTH = 1.03
CHAIN_LINKS = 10_000


class Figures(NamedTuple):
    flash: int = sys.maxsize
    stack: int = sys.maxsize
    instructions: int = sys.maxsize


class Build(NamedTuple):
    features: str = ""
    hooks: str = ""

    def variables(self) -> dict[str, str]:
        return {"FEATURES": self.features, "HOOKS": self.hooks}

    def __str__(self) -> str:
        return " ".join(f'`{name}="{value}"`' for name, value in self.variables().items() if value)


EVERY_FORMAT = Build()
NO_BUDGET = Figures()


class Call(NamedTuple):
    log: str
    function: str
    stack: int
    instructions: int
    case: int


class Row(NamedTuple):
    title: str
    functions: list[str]
    # The gauge's logs, as make/footprint.mk names them. The stack is the deepest in any of them.
    logs: list[str]
    # The instructions are those of the first log's first case, divided by this. 0 counts none.
    units: int = 1
    build: Build = EVERY_FORMAT
    budget: Figures = NO_BUDGET


def alone(function: str, log: str, build: Build = EVERY_FORMAT, budget: Figures = NO_BUDGET) -> Row:
    # A count with hooks would be mostly the stand-in's.
    return Row(f"`{function}`", [function], [log], 0 if build.hooks else 1, build, budget)


STREAM = [f"kry_attestation_{step}" for step in ("init", "update", "final", "rewind")]
STREAM_TITLE = "The attestation stream"
MESSAGES = ["kry_reason_name", "kry_reason_sentence", "kry_unchecked_sentence"]
ROWS = [
    alone("kry_verify_pdr", "pdr", Build("pdr", "sha256 ed25519"), Figures(6_000, 1_200)),
    alone("kry_verify_receipt", "receipt", Build("receipt", "sha256 p256"), Figures(19_000, 1_800)),
    alone("kry_verify_pdr", "pdr", budget=Figures(22_000, 5_896, 2_200_000)),
    alone("kry_verify_receipt", "receipt", budget=Figures(36_000, 4_384, 5_000_000)),
    Row(
        STREAM_TITLE, STREAM, ["chain", "savings-alone"], CHAIN_LINKS, Build("savings"), Figures(45_000, 2_500, 120_000)
    ),
    Row(STREAM_TITLE, STREAM, ["action-chain", "actions-alone"], CHAIN_LINKS, Build("actions"), Figures(38_000, 2_000)),
    Row(
        "The stream, `kry_verify_pdr` and the messages",
        [*STREAM, "kry_verify_pdr", *MESSAGES],
        ["actions-alone", "pdr"],
        0,
        Build("actions pdr", "sha256 ed25519"),
        Figures(50_000),
    ),
    Row(STREAM_TITLE, STREAM, ["chain", "attestation"], CHAIN_LINKS),
    Row(
        "The stream, `kry_verify_pdr` and `kry_verify_receipt`",
        [*STREAM, "kry_verify_pdr", "kry_verify_receipt"],
        ["attestation", "pdr", "receipt"],
        0,
        budget=Figures(stack=8_000),
    ),
    Row("`kry_verify_attestation`", ["kry_verify_attestation"], ["chain", "attestation"], CHAIN_LINKS),
    alone("kry_verify_pdr_any", "pdr"),
    alone("kry_pdr_decode_digits", "pdr"),
    alone("kry_pdr_decode", "pdr"),
    alone("kry_verify_pdr_envelope", "envelope"),
    alone("kry_verify_nep413", "nep413"),
    alone("kry_verify_nep413_json", "nep413"),
    alone("kry_verify_merkle_json", "merkle"),
    alone("kry_verify_webhook", "webhook"),
    alone("kry_commit", "canon"),
]


def flash(archive: Path, functions: list[str]) -> int:
    """The code and constants that these functions need, the library's own memcpy and arithmetic included."""
    with tempfile.NamedTemporaryFile() as image:
        roots = [f"--require-defined={function}" for function in functions]
        no_hooks = [f"--defsym=kry_hook_{hook}={functions[0]}" for hook in ("sha256", "ed25519", "p256")]
        link = ["arm-none-eabi-ld", "--gc-sections", "-e", functions[0], *roots, str(archive), *no_hooks]
        subprocess.run([*link, "-o", image.name], check=True)
        sections = subprocess.check_output(["arm-none-eabi-size", "-A", image.name], text=True)
    return sum(map(int, re.findall(r"^\.(?:text|rodata|data) +(\d+)", sections, re.MULTILINE)))


def run_gauge(make: str, folder: Path, build: Build) -> tuple[Path, list[Call]]:
    """Builds one archive, and gives it with the calls in the logs that its rows need."""
    folder /= "-".join(" ".join(build).split()) or "default"
    logs = sorted({folder / f"firmware/gauge/{log}.log" for row in ROWS if row.build == build for log in row.logs})
    variables = [f"{name}={value}" for name, value in build.variables().items()]
    subprocess.run([make, "--silent", f"BUILD={folder}", *variables, *logs], check=True, close_fds=False)
    return folder / "thumbv7em-none-eabihf/libkryverify.a", [
        Call(log.stem, function, *map(int, numbers))
        for log in logs
        for function, *numbers in (line.split("\t") for line in log.read_text().splitlines())
        if numbers
    ]


def measure(row: Row, archive: Path, all_calls: list[Call]) -> Figures:
    calls = [call for call in all_calls if call.function in row.functions and call.log in row.logs]
    counted = [call for call in calls if call.log == row.logs[0]]
    instructions = sum(call.instructions for call in counted if call.case == counted[0].case)
    stack = max(call.stack for call in calls)
    return Figures(flash(archive, row.functions), stack, instructions // row.units if row.units else 0)


def line(row: Row, figures: Figures) -> str:
    instructions = f"{figures.instructions:,}{' a link' if row.units > 1 else ''}" if row.units else ""
    return f"| {row.title} | {row.build} | {figures.flash:,} | {figures.stack:,} | {instructions} |\n"


def published(page: str) -> dict[tuple[str, str], Figures]:
    rows = (text.split("|")[1:-1] for text in TABLE.findall(page)[0].splitlines())
    return {
        (title.strip(), build.strip()): Figures(*(int(re.sub(r"\D", "", cell) or 0) for cell in cells))
        for title, build, *cells in rows
    }


def excesses(row: Row, figures: Figures, limits: Figures, of: str) -> list[str]:
    return [
        f"{row.title} {row.build}: {name} is {figure:,}, over {of}"
        for name, figure, limit in zip(Figures._fields, figures, limits, strict=True)
        if figure > limit
    ]


def main(mode: str, make: str, folder: str) -> str | None:
    gauged = {build: run_gauge(make, Path(folder), build) for build in sorted({row.build for row in ROWS})}
    page, table, faults = PAGE.read_text(), HEADING, []
    for row in ROWS:
        figures = measure(row, *gauged[row.build])
        table += line(row, figures)
        faults += excesses(row, figures, row.budget, "its budget")
        if mode == "check":
            limits = Figures(*(int(figure * ALLOWED_GROWTH) for figure in published(page)[row.title, str(row.build)]))
            faults += excesses(row, figures, limits, f"the figure in {PAGE}. To accept that: make footprint")
    print(table)
    if mode == "write":
        PAGE.write_text(TABLE.sub(table, page))
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
