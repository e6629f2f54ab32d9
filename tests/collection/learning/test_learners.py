import pytest

from agents.dialogue import as_seen_by, turn_rng
from agents.policies import agent_of
from agents.policies.adaptive.bandit import Beliefs
from collection.dashboard.cohorts import Cohort
from collection.learning.learners import take_in
from collection.live.log import ChatLog
from collection.simulation.deletion import delete_pilot
from collection.store.dialogues import load_dialogues
from collection.studies.mistakes import DesignError
from tests.harness.pilots import simulate

ADAPTIVE = {"name": "adaptive", "chat": {"agent": {"adaptive": {"enabled": True}}}}


@pytest.fixture
def piloted(make_study):
    study = make_study(conditions=[ADAPTIVE])
    return study, simulate(study, "--workers=4")


def test_each_game_starts_from_what_the_earlier_ones_taught(piloted):
    study, report = piloted
    seen = [
        sum(d.meta["beliefs"]["intents"].values()) for d in study.corpus.dialogues.order_by("pk")
    ]
    assert 0 == seen[0] < seen[1] < seen[2] < seen[3]
    take_in(study.pk)
    assert study.learners.get().counts["intents"] == {
        k: n for k, n in report["intents"].items() if n
    }
    assert not study.project.jobs.exists()


def test_an_export_replays_exactly_with_its_probabilities(piloted):
    study, replayed = piloted[0], 0
    game = ChatLog.load(study.chats.first().pk).game
    for dialogue in load_dialogues(study.corpus.dialogues.all()):
        agent = agent_of(game, "candidate", beliefs=Beliefs(**dialogue.meta["beliefs"]))
        for number, turn in enumerate(dialogue.turns):
            if turn.speaker == "candidate" and turn.text:
                before = as_seen_by("candidate", dialogue.turns[:number])
                rng = turn_rng(dialogue.meta["seed"], number, "move")
                move = agent.move(game.view("candidate"), before, rng)
                assert move.acts == turn.acts
                assert move.notes.get("chances") == turn.meta.get("chances")
                replayed += "probability" in turn.meta
    assert replayed > 20


def test_a_pilot_teaches_the_real_study_nothing(piloted, join):
    study = piloted[0]
    assert join(study).seats.get().chat.dialogue.meta["beliefs"]["intents"] == {}
    delete_pilot(study, study.participants.filter(simulated=True).first().cohort)
    assert [learner.cohort for learner in study.learners.all()] == [Cohort(study).name]


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        (ADAPTIVE | {"game": "division"}, "multi-issue games"),
        (ADAPTIVE | {"partner": "human"}, "no agent to adapt"),
        ({"chat": {"agent": {"solicit": True, "adaptive": {"enabled": True}}}}, "Turn those two"),
        ({"chat": {"wizard": {"automate": True}}}, "a wizard who reads"),
        ({"chat": {"wizard": {"choose": "manual", "rank": "order"}}}, "social strategies"),
    ],
)
def test_a_design_that_cannot_learn_is_refused(make_study, condition, words):
    with pytest.raises(DesignError, match=words):
        make_study(conditions=[{"name": "arm"} | condition])
