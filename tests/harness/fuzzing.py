"""Seeded damage to data that was sound, since random bytes would stop at a reader's first check."""

import copy
import os
import re

ROUNDS = int(os.environ.get("NEGOLAB_FUZZ_ROUNDS", "40"))

ODD_VALUES = [
    *(None, True, -1, 0, 1.5, 2**63, 10**30, 1e308, float("nan"), float("inf")),
    *("", " ", "0", "\x00", "\ud800", "'; --", "<b>", "{0}", "=1+1", "é" * 300),
    *([], {}, [[]], [None], {"": {}}, {"\x00": 1}),
]
_ODD_BYTES = [
    *(b"", b"\0", b"\xff", b"\n", b'"', b",", b"-1", b"1e999", b"9" * 30, b".nan", b"null"),
    *(b"[]", b"{}", b"[", b": ", b"*a", b"\\ud800", b"\\u0000", b"true", b"2026-13-45"),
]


def bent(value, rng):
    """A copy of JSON in which one part is odd, missing or repeated."""
    root = holder = [copy.deepcopy(value)]
    key = 0
    while isinstance(inner := holder[key], dict | list) and inner and rng.random() < 0.9:
        holder, key = inner, rng.choice([*inner] if isinstance(inner, dict) else range(len(inner)))
    if holder is not root and rng.random() < 0.2:
        del holder[key]
    elif isinstance(holder, list) and holder is not root and rng.random() < 0.3:
        holder.append(holder[key])
    else:
        holder[key] = rng.choice(ODD_VALUES)
    return root[0]


def scratched(data, rng):
    """A copy of bytes with some words replaced, and sometimes cut short."""
    for _ in range(rng.randint(1, 3)):
        start, end = rng.choice([word.span() for word in re.finditer(rb"[\w.]+|\W", data)])
        data = data[:start] + rng.choice(_ODD_BYTES) + data[end:]
    return data[: rng.randrange(len(data))] if rng.random() < 0.1 else data
