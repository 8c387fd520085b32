"""Many ways to write one JSON value, and a few ways to break the text."""

import json
import random
from decimal import Decimal

from producer import Json

SCRAPS = [b"", b",", b":", b'"', b"\\", b"0", b"-", b".", b"e", b"[", b"}", b" ", b"\x0c", b"\xff", b"NaN", b"1e999"]


def spell_float(rng: random.Random, value: float) -> str:
    digits = f"{Decimal(repr(value)):f}"
    fixed = digits if "." in digits else f"{digits}.0"
    return rng.choice([f"{value:.17e}", f"{value:.25E}", fixed, f"{fixed}00", f"{fixed}e0", f"{fixed}E-00"])


def spell_string(rng: random.Random, text: str) -> str:
    if not text or rng.random() < 0.5:
        return json.dumps(text, ensure_ascii=any("\ud800" <= character <= "\udfff" for character in text))
    at = rng.randrange(len(text))
    units = text[at].encode("utf-16-be", "surrogatepass").hex(" ", 2).upper().split()
    return json.dumps(text[:at])[:-1] + "".join(f"\\u{unit}" for unit in units) + json.dumps(text[at + 1 :])[1:]


def spell(rng: random.Random, value: Json, oddness: float) -> str:
    """`value`, with each part written in an unusual way with the probability `oddness`."""
    is_odd = rng.random() < oddness
    comma = rng.choice([",", " ,\r\n\t"]) if is_odd else ", "
    if isinstance(value, dict):
        members = list(value.items())
        if is_odd:
            rng.shuffle(members)
        if members and rng.random() < oddness / 2:
            members.insert(0, (rng.choice(members)[0], rng.choice([None, 1, [], "overridden", [{"seq": 1}]])))
        return (
            "{" + comma.join(f"{spell(rng, key, oddness)}: {spell(rng, item, oddness)}" for key, item in members) + "}"
        )
    if isinstance(value, list):
        return "[" + comma.join(spell(rng, item, oddness) for item in value) + "]"
    if is_odd and isinstance(value, str):
        return spell_string(rng, value)
    if is_odd and isinstance(value, float) and value - value == 0:
        return spell_float(rng, value)
    return "-0" if is_odd and type(value) is int and value == 0 else json.dumps(value)


def write(rng: random.Random, value: Json) -> bytes:
    if rng.random() < 0.3:
        text = spell(rng, value, rng.choice([0.02, 0.3])).encode()
    else:
        text = json.dumps(value, indent=rng.choice([None, None, None, 2]), sort_keys=rng.random() < 0.3).encode()
    if rng.random() < 0.04:
        at = rng.randrange(len(text))
        return text[:at] + rng.choice(SCRAPS) + text[at + rng.randrange(2) :]
    return text
