"""The paper's policies against the same simulated workers: python -m benchmarks.biased_policies"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import mean

from agents.balance import intent_counts, total_variation
from agents.dialogue import MAIN_INTENTS, Dialogue
from agents.games import game_of
from agents.policies import agent_of
from agents.policies.simulated import SimulatedWorker
from agents.selfplay import Player, play
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser

AGENT, WORKER = "candidate", "employer"
POLICIES = {"natural": (False, False), "solicit": (True, False), "solicit+rephrase": (True, True)}


def collect(solicit: bool, rephrase: bool, games: int) -> list[Dialogue]:
    game = game_of("job")
    players = {
        AGENT: Player(agent_of(game, AGENT, solicit=solicit, rephrase=rephrase), realiser_of()),
        WORKER: Player(SimulatedWorker(), SloppyRealiser()),
    }
    return [play(game, players, seed) for seed in range(games)]


def shares(counts: Counter[str]) -> str:
    total = sum(counts[intent] for intent in MAIN_INTENTS)
    return "  ".join(f"{intent} {counts[intent] / total:4.0%}" for intent in MAIN_INTENTS)


def report(name: str, dialogues: Sequence[Dialogue]) -> None:
    counts = intent_counts((turn for each in dialogues for turn in each.turns), WORKER)
    deals = [each.outcome.scores or {} for each in dialogues if each.outcome.status == "deal"]
    messages = mean(sum(t.speaker == WORKER and not t.event for t in d.turns) for d in dialogues)
    print(f"{name}\n  {shares(counts)}  total variation {total_variation(counts):.3f}")
    scores = ", ".join(
        f"{role} {mean(deal[role] for deal in deals):.0f}" for role in (AGENT, WORKER)
    )
    print(f"  deals {len(deals) / len(dialogues):.1%}, {messages:.1f} worker messages, {scores}")
    answers: dict[str, Counter[str]] = defaultdict(Counter)
    for asked, answer in (pair for each in dialogues for pair in pairwise(each.turns)):
        if intent := asked.meta.get("solicited"):
            kind = "rephrase" if asked.meta["move"] == "rephrase" else "solicit"
            answers[f"{kind} {intent}"].update(answer.intents)
    for solicited, obtained in sorted(answers.items()):
        print(f"  {solicited:16} {shares(obtained)}  n = {obtained.total():,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="games for each policy")
    games = parser.parse_args().games
    for name, (solicit, rephrase) in POLICIES.items():
        report(name, collect(solicit, rephrase, games))


if __name__ == "__main__":
    main()
