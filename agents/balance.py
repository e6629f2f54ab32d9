"""How evenly a corpus covers the intents."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from agents.dialogue import MAIN_INTENTS, Turn


def intent_counts(
    turns: Iterable[Turn], speaker: str | None = None, *, rephrases: bool = True
) -> Counter[str]:
    """In how many turns each intent occurs. An unsure reading is not a label, so it is left out."""
    return Counter(
        intent
        for turn in turns
        if speaker in (None, turn.speaker)
        and not turn.meta.get("unsure")
        and (rephrases or "rephrases" not in turn.meta)
        for intent in turn.intents
    )


def total_variation(
    counts: Mapping[str, int],
    intents: Sequence[str] = MAIN_INTENTS,
    target: Mapping[str, float] | None = None,
) -> float:
    """The distance from the `target` weights, or else from uniform: 0 is balanced, or empty."""
    total = sum(counts.get(intent, 0) for intent in intents)
    if not total:
        return 0.0
    weights = target or dict.fromkeys(intents, 1)
    wanted = sum(weights.get(intent, 0) for intent in intents)
    return sum(abs(counts.get(i, 0) / total - weights.get(i, 0) / wanted) for i in intents) / 2
