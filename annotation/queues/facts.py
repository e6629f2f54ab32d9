"""What a dialogue was meant to be about, for those who edit or rate it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from agents.games.travel.catalogue import money
from agents.games.travel.game import TravelGame
from agents.games.travel.scenario import UNKNOWN, TravelScenario
from annotation.schemes.values import game_in
from collection.models import Dialogue

_MOST = 80


def facts_of(dialogue: Dialogue) -> list[tuple[str, str]]:
    """Headings with their texts: the scenario or its issues, and then the outcome."""
    game = game_in(dialogue)
    issues = game.vocabulary()["issues"] if game else []
    # The scenario of a game of issues is a whole domain, of which only the values are spoken of.
    if issues and dialogue.game in ("job", "issues"):
        facts = [(issue["name"], _words(issue["values"])) for issue in issues]
    elif isinstance(game, TravelGame) and game.package.name != UNKNOWN:
        facts = _sale(game.setting)
    else:
        facts = list(islice(_flat("", dialogue.scenario or {}), _MOST))
    if dialogue.status != Dialogue.Status.UNKNOWN:
        facts.append(("Outcome", dialogue.get_status_display()))
    return facts + list(islice(_flat("agreed", dialogue.outcome.get("terms") or {}), _MOST))


def _sale(scenario: TravelScenario) -> list[tuple[str, str]]:
    package, currency = scenario.package, scenario.currency
    limits = {"Traveler's budget": scenario.budget, "Agent's floor": scenario.floor}
    facts = [
        (package.name, package.description),
        ("Traveler likes", ", ".join(scenario.likes)),
        ("Traveler dislikes", ", ".join(scenario.dislikes)),
        ("List price", money(scenario.list_price, currency)),
        *((name, money(limit, currency)) for name, limit in limits.items() if limit is not None),
        *((part.name, part.description) for part in (*package.aspects, *package.services)),
    ]
    for amenity in package.amenities:
        terms = f"{money(amenity.price, currency)}, {'included' if amenity.included else 'extra'}"
        facts.append((amenity.name, f"{terms}: {amenity.description}".removesuffix(": ")))
    return [fact for fact in facts if fact[1] or fact[0] == package.name]


def _flat(path: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _flat(f"{path} · {name}" if path else name, part)
    elif value not in (None, "", []):
        heading = path.replace("_", " ")
        yield heading[:1].upper() + heading[1:], _words(value)


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_words(part)}" for name, part in value.items())
    return "; ".join(map(_words, value)) if isinstance(value, list) else str(value)
