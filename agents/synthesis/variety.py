"""How varied a corpus's utterances are."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agents.dialogue import Dialogue
from agents.overlap import bleu, meteor, tokens

# Shares of distinct things fall as a corpus grows, so every corpus is cut to the same size.
SAMPLE = 2000
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


@dataclass(frozen=True, slots=True)
class Variety:
    """`words` is the mean of a turn, by speaker. The shares and overlaps are of `sampled` turns."""

    dialogues: int
    turns: int
    words: dict[str, float]
    sampled: int
    bleu_1: float | None
    meteor: float | None
    distinct_1: float | None
    distinct_2: float | None
    distinct_3: float | None
    distinct_turns: float | None


def variety_of(dialogues: Iterable[Dialogue], seed: int = 0) -> Variety:
    """BLEU-1 and METEOR are means over random pairs of turns: the lower, the more varied."""
    rng = random.Random(seed)
    sample: list[str] = []
    turns: Counter[str] = Counter()
    words: Counter[str] = Counter()
    count = seen = 0
    for dialogue in dialogues:
        count += 1
        for turn in dialogue.turns:
            if length := len(turn.text.split()):
                turns[turn.speaker] += 1
                words[turn.speaker] += length
                seen += 1
                if len(sample) < SAMPLE:
                    sample.append(turn.text)
                elif (place := rng.randrange(seen)) < SAMPLE:
                    sample[place] = turn.text
    rng.shuffle(sample)
    half = len(sample) // 2
    texts, references = sample[:half], sample[half : 2 * half]
    overlaps = [bleu([a], [b], order=1) for a, b in zip(texts, references, strict=True)]
    worded = [tokens(masked(text)) for text in sample]
    return Variety(
        dialogues=count,
        turns=seen,
        words={speaker: words[speaker] / n for speaker, n in turns.most_common(4)},
        sampled=len(sample),
        bleu_1=sum(overlaps) / half if half else None,
        meteor=meteor(texts, references) if half else None,
        distinct_1=distinct_n(worded, 1),
        distinct_2=distinct_n(worded, 2),
        distinct_3=distinct_n(worded, 3),
        distinct_turns=distinct_share(sample),
    )


def masked(text: str) -> str:
    """Every number as 0: a new price does not make a new sentence."""
    return _NUMBER.sub("0", text)


def distinct_share(texts: Sequence[str]) -> float | None:
    return len(set(map(masked, texts))) / len(texts) if texts else None


def distinct_n(texts: Iterable[Sequence[str]], n: int) -> float | None:
    grams = [tuple(words[i : i + n]) for words in texts for i in range(len(words) - n + 1)]
    return len(set(grams)) / len(grams) if grams else None
