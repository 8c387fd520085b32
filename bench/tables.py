"""Turns the lines that the benchmarks print into a Markdown table for each format, and one for the bindings."""

import sys
from pathlib import Path
from statistics import median

from workloads import read_cases

# These run the same code, so only the first that was timed gets a column.
LIBRARIES = ["Rust", "C", "Go", "Swift"]

# Microseconds for each link or record, by case and then by interface.
Rows = dict[str, dict[str, float]]


def figure(microseconds: float | None) -> str:
    if microseconds is None:
        return ""
    return f"{microseconds:,.0f}" if microseconds >= 100 else f"{microseconds:#.3g}".rstrip(".")


def print_table(heading: list[str], rows: list[list[str]]) -> None:
    print(f"\n| {' | '.join(heading)} |\n|---|{'---:|' * (len(heading) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |")


def multiples(rows: Rows, binding: str, base: str) -> str:
    ratios = [row[binding] / row[base] for row in rows.values() if binding in row and base in row]
    return f"{median(ratios):.2f} ({max(ratios):.2f})" if ratios else ""


def main() -> None:
    units = {(case.format, case.text("case")): case.units for case in read_cases(Path(sys.argv[1]))}
    tables: dict[str, Rows] = {}
    for line in sys.stdin:
        match line.split("\t"):
            case [interface, name, case, nanoseconds]:
                each = int(nanoseconds) / units[name, case] / 1000
                tables.setdefault(name, {}).setdefault(case, {})[interface] = each
            case _:
                print(line, end="")
    timed = {interface for rows in tables.values() for row in rows.values() for interface in row}
    libraries = [library for library in LIBRARIES if library in timed]
    bindings = libraries[1:]

    for name, rows in tables.items():
        columns = list(dict.fromkeys(each for row in rows.values() for each in row if each not in bindings))
        print_table(
            [f"{name}, µs each", "count", *columns],
            [
                [case, f"{units[name, case]:,}", *(figure(row.get(each)) for each in columns)]
                for case, row in rows.items()
            ],
        )
    if bindings:
        print_table(
            [f"Times {libraries[0]}'s time: median (worst)", *bindings],
            [[name, *(multiples(rows, each, libraries[0]) for each in bindings)] for name, rows in tables.items()],
        )


if __name__ == "__main__":
    main()
