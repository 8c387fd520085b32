"""Turns the lines that the benchmarks print into a Markdown table for each format."""

import sys
from pathlib import Path

from workloads import read_cases


def figure(microseconds: float | None) -> str:
    if microseconds is None:
        return ""
    return f"{microseconds:,.0f}" if microseconds >= 100 else f"{microseconds:#.3g}".rstrip(".")


def main() -> None:
    units = {(case.format, case.text("case")): case.units for case in read_cases(Path(sys.argv[1]))}
    tables: dict[str, dict[str, dict[str, float]]] = {}
    for line in sys.stdin:
        match line.split("\t"):
            case [interface, name, case, nanoseconds]:
                each = int(nanoseconds) / units[name, case] / 1000
                tables.setdefault(name, {}).setdefault(case, {})[interface] = each
            case _:
                print(line, end="")
    for name, rows in tables.items():
        interfaces = list(dict.fromkeys(interface for row in rows.values() for interface in row))
        print(f"\n| {name}, µs each | count | {' | '.join(interfaces)} |\n|---|---:|{'---:|' * len(interfaces)}")
        for case, row in rows.items():
            print(f"| {case} | {units[name, case]:,} | {' | '.join(figure(row.get(each)) for each in interfaces)} |")


if __name__ == "__main__":
    main()
