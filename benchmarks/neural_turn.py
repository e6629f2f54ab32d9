"""A trained negotiator's live turns: `python -m benchmarks.neural_turn MODEL_FOLDER`.

It plays simulated workers from the real model process, with rollouts, and exits non-zero if a turn
takes 2 s. A turn is the request, the round trip and the reading of the answer into a move.
"""

import argparse
import asyncio
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from agents.dialogue import Turn
from agents.games.division import DivisionGame, DivisionScenario, DivisionView, draw_scenario
from agents.neural.moves import move_from, request_for
from agents.policies.agent import Move
from agents.policies.division.simulated import DivisionWorker
from agents.selfplay import Player, play
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser
from negolab.server.model_link import ModelLink

TARGET_SECONDS = 2


@dataclass
class TimedAgent:
    runner: asyncio.Runner
    link: ModelLink
    folder: Path
    game: DivisionGame
    seconds: list[float] = field(default_factory=list)

    def move(self, view: DivisionView, turns: Sequence[Turn], rng: random.Random) -> Move:
        began, request = time.perf_counter(), request_for(view, turns, rng, rollouts=True)
        answer = self.runner.run(self.link.ask(self.folder, request, time.time() + 60))
        if answer is None:
            sys.exit("The model process gave no answer.")
        move = move_from(answer, "model", self.game, view.speaker, turns)
        self.seconds.append(time.perf_counter() - began)
        return move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="MODEL_FOLDER")
    parser.add_argument("--games", type=int, default=100)
    options = parser.parse_args()
    worker, seconds, outcomes = Player(DivisionWorker(), SloppyRealiser()), [], []
    with asyncio.Runner() as runner:
        link, began = ModelLink(), time.perf_counter()
        runner.run(link.ask(options.folder, None, time.time() + 120))
        print(f"Starting the process and loading the model: {time.perf_counter() - began:.1f} s")
        for seed in range(options.games):
            game = DivisionGame(DivisionScenario(**draw_scenario(random.Random(seed))))
            agent = TimedAgent(runner, link, options.folder, game)
            players = {"a": worker, "b": Player(agent, realiser_of())}
            outcomes.append(play(game, players, seed, max_turns=60).outcome)
            seconds += agent.seconds
    print(
        f"{len(seconds):,} turns: median {statistics.median(seconds):.3f} s, 95th percentile "
        f"{statistics.quantiles(seconds, n=20)[-1]:.3f} s, longest {max(seconds):.3f} s"
    )
    model, person = (statistics.fmean((o.scores or {}).get(s, 0) for o in outcomes) for s in "ba")
    endings = Counter(outcome.reason or outcome.status for outcome in outcomes)
    print(f"Mean score {model:.1f} against {person:.1f}; endings {dict(endings)}")
    sys.exit(max(seconds) >= TARGET_SECONDS)


if __name__ == "__main__":
    main()
