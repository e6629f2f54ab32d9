"""CPU time for an agent's turn and for the Pareto front: python -m benchmarks.agent_speed"""

import random
import time
from statistics import median

from agents.dialogue import turn_rng
from agents.games import job_candidate
from agents.games.domain import Domain
from agents.games.issues import IssueGame
from agents.games.pareto import outcome_count, pareto_front
from agents.policies import agent_of
from agents.policies.simulated import SimulatedWorker
from agents.selfplay import Player, play
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser

GAMES = 20


def generated(issues: int, values: int) -> Domain:
    rng = random.Random(0)
    names = [f"value {n}" for n in range(values)]
    listed = [{"name": f"Issue {n}", "values": names} for n in range(issues)]
    cards = [
        {
            "name": role,
            "role": role,
            "points": {f"Issue {n}": {v: rng.randrange(100) for v in names} for n in range(issues)},
        }
        for role in "ab"
    ]
    data = {"name": "Generated", "roles": ["a", "b"], "issues": listed, "scorecards": cards}
    return Domain.model_validate(data)


def measure(domain: Domain) -> str:
    game, realiser = IssueGame("issues", domain.using()), realiser_of()
    worker, speaker = game.speakers
    agent = agent_of(game, speaker, solicit=True, rephrase=True)
    players = {
        speaker: Player(agent, realiser),
        worker: Player(SimulatedWorker(), SloppyRealiser()),
    }
    times = []
    for seed in range(GAMES):
        turns = play(game, players, seed, max_turns=300).turns
        for index in (n for n, turn in enumerate(turns) if turn.speaker == speaker and turn.text):
            before, rng, start = turns[:index], turn_rng(seed, index, "move"), time.process_time()
            move = agent.move(game.view(speaker), before, rng)
            realiser.wordings(game, before, speaker, move, rng)
            times.append(1000 * (time.process_time() - start))
    start = time.process_time()
    pareto_front(domain)
    front = 1000 * (time.process_time() - start)
    return (
        f"{domain.name}, {len(domain.issues)} issues, {outcome_count(domain.issues):.3g} outcomes: "
        f"move and wording {median(times):.2f} ms median, {max(times):.2f} ms at most; "
        f"front {front:.0f} ms"
    )


if __name__ == "__main__":
    for each in (job_candidate(), generated(9, 5), generated(30, 20)):
        print(measure(each))
