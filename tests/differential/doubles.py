"""Compares the C library's canonical printing and rounding of doubles with CPython's."""

import argparse
import ctypes
import math
import random
import struct
import sys

BATCH = 10_000


def random_double(rng: random.Random) -> float:
    kind = rng.randrange(5)
    if kind == 0:
        value: float = struct.unpack("d", rng.randbytes(8))[0]
        return value if math.isfinite(value) else 0.0
    if kind == 1:
        return rng.random() * 10.0 ** rng.randint(-8, 18)
    if kind == 2:
        # Exact ties, for printing and for rounding.
        return math.ldexp(rng.getrandbits(rng.randint(1, 53)), -rng.randrange(24))
    if kind == 3:
        # Decimal ties, which lie just to one side as doubles.
        return float(f"{rng.getrandbits(rng.randint(1, 50))}5e-{rng.randint(1, 8)}")
    return math.nextafter(rng.choice([2.0, 10.0]) ** rng.randint(-30, 60), rng.choice([0.0, math.inf]))


def spelled(rng: random.Random, value: float) -> str:
    """A literal for `value` or a neighbour of it."""
    return rng.choice([repr(value), f"{value:.17e}", f"{value:.{rng.randint(1, 20)}f}"])


class Library:
    def __init__(self, path: str) -> None:
        library = ctypes.CDLL(path)
        self.round = library.kry_round
        self.round.restype, self.round.argtypes = ctypes.c_double, [ctypes.c_double, ctypes.c_uint32]
        self.canonicalize = library.kry_canonicalize

    def canonical(self, literals: list[str]) -> list[str]:
        text = f"[{','.join(literals)}]".encode()
        work, length = ctypes.create_string_buffer(32 * len(literals) + 1024), ctypes.c_size_t()
        report = (ctypes.c_uint64 * 32)()
        sizes = ctypes.c_size_t(len(work)), ctypes.c_size_t(len(text))
        self.canonicalize(work, sizes[0], report, ctypes.byref(length), text, sizes[1])
        return work.raw[1 : length.value - 1].decode().split(",")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Library, help="the path of libkryverify.so")
    parser.add_argument("--doubles", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    arguments = parser.parse_args()
    library, rng = arguments.library, random.Random(arguments.seed)
    for _ in range(0, arguments.doubles, BATCH):
        values = [random_double(rng) * rng.choice([1, 1, 1, -1]) for _ in range(BATCH)]
        literals = [spelled(rng, value) for value in values]
        for literal, printed in zip(literals, library.canonical(literals), strict=True):
            if printed != repr(float(literal)):
                sys.exit(f"{literal} is printed as {printed}, and by Python as {float(literal)!r}")
        for value in values:
            places = rng.choice([4, 4, 6, rng.randint(0, 22)])
            if library.round(value, places).hex() != round(value, places).hex():
                sys.exit(f"round({value!r}, {places}) gives {library.round(value, places)!r}")
    print(f"{arguments.doubles} doubles print and round as in CPython")


if __name__ == "__main__":
    main()
