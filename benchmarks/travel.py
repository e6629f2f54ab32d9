"""The travel game's rules, templates and agent: `python -m benchmarks.travel`.

It reads the DEAL sample from NEGOLAB_CORPORA, and exits non-zero if fewer than 72% of template
utterances are distinct. `--held-out` scores the half of the sample that was kept from view while
the rules were written. Do not use it while you change them.
"""

import argparse
import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import django

from agents.dialogue import Dialogue, Turn
from agents.games import new_game
from agents.games.travel import acts as a
from agents.games.travel.game import TravelGame
from agents.games.travel.standing import price_in, standing_of
from agents.policies import agent_of
from agents.policies.travel.simulated import TravelWorker
from agents.selfplay import Player, play
from agents.synthesis.flows import plan_flows
from agents.synthesis.templates import TemplateWriter
from agents.understanding import understander_of
from agents.understanding.replay import understood
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser
from benchmarks.public_data import corpora_folder

DISTINCT = 0.72
GAMES = 300
# The sample does not keep these apart: a new, lower price is often labelled “no-change”.
PRICE_TALK = {a.INCREASE, a.DECREASE, a.NO_CHANGE, a.TELL_PRICE}
_DOLLARS = re.compile(r"\$\s?(\d[\d,]{3,}(?:\.\d+)?)")


def deal_sample(*, held_out: bool) -> list[Dialogue]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "negolab.settings")
    django.setup()
    from collection.formats import deal
    from collection.formats.files import read_file

    path = Path(corpora_folder(), "deal", "sample_dataset.csv")
    dialogues = list(deal.read(read_file(path)))
    half = len(dialogues) // 2
    return dialogues[half:] if held_out else dialogues[:half]


def reread(dialogue: Dialogue) -> list[tuple[Turn, Turn]]:
    """Each turn as it is labelled, and as the rules read it from the text alone."""
    bare = replace(dialogue, turns=tuple(Turn(turn.speaker, turn.text) for turn in dialogue.turns))
    return list(zip(dialogue.turns, understood(bare, understander_of()).turns, strict=True))


def micro_f1(pairs: Sequence[tuple[set[str], set[str]]]) -> float:
    return 2 * sum(len(x & y) for x, y in pairs) / sum(len(x) + len(y) for x, y in pairs)


def _merged(intents: set[str]) -> set[str]:
    return {a.PRICE if intent in PRICE_TALK else intent for intent in intents}


def report_deal(dialogues: Sequence[Dialogue]) -> None:
    turns = [pair for dialogue in dialogues for pair in reread(dialogue) if pair[0].acts]
    pairs = [({*given.intents}, {*read.intents}) for given, read in turns]
    commonest = Counter(intent for given, _ in pairs for intent in given).most_common(1)[0][0]
    merged = [(_merged(given), _merged(read)) for given, read in pairs]
    print(f"DEAL: {len(dialogues)} dialogues, {len(turns)} labelled turns")
    print(f"  micro-F1 over 17 intents: {micro_f1(pairs):.3f}")
    print(f"  always “{commonest}”: {micro_f1([(x, {commonest}) for x, _ in pairs]):.3f}")
    print(f"  with the four price intents as one: {micro_f1(merged):.3f}")
    found = [
        round(float(amounts[0].replace(",", "")), 2) in map(price_in, read.acts or ())
        for given, read in turns
        if len(amounts := _DOLLARS.findall(given.text)) == 1 and PRICE_TALK & {*given.intents}
    ]
    print(f"  price turns with one amount, read as that price: {fmean(found):.1%} of {len(found)}")


def report_templates() -> float:
    flows = list(plan_flows(150, seed=2024))
    written = TemplateWriter().write(flows)
    texts = [re.sub(r"\d", "#", turn.text) for dialogue in written for turn in dialogue]
    distinct = len(set(texts)) / len(texts)
    print(f"Templates: {distinct:.1%} of {len(texts)} utterances are distinct, digits masked")
    right = []
    for flow, words in zip(flows, written, strict=True):
        turns = tuple(Turn(p.speaker, w.text) for p, w in zip(flow.plans, words, strict=True))
        read = reread(Dialogue("flow", turns, "travel", flow.game.scenario))
        right += [p.table == r.meta["table"] for p, (_, r) in zip(flow.plans, read, strict=True)]
    print(f"  the rules read the planned table back after {fmean(right):.1%} of them")
    return distinct


def report_agent() -> None:
    shares, optimal = [], []
    for seed in range(GAMES):
        game = new_game("travel", seed)
        assert isinstance(game, TravelGame)
        players = {
            a.AGENT: Player(agent_of(game, a.AGENT), realiser_of()),
            a.TRAVELER: Player(TravelWorker(), SloppyRealiser()),
        }
        dialogue = play(game, players, seed)
        if dialogue.outcome.status == "deal" and (scores := dialogue.outcome.scores):
            shares.append(scores[a.AGENT] / sum(scores.values()))
            terms = standing_of(game.package, dialogue.turns).terms_for(a.AGENT)
            optimal.append(game.is_pareto_optimal(terms))
    print(f"Agent against a simulated traveler: {len(shares)} deals in {GAMES} games")
    print(f"  Pareto-optimal {fmean(optimal):.1%}, the agent's share {fmean(shares):.1%}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    report_deal(deal_sample(held_out=parser.parse_args().held_out))
    report_agent()
    return int(report_templates() < DISTINCT)


if __name__ == "__main__":
    sys.exit(main())
