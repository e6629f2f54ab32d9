import pytest
import torch
from scipy import stats

from agents.neural.network import load_network
from tests.harness.negotiators import division_dialogues, tiny_network
from training.ml.gru.evaluation import evaluate, summary_of
from training.ml.gru.examples import examples_of, game_in, split_by_scenario
from training.ml.gru.games import Player
from training.ml.gru.reinforce import train_by_self_play
from training.ml.gru.scenarios import goals_of, practice_scenarios
from training.ml.gru.settings import Settings
from training.ml.gru.supervised import train_supervised

DIALOGUES = division_dialogues()
SCENARIOS = [goals_of(game_in(dialogue)) for dialogue in DIALOGUES]


class Killed(Exception):
    pass


def unwatched(done, message):
    pass


def killed_late(done, message):
    if done > 0.55:
        raise Killed


def test_no_scenario_is_in_two_splits_or_in_both_practice_and_evaluation():
    splits = split_by_scenario(DIALOGUES, 0)
    parts = [
        {frozenset(goals_of(game_in(dialogue))) for dialogue in part}
        for part in (splits.train, splits.validation, splits.test)
    ]
    assert sum(map(len, parts)) == len(set.union(*parts)) < len(DIALOGUES)
    practice = set(map(frozenset, practice_scenarios(SCENARIOS, avoid=SCENARIOS)))
    assert practice
    assert practice.isdisjoint(set.union(*parts))


@pytest.mark.parametrize("stage", ["supervised", "self-play"])
def test_a_resumed_run_ends_where_an_unbroken_one_does(stage, gru_folder, tmp_path):
    settings = Settings(epochs=2, games=32, games_per_update=8, updates_per_check=2)

    def run(path, progress):
        network = tiny_network(DIALOGUES) if stage == "supervised" else load_network(gru_folder)
        examples = examples_of(DIALOGUES[:40], network.vocabulary)
        shared = (examples, examples, settings, tmp_path / path, "", progress)
        if stage == "supervised":
            history = train_supervised(network, *shared)
        else:
            history = train_by_self_play(network, load_network(gru_folder), SCENARIOS, *shared)
        return network.state_dict(), [row["perplexity"] for row in history]

    with pytest.raises(Killed):
        run("broken", killed_late)
    reported = []
    resumed = run("broken", lambda done, _: reported.append(done))
    assert reported[0] == 0.5
    torch.testing.assert_close(resumed, run("whole", unwatched))


def test_training_stops_when_validation_stops_improving(tmp_path):
    network = tiny_network(DIALOGUES)
    examples = examples_of(DIALOGUES, network.vocabulary)
    settings = Settings(epochs=200, learning_rate=0.02)
    history = train_supervised(
        network, examples[:2], examples[2:40], settings, tmp_path / "c", "", unwatched
    )
    assert [row["best"] for row in history[-4:]] == [True, False, False, False]


def test_self_play_learns_to_ask_for_what_scores(gru_folder, tmp_path):
    learner, frozen = load_network(gru_folder), load_network(gru_folder)
    examples = examples_of(DIALOGUES, frozen.vocabulary)
    hats_only = [((1, 0, 2, 5, 2, 0),) * 2] * 400
    settings = Settings(games=1280, validation_games=100, self_play_learning_rate=0.003, drift=2)
    train_by_self_play(
        learner, frozen, hats_only, examples, examples, settings, tmp_path / "c", "", unwatched
    )
    before, after = (
        evaluate(Player(network), Player(frozen), hats_only, None, 0, tmp_path / path, unwatched)
        for network, path in ((frozen, "before"), (learner, "after"))
    )
    assert after["score"]["low"] > before["score"]["high"]


def test_figures_count_no_deal_as_zero_and_pareto_over_deals():
    summary = summary_of([(8, 4, True), (6, 2, False), (7, 6, True), (0, 0, None)])
    assert summary["score"]["value"] == 5.25
    assert summary["agreed_partner_score"]["value"] == 4
    assert summary["agreement"]["value"] == 0.75
    wilson = stats.binomtest(2, 3).proportion_ci(method="wilson")
    assert list(summary["pareto"].values()) == pytest.approx([2 / 3, wilson.low, wilson.high])
