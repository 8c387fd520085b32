"""Usage: footprint.py check|write ARCHIVE LOGS

Works out the Cortex-M4 table of docs/firmware.md from the archive and from the gauge's logs. `write` puts it
there. `check` fails if a figure has grown past the published one. Both fail if one is over its budget.
"""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

PAGE = Path("docs/firmware.md")
HEADING = "| Linked alone | Flash, bytes | Peak stack, bytes | Instructions |\n|---|--:|--:|--:|\n"
TABLE = re.compile(re.escape(HEADING) + r"((?:\|.*\n)*)")
# Another version of rustc moves the figures a little.
ALLOWED_GROWTH = 1.03
CHAIN_LINKS = 10_000


class Figures(NamedTuple):
    flash: int
    stack: int
    instructions: int


class Call(NamedTuple):
    log: str
    function: str
    stack: int
    instructions: int
    case: int


@dataclass
class Row:
    title: str
    functions: list[str]
    # The log whose first case is counted, and the links in that case.
    counted: str | None = None
    units: int = 1
    flash_budget: int = sys.maxsize
    stack_budget: int = sys.maxsize


def alone(function: str, counted: str) -> Row:
    return Row(f"`{function}`", [function], counted)


STREAM = ["kry_attestation_init", "kry_attestation_update", "kry_attestation_final"]
PDR = ["kry_verify_pdr"]
RECEIPT = ["kry_verify_receipt"]
ROWS = [
    Row("`kry_attestation_init`, `_update` and `_final`", STREAM, "chain", CHAIN_LINKS),
    Row("`kry_verify_pdr`", PDR, "pdr", flash_budget=20_000, stack_budget=8_000),
    Row("`kry_verify_receipt`", RECEIPT, "receipt", flash_budget=36_000, stack_budget=7_000),
    Row("All three", STREAM + PDR + RECEIPT, stack_budget=8_000),
    Row("`kry_verify_attestation`", ["kry_verify_attestation"], "chain", CHAIN_LINKS),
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


def flash(archive: str, functions: list[str]) -> int:
    """The code and constants that these functions need, the library's own memcpy and arithmetic included."""
    with tempfile.NamedTemporaryFile() as image:
        roots = [f"--require-defined={function}" for function in functions]
        link = ["arm-none-eabi-ld", "--gc-sections", "-e", functions[0], *roots, archive, "-o", image.name]
        subprocess.run(link, check=True)
        sections = subprocess.check_output(["arm-none-eabi-size", "-A", image.name], text=True)
    return sum(map(int, re.findall(r"^\.(?:text|rodata|data) +(\d+)", sections, re.MULTILINE)))


def read_calls(logs: Path) -> list[Call]:
    return [
        Call(log.stem, function, *map(int, numbers))
        for log in logs.glob("*.log")
        for function, *numbers in (line.split("\t") for line in log.read_text().splitlines())
        if numbers
    ]


def measure(row: Row, archive: str, all_calls: list[Call]) -> Figures:
    calls = [call for call in all_calls if call.function in row.functions]
    counted = [call for call in calls if call.log == row.counted]
    instructions = sum(call.instructions for call in counted if call.case == counted[0].case)
    return Figures(flash(archive, row.functions), max(call.stack for call in calls), instructions // row.units)


def line(row: Row, figures: Figures) -> str:
    instructions = f"{figures.instructions:,}{' a link' if row.units > 1 else ''}" if row.counted else ""
    return f"| {row.title} | {figures.flash:,} | {figures.stack:,} | {instructions} |\n"


def published(page: str) -> dict[str, Figures]:
    rows = (text.split("|")[1:-1] for text in TABLE.findall(page)[0].splitlines())
    return {title.strip(): Figures(*(int(re.sub(r"\D", "", cell) or 0) for cell in cells)) for title, *cells in rows}


def excesses(row: Row, figures: Figures, limits: Figures, of: str) -> list[str]:
    return [
        f"{row.title}: {name} is {figure:,}, over {of}"
        for name, figure, limit in zip(Figures._fields, figures, limits, strict=True)
        if figure > limit
    ]


def main(mode: str, archive: str, logs: str) -> str | None:
    calls, page = read_calls(Path(logs)), PAGE.read_text()
    table, faults = HEADING, []
    for row in ROWS:
        figures = measure(row, archive, calls)
        table += line(row, figures)
        faults += excesses(row, figures, Figures(row.flash_budget, row.stack_budget, sys.maxsize), "its budget")
        if mode == "check":
            limits = Figures(*(int(figure * ALLOWED_GROWTH) for figure in published(page)[row.title]))
            faults += excesses(row, figures, limits, f"the figure in {PAGE}. To accept that: make footprint")
    print(table)
    if mode == "write":
        PAGE.write_text(TABLE.sub(table, page))
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
