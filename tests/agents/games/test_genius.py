import pytest

from agents.errors import InputError
from agents.games import job_candidate
from agents.games.genius import read_genius
from tests.agents.genius_files import DOMAIN, FLAT, NONLINEAR, profile


def landlord(text):
    return read_genius("", FLAT | {"flat_b.xml": text}).domain.scorecard("landlord")


def test_profiles_are_normalised_to_a_hundred_points_and_matched_by_name():
    domain = read_genius("", FLAT).domain
    tenant = domain.scorecard("tenant")
    assert (domain.name, domain.roles) == ("flat", ("tenant", "landlord"))
    assert tenant.points["Pets"] == {"none": 6.25, "one cat": 25}
    assert [tenant.worth("Months", months) for months in (6, 8, 16)] == [75, 60, 0]
    assert (tenant.reservation, domain.scorecard("landlord").discount) == (30, 0.5)


def test_a_multiplier_keeps_scores_raw():
    tags = {"weightmultiplyer": 10, "reservation": 24, "optout": 21, "timeeffect": -6}
    extra = "".join(f'<{tag} value="{value}"/>' for tag, value in tags.items())
    card = landlord(profile(7, -2, 'slope="0.1" offset="0"', extra))
    assert card.points["Pets"] == {"none": 70, "one cat": -20}
    assert (card.reservation, card.walk_away, card.time_effect) == (24, 21, -6)


@pytest.mark.parametrize(
    ("evaluator", "points"),
    [
        ('ftype="linear" parameter1="0.25" parameter0="-2"', [0, 0, 37.5, 75, 75]),
        (
            'ftype="triangular" parameter0="6" parameter1="14" parameter2="10"',
            [0, 37.5, 75, 37.5, 0],
        ),
        (
            'ftype="triangular" parameter0="6" parameter1="14" parameter2="6"',
            [75, 56.25, 37.5, 18.75, 0],
        ),
        ('ftype="constant" parameter0="1"', [75] * 5),
    ],
)
def test_numeric_evaluators(evaluator, points):
    card = landlord(profile(1, 1, evaluator))
    assert [card.worth("Months", months) for months in (6, 8, 10, 12, 16)] == points


def test_a_comment_may_come_before_the_declaration():
    text = f'\n<!-- mine -->\n<?xml version="1.0" encoding="utf-8" ?>\n{DOMAIN}'
    assert read_genius("", FLAT | {"flat_domain.xml": text}) == read_genius("", FLAT)


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (NONLINEAR, "flat_b.xml: this profile is nonlinear"),
        (
            FLAT | {"flat_b.xml": profile("0,5", 1, "")},
            "“none” of “Pets” has “0,5” as its evaluation",
        ),
        (
            FLAT | {"flat_b.xml": FLAT["flat_b.xml"].replace("one cat", "dog")},
            "the value “one cat”",
        ),
        ({"flat_domain.xml": DOMAIN}, "a profile for each side"),
    ],
)
def test_an_unplayable_domain_is_still_described(texts, cause):
    found = read_genius("", texts)
    assert (found.domain, len(found.issues), found.profiles) == (None, 2, len(texts) - 1)
    assert cause in found.refusal


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY b "text">]><utility_space>&b;</utility_space>', "never expanded"),
        ("<utility_space>\n<issue>", "flat_b.xml, line 2: not valid XML"),
        (DOMAIN, "several domains"),
    ],
)
def test_a_broken_file_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_genius("", FLAT | {"flat_b.xml": text})


def test_the_built_in_job_game_has_the_numbers_of_the_original(corpora):
    folder = corpora / "genius" / "JobCandidate"
    original = read_genius("", {file.name: file.read_text() for file in folder.iterdir()}).domain

    def numbers(domain):
        cards = (card.model_dump(exclude={"name"}) for card in domain.scorecards)
        return sorted(cards, key=lambda card: (card["role"], card["walk_away"]))

    assert numbers(original) == numbers(job_candidate())
