"""Times `kryverify` and `kry-verify` as whole processes, and prints lines like those of the other benchmarks."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from workloads import Case, arguments, read_cases

PEER = Path(sys.executable).with_name("kry-verify")
# Three tries of a longer registry would take the peer most of a minute.
MAX_PEER_ENTRIES = 25_000


@dataclass
class Cost:
    cpu_ns: int
    wall_ns: int
    peak_kib: int


def run(command: list[str], verdict: str) -> Cost:
    started = time.perf_counter_ns()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall_ns, process.returncode = time.perf_counter_ns() - started, os.waitstatus_to_exitcode(status)
    if process.returncode != (verdict != "VALID"):
        sys.exit(f"{command} should find its input {verdict}, but ends with {process.returncode}")
    return Cost(round((usage.ru_utime + usage.ru_stime) * 1e9), wall_ns, usage.ru_maxrss)


def runs(command: list[str], case: Case) -> list[Cost]:
    """A second of tries, and at least three."""
    costs: list[Cost] = []
    while len(costs) < 3 or sum(cost.wall_ns for cost in costs) < 1e9:
        costs.append(run(command, case.text("verdict")))
    return costs


def time_case(kryverify: str, case: Case, words: list[str]) -> dict[str, int]:
    costs = runs([kryverify, *words], case)
    times = {"CLI": min(cost.cpu_ns for cost in costs)}
    if "--jobs" in words:
        words[words.index("--jobs") + 1] = "2"
        times["CLI, 2 cores, wall"] = min(cost.wall_ns for cost in runs([kryverify, *words], case))
    if case.text("case").startswith("savings") or (case.format == "registry" and case.units <= MAX_PEER_ENTRIES):
        times["kry-verify"] = min(cost.cpu_ns for cost in runs([str(PEER), *words[1:]], case))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kryverify")
    parser.add_argument("folder", type=Path)
    parser.add_argument("filter", nargs="?", default="")
    given = parser.parse_args()
    # First, since a child's peak memory starts from its parent's.
    longest = run([given.kryverify, "attestation", str(given.folder / "longest.json")], "VALID")
    print(f"The longest chain takes {longest.cpu_ns / 1e6:.0f} ms and at most {longest.peak_kib / 1024:.1f} MiB.")
    for case in read_cases(given.folder):
        with tempfile.TemporaryDirectory() as scratch:
            if given.filter in f"{case.format} {case.text('case')}" and (words := arguments(case, Path(scratch))):
                for interface, nanoseconds in time_case(given.kryverify, case, words).items():
                    print(interface, case.format, case.text("case"), nanoseconds, sep="\t")


if __name__ == "__main__":
    main()
