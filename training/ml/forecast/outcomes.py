"""Which dialogues can teach a forecast, and how they are kept apart."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from agents.dialogue import Dialogue
from agents.errors import InputError
from agents.forecast.messages import is_message
from agents.games.game import Game
from training.exports.dataset import TEST
from training.ml.examples import MACHINES
from training.snapshots.recipe import Recipe
from training.snapshots.splitting import WORDS, groups_of, split, telling_ties, ties_of

FOLDS = 5
TEST_PERCENT = 20
# Of each outcome, for a corpus to be cross-validated.
LEAST_TO_TEST = 2 * FOLDS


def decided(dialogues: Iterable[Dialogue]) -> list[Dialogue]:
    """Those that ended in a deal or without one, by ID, with their messages and no button press.

    A press such as “walk away” is the outcome itself. Someone who left decided nothing.
    """
    ended = (d for d in dialogues if d.outcome.status in ("deal", "no_deal"))
    spoken = (replace(d, turns=tuple(filter(is_message, d.turns))) for d in ended)
    return sorted((d for d in spoken if d.turns), key=lambda dialogue: dialogue.id)


def broke_down(dialogue: Dialogue) -> bool:
    return dialogue.outcome.status == "no_deal"


def sides_of(game: Game | None) -> Sequence[str]:
    """Those who can forecast. In plain talk nobody knows more than the words."""
    return game.speakers if game else ("",)


def is_simulated(dialogue: Dialogue) -> bool:
    """Whether no person wrote any of it."""
    return dialogue.meta.get("source") in MACHINES


def shortage(dialogues: Sequence[Dialogue], least: int) -> str:
    """What these dialogues lack if either outcome occurs less often than this, or else nothing."""
    breakdowns = sum(map(broke_down, dialogues))
    deals = len(dialogues) - breakdowns
    if not dialogues:
        return "has no dialogue that is known to have ended in a deal or without one"
    if not deals or not breakdowns:
        return f"has only {'deals' if deals else 'breakdowns'}"
    if min(deals, breakdowns) < least:
        return f"needs {least} of each outcome (deals: {deals:,}, breakdowns: {breakdowns:,})"
    return ""


def held_out(dialogues: Sequence[Dialogue], seed: int) -> tuple[list[Dialogue], list[Dialogue]]:
    """Dialogues to learn from and to test on, with scenarios and workers apart if possible."""
    recipe = Recipe(seed=seed, validation=0, test=TEST_PERCENT)
    names = split([ties_of(dialogue) for dialogue in dialogues], recipe).splits
    tested = list(zip(dialogues, names, strict=True))
    return [d for d, name in tested if name != TEST], [d for d, name in tested if name == TEST]


def grouped(corpora: Sequence[Sequence[Dialogue]]) -> list[int]:
    """The group of each dialogue, one corpus after another. Copies in two corpora share one."""
    ties = (telling_ties([ties_of(dialogue) for dialogue in own], FOLDS) for own in corpora)
    every = [tie for own in ties for tie in own]
    said = [[turn.text for turn in dialogue.turns] for own in corpora for dialogue in own]
    names = [dialogue.id for own in corpora for dialogue in own]
    copies = (json.dumps(pair) for pair in zip(names, said, strict=True))
    return groups_of([own | {(WORDS, copy)} for own, copy in zip(every, copies, strict=True)])


def folded(corpora: Sequence[Sequence[Dialogue]], seed: int) -> tuple[list[int], list[int]]:
    """Each dialogue's group and fold. The folds share out each corpus's deals and breakdowns."""
    from sklearn.model_selection import StratifiedGroupKFold

    groups = grouped(corpora)
    strata = [2 * number + broke_down(d) for number, own in enumerate(corpora) for d in own]
    for stratum, size in Counter(strata).items():
        apart = {group for group, own in zip(groups, strata, strict=True) if own == stratum}
        if size >= LEAST_TO_TEST and len(apart) < FOLDS:
            raise InputError(
                f"Nearly all {'breakdowns' if stratum % 2 else 'deals'} share a worker, a scenario "
                f"or their words, so they cannot fill {FOLDS} folds. Add more varied dialogues."
            )
    folds = [0] * len(groups)
    splitter = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=seed)
    for fold, (_, rows) in enumerate(splitter.split(strata, strata, groups)):
        for row in rows:
            folds[row] = fold
    return groups, folds


def fingerprint(dialogues: Iterable[Dialogue]) -> str:
    """The SHA-256 of what a forecast can see of these dialogues, and of how they ended."""
    digest = hashlib.sha256()
    for d in dialogues:
        said = [(turn.speaker, turn.text) for turn in d.turns]
        seen = [d.id, d.game, d.scenario, said, d.outcome.status]
        digest.update(json.dumps(seen, sort_keys=True).encode())
    return digest.hexdigest()
