"""Pieces of a model card."""

import re
from collections.abc import Iterable, Sequence


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_<>\[\]|#&]", r"\\\g<0>", " ".join(text.split()))
