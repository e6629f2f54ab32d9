"""The travel game's templates, over whole planned dialogues."""

import random
import re

from agents.dialogue import Act
from agents.games.travel import acts as a
from agents.games.travel.scenario import draw_scenario
from agents.synthesis.flows import plan_flows
from agents.synthesis.templates import TemplateWriter
from agents.wording.phrasebook import phrasebook
from agents.wording.travel.script import Script
from agents.wording.travel.texts import BOOK, travel_texts
from tests.agents.travel import OFFICE


def test_no_template_has_a_digit_a_broken_choice_or_a_claim_to_be_human():
    for template in (each for templates in phrasebook(BOOK).values() for each in templates):
        plain = re.sub(r"\([^()]*\|[^()]*\)", "", template)
        assert not re.search(r"[()|]", plain), template
        assert not re.search(r"(?i)\d|\b(human|person|robot|family|kids)\b", template)


def test_other_goods_are_never_spoken_of_as_a_trip():
    written = TemplateWriter().write(list(plan_flows(40, 1, catalogue=OFFICE)))
    text = " ".join(turn.text for dialogue in written for turn in dialogue)
    assert "the USB hub" in text and " CHF" in text and "$" not in text
    assert not re.search(r"(?i)\b(trip|book|booking|travel|holiday)\b|headphones is", text)


def test_a_description_is_never_taken_for_a_template():
    scenario, rng = draw_scenario(random.Random(0), OFFICE), random.Random(0)
    explain = [Act(a.PROVIDE_CLARIFICATION, a.TOPIC, name) for name in ("USB hub", "Delivery")]
    text = travel_texts(Script(scenario, [], a.AGENT, explain, {}), rng, most=1)[0]
    assert "a hub with (many|few) ports" in text and ": Within a week." in text
