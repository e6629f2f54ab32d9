"""Orders a reply's wordings as the study's wizards would."""

from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict

from agents.automation.choices import Cues, chances_of
from agents.dialogue import Turn, intents_of
from agents.policies.agent import Move
from agents.understanding.sentiment import mood_of, sentiment_of
from agents.wording.realiser import PLAIN, Wording
from agents.wording.social.memory import strategy_of


class Ranker(BaseModel):
    """It takes over where its first strategy has a chance of `threshold`, and never if None."""

    model_config = ConfigDict(frozen=True)

    weights: dict[str, float]
    threshold: float | None = None

    def order(self, options: Sequence[Cues], groups: Sequence[str]) -> tuple[list[int], float]:
        """The options by strategy, likeliest first, and the chance of the first strategy."""
        chances = chances_of(options, self.weights)
        shares = {
            g: sum(c for c, own in zip(chances, groups, strict=True) if own == g) for g in groups
        }
        places = sorted(shares, key=lambda group: -shares[group])
        order = sorted(range(len(options)), key=lambda n: (places.index(groups[n]), -chances[n]))
        return order, shares[places[0]]

    def passes(self, trust: float) -> bool:
        return self.threshold is not None and trust >= self.threshold


def cues_of(
    turns: Sequence[Turn], speaker: str, move: Move, wordings: Sequence[Wording]
) -> list[Cues]:
    """For each wording: what it is, and its strategy beside each fact of the moment."""
    own = [turn for turn in turns if turn.speaker == speaker and turn.text]
    heard = [turn for turn in turns if turn.speaker != speaker and turn.text][-1:]
    used = [strategy_of(turn) or PLAIN for turn in own]
    facts = [
        f"move {move.kind} {' '.join(intents_of(move.acts))}",
        f"cue {move.notes.get('cue')}",
        f"turn {min(len(own), 4)}",
        *(f"after {strategy}" for strategy in used[-1:]),
        *(f"heard {intent}" for turn in heard for intent in turn.intents),
        *(f"mood {mood_of(sentiment_of(turn.text))}" for turn in heard),
    ]
    return [
        {
            f"strategy {wording.group}": 1,
            f"kind {wording.group}/{wording.kind}": 0.5,
            f"template {wording.template}": 0.5,
            "times used": used.count(wording.group) / 2,
            "length": len(wording.text) / 100,
            **{f"{wording.group} at {fact}": 1 for fact in facts},
        }
        for wording in wordings
    ]
