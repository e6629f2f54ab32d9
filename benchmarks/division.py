"""The division game's rules and negotiator: `python -m benchmarks.division`.

It reads Deal or No Deal from NEGOLAB_CORPORA, and exits non-zero if the rules find fewer than 85%
of the entered splits. `--held-out` scores the third of the scenarios that was kept from view while
the rules were written. Do not use it while you change them.
"""

import argparse
import math
import os
import random
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import django

from agents.dialogue import Dialogue, Outcome, Turn
from agents.games import game_of, new_game
from agents.games.division import DivisionGame
from agents.policies.agent import Agent
from agents.policies.division.negotiator import DivisionNegotiator
from agents.policies.division.simulated import PATIENCE, DivisionWorker
from agents.selfplay import Player, play
from agents.understanding import understander_of
from agents.understanding.division.extras import SPACY_FOLDER
from agents.understanding.replay import understood
from agents.understanding.understander import Understander
from agents.wording import realiser_of
from benchmarks.public_data import corpora_folder

TARGET = 0.85
SEED = 2018
PARTNERS: dict[str, Agent] = {
    "itself": DivisionNegotiator(),
    "easy (simulated)": DivisionWorker(opening=0.7, step=0.15, limit=0.3),
    "ordinary (simulated)": DivisionWorker(),
    "stubborn (simulated)": DivisionWorker(opening=1.0, step=0.05, limit=0.7, gives_in=PATIENCE),
}


def is_held_out(dialogue: Dialogue) -> bool:
    """By scenario, whichever side has which values."""
    scenario = dialogue.scenario or {}
    values = sorted(list(side.values()) for side in scenario["values"].values())
    return random.Random(f"{SEED}:{[list(scenario['counts'].values()), values]}").random() < 1 / 3


def splits_found(deals: Sequence[Dialogue], reader: Understander) -> float:
    """The reader is given the speakers, their words and the item counts, and nothing else."""
    found = 0
    for deal in deals:
        turns = tuple(Turn(turn.speaker, turn.text) for turn in deal.turns)
        counts = {"counts": (deal.scenario or {})["counts"]}
        blind = replace(deal, turns=turns, scenario=counts, outcome=Outcome(), meta={})
        found += understood(blind, reader).turns[-1].meta["table"] == deal.outcome.terms
    return found / len(deals)


def results(name: str, dialogues: Sequence[Dialogue]) -> str:
    """A failed game scores 0. The Pareto rate is over deals."""
    deals = [dialogue for dialogue in dialogues if dialogue.outcome.status == "deal"]
    a, b = (fmean((d.outcome.scores or {}).get(side, 0) for d in dialogues) for side in "ab")
    optimal = fmean(_game(d).is_pareto_optimal(d.outcome.terms or {}) for d in deals)
    length = fmean(sum(bool(turn.text) for turn in dialogue.turns) for dialogue in dialogues)
    rates = f"{len(deals) / len(dialogues):7.1%} {optimal:7.1%}"
    return f"{name:22} {a:5.2f} {b:7.2f} {rates} {length:8.1f}"


def _game(dialogue: Dialogue) -> DivisionGame:
    game = game_of("division", dialogue.scenario)
    assert isinstance(game, DivisionGame)
    return game


def against(partner: Agent, games: int) -> list[Dialogue]:
    """The negotiator is `a`, and opens every second game."""
    sides = [
        ("a", Player(DivisionNegotiator(), realiser_of())),
        ("b", Player(partner, realiser_of())),
    ]
    return [
        play(new_game("division", seed), dict(sides[:: 1 if seed % 2 else -1]), seed)
        for seed in range(games)
    ]


def corpus(path: Path) -> list[Dialogue]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "negolab.settings")
    django.setup()
    from collection.formats.dealornodeal import read
    from collection.formats.files import read_file

    return list(read(read_file(path)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--spacy", action="store_true", help="score spaCy's clauses too")
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_args()
    print(f"{'Partner':22} Score Partner   Deals  Pareto Messages")
    for name, partner in PARTNERS.items():
        print(results(name, against(partner, options.games)))
    path = Path(corpora_folder(), "dealornodeal", "data.txt")
    if not path.is_file():
        print(f"Understanding is skipped: there is no {path}. Set NEGOLAB_CORPORA.")
        return
    chats = [chat for chat in corpus(path) if is_held_out(chat) == options.held_out]
    print(results("people, in the corpus", [c for c in chats if c.outcome.status != "abandoned"]))
    deals = [chat for chat in chats if chat.outcome.status == "deal"]
    rates = []
    for folder in [None, SPACY_FOLDER][: 1 + options.spacy]:
        reader, started = understander_of(folder), time.process_time()
        rates.append(rate := splits_found(deals, reader))
        each = (time.process_time() - started) * 1000 / sum(len(deal.turns) for deal in deals)
        margin = 1.96 * math.sqrt(rate * (1 - rate) / len(deals))
        print(f"{reader.name}: {rate:.1%} ± {margin:.1%} of {len(deals):,}, {each:.1f} ms a turn")
    sys.exit(rates[0] < TARGET)


if __name__ == "__main__":
    main()
