"""One round of learning to read: a new SVM, its test against the reader in use, and a gate."""

import zlib
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from agents.automation.gate import Gate, is_familiar, may_pass, second_opinion, trust_in
from agents.dialogue import INTENTS, MAIN_INTENTS, Dialogue, Turn, intents_of
from agents.games.game import Game
from agents.understanding.features import GROUPS, Features, features_of
from agents.understanding.manifest import ACTS
from agents.understanding.replay import game_in
from agents.understanding.rules import Analysis, analyse
from agents.understanding.svm import Svm, Weights
from agents.understanding.understander import Understander
from training.ml.automation.logit import Cut, Trial, cut_for, fit_logit
from training.ml.svm import Example, Settings, fit

# One dialogue in this many is held out, for good.
HELD_OUT = 4
FOLDS = 5
FEWEST_TESTED = 20
_PENALTY = 0.1


@dataclass(frozen=True)
class Case:
    """A labelled turn. An audited one has the `weight` of all the turns that it stands for."""

    dialogue: str
    game: Game
    before: Sequence[Turn]
    turn: Turn
    weight: float = 1

    @cached_property
    def analysis(self) -> Analysis:
        return analyse(self.game, self.before, self.turn.speaker, self.turn.text)

    @cached_property
    def features(self) -> Features:
        return features_of(self.analysis, self.before, self.turn.speaker, GROUPS)

    @property
    def example(self) -> Example:
        return Example(self.dialogue, self.features, self.turn.intents)


def cases_of(
    dialogues: Sequence[Dialogue],
    counts: Callable[[Turn], bool],
    weights: Mapping[tuple[str, int], float] | None = None,
) -> list[Case]:
    """`weights` are by a dialogue's ID and a turn's number."""
    return [
        Case(d.id, game, d.turns[:number], turn, (weights or {}).get((d.id, number), 1))
        for d in dialogues
        if (game := game_in(d))
        for number, turn in enumerate(d.turns)
        if counts(turn) and not turn.meta.get("unsure")
    ]


def is_held_out(dialogue: str) -> bool:
    return zlib.crc32(dialogue.encode()) % HELD_OUT == 0


def fitted(cases: Sequence[Case]) -> Weights | None:
    """None while there is too little to tell two labels apart."""
    if len({intent for case in cases for intent in case.turn.intents}) < 2:
        return None
    return fit([case.example for case in cases], Settings())


@dataclass(frozen=True, slots=True)
class Score:
    """Weighted, so that it is of all the study's turns and not only those that a wizard read."""

    macro_f1: float
    exact: float
    f1: dict[str, float]


def score_of(reader: Understander, cases: Sequence[Case]) -> Score:
    read = [
        (set(c.turn.intents), set(intents_of(reading.acts)), c.weight)
        for c in cases
        for reading in [reader.read(c.game, c.before, c.turn.speaker, c.turn.text)]
    ]
    names = sorted({name for true, _, _ in read for name in true})
    if set(names) <= set(INTENTS):
        names = [name for name in names if name in MAIN_INTENTS] or names
    f1 = {
        name: 2
        * sum(weight for true, given, weight in read if name in true & given)
        / sum(weight * ((name in true) + (name in given)) for true, given, weight in read)
        for name in names
    }
    exact = sum(w for true, given, w in read if true == given) / sum(w for _, _, w in read)
    rounded = {name: round(value, 4) for name, value in f1.items()}
    return Score(round(fmean(list(f1.values()) or [0]), 4), round(exact, 4), rounded)


@dataclass(frozen=True, slots=True)
class Contest:
    """A new SVM and the reader in use, on the same held-out turns."""

    weights: Weights
    examples: list[Example]
    tested: int
    new: Score
    old: Score

    @property
    def won(self) -> bool:
        better = self.new.macro_f1 > self.old.macro_f1 and self.new.exact >= self.old.exact
        return better and self.tested >= FEWEST_TESTED


def contest(
    cases: Sequence[Case], in_use: Understander, known: Container[str] = ()
) -> Contest | None:
    """None while there is nothing to learn from, or to test on. `in_use` has met the `known`."""
    test = [case for case in cases if is_held_out(case.dialogue) and case.dialogue not in known]
    train = [case for case in cases if not is_held_out(case.dialogue)]
    if not test or (weights := fitted(train)) is None:
        return None
    new = score_of(Svm("svm", ACTS, weights), test)
    return Contest(
        weights, [case.example for case in train], len(test), new, score_of(in_use, test)
    )


def gate_of(
    cases: Sequence[Case], precision: float, progress: Callable[[float], None] = lambda done: None
) -> tuple[Gate, Cut] | None:
    """Calibrated on each turn as read by an SVM that has not seen its dialogue."""
    dialogues = list(dict.fromkeys(case.dialogue for case in cases))
    if len(dialogues) < FOLDS or (checker := fitted(cases)) is None:
        return None
    fold_of = {name: number % FOLDS for number, name in enumerate(dialogues)}
    seen = []
    for fold in range(FOLDS):
        progress(fold / FOLDS)
        if (blind := fitted([c for c in cases if fold_of[c.dialogue] != fold])) is None:
            return None
        for c in (c for c in cases if fold_of[c.dialogue] == fold):
            reading, cues = second_opinion(blind, c.game, c.before, c.turn, c.analysis, c.features)
            right = set(intents_of(reading.acts)) == set(c.turn.intents)
            may = may_pass(reading) and is_familiar(blind, c.features)
            seen.append((cues, right, may, c.weight))
    # Which turns a wizard saw depends on these cues alone, so this fit needs no weights.
    weights = fit_logit([[cues, {}] for cues, *_ in seen], [not s[1] for s in seen], _PENALTY)
    trials = [Trial(may * trust_in(cues, weights), right, w) for cues, right, may, w in seen]
    cut = cut_for(trials, precision)
    return Gate(checker=checker, weights=weights, threshold=cut.threshold), cut
