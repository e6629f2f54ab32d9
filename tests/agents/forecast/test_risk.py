import shutil

import pytest

from agents.dialogue import Act, Turn
from agents.errors import InputError
from agents.forecast.messages import read_on
from agents.forecast.model import WEIGHTS, forecaster_of
from agents.forecast.signals import signals_of
from agents.forecast.trail import Trail
from agents.games import GAMES, game_of, new_game
from tests.harness.forecasts import SOUR, SWEET

COUNTS = {"book": 1, "hat": 2, "ball": 3}
HATS, BALLS = {"book": 0, "hat": 5, "ball": 0}, {"book": 1, "hat": 0, "ball": 3}


def division(a=HATS, b=HATS):
    return game_of("division", {"counts": COUNTS, "values": {"a": a, "b": b}})


def talk(*texts, speakers="ab"):
    return [Turn(speakers[place % 2], text) for place, text in enumerate(texts)]


def signals(game, side, *texts):
    return signals_of(game, side, read_on(game, talk(*texts, speakers=game.speakers)))


def test_a_side_sees_its_own_values_and_never_its_partners():
    said = "I want both hats", "No, I need the hats"
    seen = signals(division(), "a", *said)
    assert (seen["contested"], seen["contested_worth"], seen["own_table_worth"]) == (2, 10, 0)
    assert signals(division(b=BALLS), "a", *said) == seen
    assert signals(division(a=BALLS), "a", *said)["contested_worth"] == 0


def test_offers_count_in_the_other_games():
    job = game_of("job")
    low, high = (signals(job, "candidate", f"I offer {pay} salary") for pay in (60000, 120000))
    assert low["partner_offer_margin"] < high["partner_offer_margin"]
    travel = new_game("travel")
    half = round(travel.setting.list_price / 2)
    assert signals(travel, "agent", f"I can pay ${half}")["price_gap"] == pytest.approx(0.5, 0.01)
    plain = signals_of(None, "", read_on(None, talk("$1,000 is my price", "I have 0.5k, so 800")))
    assert plain["amount_gap"] == pytest.approx(0.2)


@pytest.mark.parametrize("name", sorted(GAMES.keys() - {"issues"}))
def test_odd_messages_still_get_a_risk(forecaster_folder, name):
    game = new_game(name)
    turns = talk("🙂", "9" * 5000, "İ \x00 ١٢٣", "no " * 2000, speakers=game.speakers)
    risks = Trail(forecaster_of(forecaster_folder), game.speakers[0]).follow(game, turns)
    assert len(risks) == 4
    assert all(0 < risk < 1 for risk in risks.values())


def test_a_risk_depends_on_nothing_later_and_on_no_stored_label(forecaster_folder):
    model, game = forecaster_of(forecaster_folder), division()
    start = talk("I want the hats.", SOUR)
    early = Trail(model, "b").follow(game, start)
    labelled = [Turn(turn.speaker, turn.text, (Act("Accept"),)) for turn in start]
    later = [*labelled, Turn("a", event="walk_away"), Turn("b", "Bye")]
    whole = Trail(model, "b").follow(game, later)
    assert list(whole) == [0, 1, 3]
    assert {0: whole[0], 1: whole[1]} == early


def test_a_trail_forgets_messages_that_are_no_longer_there(forecaster_folder):
    model, game = forecaster_of(forecaster_folder), division()
    trail, sweet = Trail(model, "b"), talk("I want the hats.", SWEET, "Hello?")
    assert trail.follow(game, talk("I want the hats.", SOUR, "Hello?"), 1)[2] > 0.7
    assert trail.follow(game, sweet) == Trail(model, "b").follow(game, sweet)
    assert trail.follow(game, sweet, 1)[2] < 0.3
    assert trail.follow(game, []) == {}


def test_a_damaged_model_is_named(forecaster_folder, tmp_path):
    folder = shutil.copytree(forecaster_folder, tmp_path / "cut")
    (folder / WEIGHTS).write_bytes((folder / WEIGHTS).read_bytes()[:500])
    with pytest.raises(InputError, match=r"forecaster\.json is damaged"):
        forecaster_of(folder)
