"""A small generated corpus of the division game, and a tiny GRU negotiator trained on it."""

import random

import pytest

from agents.dialogue import Dialogue, Outcome, Turn
from agents.games import game_of
from agents.games.division import SELECT, draw_scenario
from agents.understanding.manifest import NEGOTIATION, Manifest
from training.ml.gru.examples import examples_of
from training.ml.gru.settings import Settings


def division_dialogues(count=200):
    """The opener asks for all of an item at random, and the partner agrees or just enters it."""
    rng, dialogues = random.Random(0), []
    while len(dialogues) < count:
        game = game_of("division", draw_scenario(rng))
        if tuple(game.counts.values()) not in ((1, 2, 2), (2, 2, 1)):
            continue
        item = rng.choice(list(game.counts))
        terms = dict.fromkeys(game.counts, 0) | {item: game.counts[item]}
        answer = (Turn("b", "Deal."), Turn("a", event=SELECT))
        if len(dialogues) % 4 == 3:
            answer = (Turn("b", event=SELECT),)
        turns = (Turn("a", f"I want {item}s."), *answer)
        outcome = Outcome("deal", terms, game.scores(terms))
        dialogues.append(Dialogue(f"d{len(dialogues)}", turns, "division", game.scenario, outcome))
    return dialogues


def tiny_network(dialogues):
    import torch

    from agents.neural.network import Network, Sizes
    from agents.neural.tokens import Vocabulary

    torch.manual_seed(0)
    texts = (turn.text for dialogue in dialogues for turn in dialogue.turns)
    return Network(Vocabulary.of(texts, 1), Sizes(32, 8, 32, 16, 0.05))


@pytest.fixture(scope="session")
def gru_folder(tmp_path_factory):
    from agents.neural.network import save_network
    from training.ml.gru.supervised import train_supervised

    dialogues, folder = division_dialogues(), tmp_path_factory.mktemp("gru")
    network = tiny_network(dialogues)
    examples = examples_of(dialogues, network.vocabulary)
    settings = Settings(epochs=6, learning_rate=0.01, batch_size=16)
    checkpoint = folder / "checkpoint"
    train_supervised(network, examples[40:], examples[:40], settings, checkpoint, "", lambda *_: 0)
    checkpoint.unlink()
    save_network(network, folder)
    Manifest(kind="gru", name="tiny", scheme=NEGOTIATION, game="division").write(folder)
    return folder
