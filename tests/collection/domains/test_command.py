import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from agents.games import game_of
from agents.policies import agent_of
from agents.policies.simulated import SimulatedWorker
from agents.selfplay import Player, play
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser
from collection.domains.reading import domains_in
from tests.agents.genius_files import FLAT, NONLINEAR

pytestmark = pytest.mark.django_db


def run(*arguments):
    call_command("domain", *map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


def counts(path):
    report = json.loads(run(path, "--json"))
    return report["issues"], report["outcomes"], report["profiles"]


def saved_in(folder, texts, encoding="utf-8"):
    for name, text in texts.items():
        (folder / name).write_text(text, encoding)
    return folder


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_counts(tmp_path, encoding):
    assert counts(saved_in(tmp_path, FLAT | {"stats.json": "[]"}, encoding)) == (2, 22, 2)


def test_a_nonlinear_domain_is_described_and_refused(tmp_path):
    assert counts(saved_in(tmp_path, NONLINEAR)) == (2, 22, 2)
    assert "this profile is nonlinear" in run(tmp_path)


def test_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(CommandError, match="holds no Genius file"):
        run(tmp_path)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("10issues", (10, 10**10, 2)),
        ("2nd_hand_car", (5, None, 2)),
        ("AMPOvsCity", (10, 1_944_000, 2)),
        ("EnglandZimbabwe", (5, 576, 2)),
        ("JobCandidate", (6, 1296, 6)),
        ("Jobs", (6, 540, 2)),
        ("Laptop", (3, 27, 2)),
        ("NiceOrDie", (1, 3, 2)),
    ],
)
def test_real_domains_are_read_and_played(corpora, name, expected):
    assert counts(corpora / "genius" / name) == expected
    [found] = domains_in(corpora / "genius" / name)
    assert ("nonlinear" in found.refusal) == (name == "10issues")
    if found.domain:
        game = game_of("issues", found.domain.to_json())
        for speaker, person in (game.speakers, game.speakers[::-1]):
            players = {
                speaker: Player(agent_of(game, speaker), realiser_of()),
                person: Player(SimulatedWorker(), SloppyRealiser()),
            }
            assert play(game, players, seed=1).outcome.status == "deal"
