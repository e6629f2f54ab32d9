import pytest
from hypothesis import given

from agents.errors import InputError
from agents.games.domainfile import domain_yaml, read_domain
from tests.agents.tables import games

TEXT = """name: Flat
roles: [tenant, landlord]
issues:
  - name: Pets
    values: [yes, no, 1.10, 010]
    default:
scorecards:
  - {name: t, role: tenant, points: {Pets: &pets {yes: 4, no: 0, 1.10: 1, 010: 2}}}
  - {name: l, role: landlord, points: {Pets: *pets}}
"""


@given(games)
def test_a_domain_survives_the_round_trip(game):
    assert read_domain(domain_yaml(game.domain), "d.yaml") == game.domain


def test_values_stay_as_they_were_typed():
    assert read_domain(TEXT, "d.yaml").issues[0].choices == ("yes", "no", "1.10", "010")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("default:", "defualt: no", r"line 6, issues\[1\].defualt: .*Did you mean “default”"),
        ("yes: 4", "yes: four", r"line 8, scorecards\[1\].points.Pets.yes: This must be a number"),
        ("yes: 4", "yes: 1e308", "line 8.*less than or equal to 1000000000"),
        ("yes: 4, ", "", "has no points for Pets: yes"),
        ("no: 0", "yes: 0", "line 8: “yes” is given twice"),
        ("010]", "010", "line 6: not valid YAML"),
        ("[tenant, landlord]", "&loop [*loop]", "too deeply nested"),
        (TEXT, "", "is empty"),
    ],
)
def test_mistakes_are_named_by_line_and_field(old, new, message):
    with pytest.raises(InputError, match=message):
        read_domain(TEXT.replace(old, new), "d.yaml")
