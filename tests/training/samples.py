"""Small labelled corpora, made for the tests."""

import random
from dataclasses import replace
from functools import cache

from agents.dialogue import Dialogue, Turn
from agents.games import game_of
from agents.policies import agent_of
from agents.policies.simulated import SimulatedWorker
from agents.selfplay import Player, play
from agents.understanding.manifest import Manifest
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser
from training.ml.examples import selection_for, split
from training.ml.svm import Settings, train_svm

TACTICS = {
    "plea": ["my children are freezing", "we really are desperate", "please, my mother is ill"],
    "threat": ["take it or lose it", "I know other sellers", "you will regret this"],
    "chat": ["lovely weather today", "how was the drive", "I love this lake"],
}


@cache
def job_dialogues(count=24):
    """A simulated employer, standing in for a person, against the agent's templates."""
    game = game_of("job")

    def one(seed):
        agent = Player(agent_of(game, "candidate", solicit=True), realiser_of())
        players = {"candidate": agent, "employer": Player(SimulatedWorker(), SloppyRealiser())}
        turns = play(game, players, seed, max_turns=40).turns
        sources = {"candidate": {"source": "rule"}, "employer": {}}
        return Dialogue(
            f"d{seed}", tuple(replace(t, meta=sources[t.speaker]) for t in turns), "job"
        )

    return tuple(map(one, range(count)))


def plain_talk(most=1, count=12):
    """No game. Each turn has up to `most` tactics, and with more than one it may have none."""
    rng = random.Random(0)

    def turn(index):
        names = rng.sample(sorted(TACTICS), rng.randint(most == 1, most))
        text = ". ".join(rng.choice(TACTICS[name]) for name in names) or "hm"
        return Turn("ab"[index % 2], text, labels={"tactic": names})

    return [Dialogue(f"p{n}", tuple(map(turn, range(8)))) for n in range(count)]


def trained(folder, dialogues, scheme="acts", weights=None, **settings):
    selection = selection_for(dialogues, scheme, None)
    manifest = Manifest(kind="svm", name="sample")
    parts = split(dialogues, 0)
    return train_svm(*parts, selection, folder, manifest, Settings(**settings), weights=weights)


def contents(path):
    """All the bytes of an export, by file name."""
    if path.is_dir():
        return {str(p.relative_to(path)): p.read_bytes() for p in path.rglob("*") if p.is_file()}
    return {"data": path.read_bytes(), "card": path.with_name(f"{path.name}.card.md").read_bytes()}
