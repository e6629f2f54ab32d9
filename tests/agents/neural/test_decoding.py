import shutil

import pytest
import torch

from agents.dialogue import Turn
from agents.errors import InputError
from agents.games.division import DivisionView
from agents.neural.decoding import Talks, choose
from agents.neural.network import WEIGHTS, load_network
from agents.neural.tokens import END, READ, SELECTION, WRITE, goal_of

VIEW = DivisionView("a", "b", {"book": 1, "hat": 2, "ball": 2}, {"book": 0, "hat": 5, "ball": 0})


@pytest.fixture
def network(gru_folder):
    with torch.no_grad():
        yield load_network(gru_folder)


def test_padding_changes_no_row(network):
    short, long = [END, WRITE, 7, 8, END], [END, READ, 9, 10, 11, 8, 7, END]

    def logits(rows):
        talks, padded = Talks.of(network, [VIEW] * len(rows), rows), network.padded(rows)
        return talks.states[0], network.outcome_logits([goal_of(VIEW)] * len(rows), padded)[0]

    torch.testing.assert_close(logits([short]), logits([short, long]), atol=1e-4, rtol=1e-4)


def test_writing_leaves_the_state_that_reading_would(network):
    talks = Talks.of(network, [VIEW] * 4, [[END]] * 4)
    messages, after = talks.sample(WRITE, torch.Generator().manual_seed(0))
    torch.testing.assert_close(after.states, talks.hear(WRITE, messages).states)
    assert network.vocabulary.decode(messages[0]) in (
        "I want books.",
        "I want hats.",
        "I want balls.",
    )


def test_the_outcome_follows_the_words_and_who_said_them(network):
    turns = [Turn("a", "I want hats."), Turn("b", "Deal.")]
    tokens = [
        [*network.vocabulary.encode("a", turns), WRITE, SELECTION],
        [*network.vocabulary.encode("b", turns), READ, SELECTION],
    ]
    asker, giver = choose(network, [VIEW, VIEW], tokens)
    assert asker.take == {"book": 0, "hat": 2, "ball": 0}
    assert giver.take == {"book": 1, "hat": 0, "ball": 2}


def test_rollouts_ask_for_what_is_worth_most(network):
    talks, rng = Talks.of(network, [VIEW] * 30, [[END]] * 30), torch.Generator().manual_seed(0)

    def hats(messages):
        return sum("hats" in network.vocabulary.decode(message) for message in messages)

    assert hats(talks.sample(WRITE, rng)[0]) < 20
    assert hats(talks.plan(rng)[0]) > 25


def test_damaged_weights_are_named(gru_folder, tmp_path):
    folder = shutil.copytree(gru_folder, tmp_path / "copy")
    (folder / WEIGHTS).write_bytes(b"half")
    with pytest.raises(InputError, match="copy does not hold a whole GRU negotiator"):
        load_network(folder)
