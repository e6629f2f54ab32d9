"""The words so far as TF-IDF: of the whole chat, and of each of its last two messages."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from agents.dialogue import Turn

# The stretch of messages that each block of weights reads, and how much it counts.
BLOCKS = ((slice(None), 1.0), (slice(-1, None), 0.7), (slice(-2, -1), 0.5))

_TOKEN = re.compile(r"\w+|[^\w\s]")


def grams_of(text: str) -> list[str]:
    """Words, and pairs of words. A message's first and last word also pair with its edge."""
    words = _TOKEN.findall(text.lower())
    return words + [f"{a} {b}" for a, b in zip(["", *words], [*words, ""], strict=True)]


def tf_idf(rarity: Mapping[str, float], read: Sequence[Turn]) -> Iterator[tuple[int, str, float]]:
    """The block, the gram and its value, for each gram that has a rarity."""
    for block, (stretch, weight) in enumerate(BLOCKS):
        counts = Counter(g for turn in read[stretch] for g in turn.meta["grams"] if g in rarity)
        values = {gram: (1 + math.log(count)) * rarity[gram] for gram, count in counts.items()}
        length = math.hypot(*values.values())
        yield from ((block, gram, weight * value / length) for gram, value in values.items())
