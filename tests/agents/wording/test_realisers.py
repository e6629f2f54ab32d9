"""What holds for every realiser, and the manners of the template realiser."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.dialogue import OFFER, REJECT, SIGN, Act
from agents.games import game_of
from agents.games.domain import Issue
from agents.games.travel.standing import nameable_prices, standing_of
from agents.policies.agent import Move
from agents.wording import REALISERS, realiser_of
from agents.wording.phrasebook import phrasebook
from agents.wording.phrases import options, phrase
from agents.wording.sloppy import SloppyRealiser
from tests.agents.tables import SALARY, Table, games, random_acts, random_domain, seeds
from tests.agents.travel import random_travel_acts, travel_games

kinds = st.sampled_from(["negotiate", "negotiate", "clarify", "rephrase", "wrap_up"])


@pytest.mark.parametrize("build", [*REALISERS.values(), SloppyRealiser])
@given(games, seeds, kinds)
def test_any_move_has_distinct_repeatable_wordings(build, game, seed, kind):
    table, rng = Table(game, game.speakers[seed % 2], seed), random.Random(seed)
    for _ in range(seed % 5):
        table.say(*random_acts(game, rng))
    move = Move(random_acts(game, rng), kind, SIGN if kind == "wrap_up" and seed % 3 else None)
    first, again = (
        build().wordings(game, table.turns, table.speaker, move, random.Random(seed))
        for _ in range(2)
    )
    assert first == again
    assert len({wording.text for wording in first}) == len(first) == 5
    assert all(wording.text.strip() and "{" not in wording.text for wording in first)


@pytest.mark.parametrize("name", REALISERS)
@given(seeds)
def test_a_wording_names_the_values_of_its_acts_and_no_others(name, seed):
    game, rng = game_of("issues", random_domain(seed)), random.Random(seed)
    table = Table(game, "seller", seed)
    table.type(*random_acts(game, rng))
    acts = [a for a in random_acts(game, rng) if a.intent not in ("Greet", "Quit")]
    values = {act.value for act in acts if isinstance(act.value, str)}
    offered = {act.issue for act in acts if act.intent == OFFER}
    countered = {act.value for act in acts if act.intent == REJECT and act.issue in offered}
    for wording in realiser_of(name).wordings(game, table.turns, "seller", Move(tuple(acts)), rng):
        assert values - countered <= set(re.findall(r"v\dx\d", wording.text)) <= values
        assert wording.text[0].isupper()
        assert wording.text[-1] in ".?!"


def test_a_counter_offer_does_not_recite_what_it_turns_down():
    table = Table()
    assert Act(REJECT, SALARY, "60,000 USD") in table.say(Act(OFFER, SALARY, "60,000 USD")).acts
    assert table.text.count("salary") == 1


def test_does_not_repeat_itself():
    table = Table()
    for _ in range(5):
        table.reply(Move(kind="rephrase"))
        table.reply(Move((Act(OFFER, SALARY, "120,000 USD"),)))
    texts = [turn.text for turn in table.turns]
    assert len(set(texts)) == len(texts)


def test_the_phrasebook_is_varied_and_claims_no_humanity():
    for templates in phrasebook("templates.yaml").values():
        assert len(set(templates)) >= 5
        assert len({frozenset(re.findall(r"\{\w+\}", t)) for t in templates}) == 1
        assert not re.search(r"(?i)\b(human|person|robot|bot|family|kids)\b", " ".join(templates))


def test_domains_without_phrases_still_read_well():
    monitor = Issue(name="External LCD Monitor", values=["None", "19 inch", "{given}"])
    price = Issue(name="price", range={"low": 0, "high": 9000, "integer": True, "unit": "EUR"})
    assert phrase(monitor, "19 inch") == "19 inch for the external LCD monitor"
    assert phrase(price, 1500) == "1,500 EUR for the price"
    assert options(monitor) == "“None”, 19 inch or {given}"
    assert options(price) == "any whole number from 0 EUR to 9,000 EUR"


@given(travel_games, seeds)
def test_any_travel_move_is_worded_with_only_its_own_amounts(game, seed):
    turns, rng = [], random.Random(seed)
    for _ in range(8):
        speaker, move = rng.choice(game.speakers), Move(random_travel_acts(game, rng))
        allowed = nameable_prices(standing_of(game.package, turns), speaker, move.acts)
        wordings = realiser_of().wordings(game, turns, speaker, move, random.Random(seed))
        assert wordings == realiser_of().wordings(game, turns, speaker, move, random.Random(seed))
        assert SloppyRealiser().wordings(game, turns, speaker, move, rng)[0].text
        for text in (wording.text for wording in wordings):
            assert text[-1] in ".?!" and not text[0].islower() and "{" not in text
            assert {int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", text)} <= {*allowed}
        turns += move.turns(speaker, text)
