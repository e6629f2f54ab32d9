import pytest

from collection.studies.mistakes import DesignError
from tests.harness.pilots import simulate

ARMS = [
    {"name": "agent", "game": "division", "quota": 2},
    {"name": "pairs", "game": "division", "quota": 2, "partner": "human"},
]


def check(study, report):
    assert report["finished"] == 4
    assert set(study.chats.values_list("ending", flat=True)) == {"deal"}
    assert study.chats.count() == 6


def test_simulated_workers_finish_a_division_study(make_study):
    study = make_study(games=2, conditions=ARMS)
    check(study, simulate(study, "--workers=4"))


def test_they_finish_it_over_sockets_too(server, make_study):
    study = make_study(games=2, conditions=ARMS)
    check(study, simulate(study, "--workers=4", f"--url={server.url}"))


@pytest.mark.parametrize("bias", ["solicit", "rephrase"])
def test_the_designer_refuses_the_bias_strategies(make_study, bias):
    with pytest.raises(DesignError, match="Switch them off for the division game"):
        make_study(conditions=[ARMS[0] | {"chat": {"agent": {bias: True}}}])
