"""Changes to the types, presence and order of values."""

import copy
import math
import random

from producer import Json

# fmt: off
ODD_VALUES: list[Json] = [
    None, True, False, 0, 1, -1, 3, 4, 5, 6, 7, 8, 0.0, -0.0, 1.0, 7.0, 0.5, -0.5, 1e-7, 5e-324, 1e-200, 1e16, 1e200,
    1.7e308, 2**53 + 1, 2**64, 10**30, 10**400, "", " ", "0", "7", "1.0", "a:b", "é", "\x7f", "\x00", "\ud800",
    "\U0001f600", "x" * 100, "0" * 64, [], [1], [1, 2], [0, 0], [1, 2, 3], [1.0, 2], [-1, 2], [True, 2], [2**70, 1],
    ["1", 2], [[1, 2]], {}, {"b": 1, "a": [1.5]},
]
NAMES = {
    "evidence_tier": [
        "self_reported", "holdout_validated", "provider_metered", "tee_attested", "tlsn_attested", "Tee_Attested", "gold",
    ],
    "event_type": [
        "cache_hit", "short_circuit", "compression", "continuity_capsule", "cache_creation", "tier_promotion", "other",
    ],
}
EXTRA_KEYS = [
    "", "a", "b", "kind", "links ", "m", "z", "é", "\U00010000", "\uffff", "Seq", "self_reported", "tee_attested",
    "cache_hit", "supersedes", "externally_anchored_kry", "receipt_i", "receipt_ids",
]
# fmt: on
NUDGES = [1e-10, 9e-10, 2e-9, 9e-7, 2e-6, 1e-4, 1.0]
FACTORS = [0.5, 0.9989, 0.9991, 1.0009, 1.0011, 2.0, 0.0]


def nearby(rng: random.Random, value: Json) -> Json:
    """A value that a lax check might take for `value`."""
    if type(value) in (int, float) and abs(value) < 1e300:
        nudged = value + rng.choice(NUDGES) * rng.choice([1, -1])
        return rng.choice(
            [
                float(value),
                int(value),
                str(value),
                -value,
                nudged,
                nudged,
                value * rng.choice(FACTORS),
                math.nextafter(value, 0),
            ]
        )
    if isinstance(value, str):
        return rng.choice([value.upper(), value + " ", value[:-1], value * 3, [value]])
    return rng.choice([[value], str(value), int(bool(value))])


def mutate_value(rng: random.Random, container: Json) -> None:
    """Changes one member or element, at any depth but that of the links."""
    if not container or rng.random() < 0.1:
        extra = copy.deepcopy(rng.choice(ODD_VALUES))
        if isinstance(container, dict):
            container[rng.choice(EXTRA_KEYS)] = extra
        else:
            container.append(extra)
        return
    key = rng.choice(list(container)) if isinstance(container, dict) else rng.randrange(len(container))
    value, roll = container[key], rng.random()
    if isinstance(value, dict | list) and key != "links" and roll < 0.8:
        mutate_value(rng, value)
    elif roll < 0.15:
        del container[key]
    elif key in NAMES and roll < 0.6:
        container[key] = rng.choice(NAMES[key])
    else:
        container[key] = nearby(rng, value) if roll < 0.55 else copy.deepcopy(rng.choice(ODD_VALUES))


def mutate_links(rng: random.Random, links: list[Json]) -> None:
    """Changes one link, or how links relate to each other."""
    objects = [link for link in links if isinstance(link, dict)]
    if not objects:
        return
    link, other, roll = rng.choice(objects), rng.choice(objects), rng.random()
    if roll < 0.6:
        mutate_value(rng, link)
    elif roll < 0.72:
        promotion = dict(
            link, evidence_tier=rng.choice(NAMES["evidence_tier"][2:5]), supersedes=other.get("receipt_id")
        )
        promotion["receipt_id"] = f"P-{rng.randrange(20)}"
        if rng.random() < 0.8:
            promotion.update(kry_minted=0.0, tokens_saved=0.0)
        links.insert(rng.randint(0, len(links)), promotion)
    elif roll < 0.8:
        versions = sorted(rng.randint(0, 7) if rng.random() < 0.3 else rng.randint(4, 7) for _ in objects)
        for each, version in zip(objects, versions):
            each["hash_version"] = version
            if version < 4 and rng.random() < 0.8:
                each["evidence_tier"] = "self_reported"
    elif roll < 0.88:
        scale = 10.0 ** rng.choice([-320, -300, -9, -5, 5, 9, 12, 16, 300, 304])
        for name in ("kry_minted", "tokens_saved"):
            if isinstance(link.get(name), float):
                link[name] *= scale
    elif roll < 0.93:
        name = rng.choice(["receipt_id", "seq"])
        link[name] = other.get(name)
    elif roll < 0.99:
        rng.shuffle(links)
    else:
        links.insert(rng.randint(0, len(links)), copy.deepcopy(rng.choice(ODD_VALUES)))
