"""The names that the designer offers, which depend on the project and on each condition's game."""

from collections.abc import Mapping
from typing import Any

from agents.games import job_candidate, new_game
from agents.policies import AGENTS
from agents.wording import REALISERS
from collection.catalogues.library import catalogue_names
from collection.models import Study
from collection.studies.design import built_in_games
from collection.studies.names import (
    forecaster_names,
    game_names,
    negotiator_names,
    understander_names,
)


def menus(study: Study, data: Mapping[str, Any]) -> dict[str, list[str]]:
    """For each control that picks from a list, the valid names."""
    project = study.project
    others = project.studies.exclude(pk=study.pk).order_by("slug")
    found = {"entry.barred": list(others.values_list("slug", flat=True))}
    held = (catalogue["name"] for catalogue in study.draft.get("catalogues", ()))
    shared = {
        "game": game_names(project, (domain["name"] for domain in study.draft["domains"])),
        "catalogue": list(dict.fromkeys([*catalogue_names(project), *held])),
        "chat.understander": understander_names(project),
        "chat.agent.name": list(AGENTS),
        "chat.agent.wording": list(REALISERS),
    }
    for index, condition in enumerate(data["conditions"]):
        roles, scorecards = _sides(study, condition["game"])
        own = shared | {"role": ["", *roles], "scorecards": scorecards}
        own["chat.agent.model"] = ["", *negotiator_names(project, condition["game"])]
        own["chat.forecaster"] = ["", *forecaster_names(project, condition["game"])]
        found |= {f"conditions.{index}.{key}": names for key, names in own.items()}
    return found


def fit_to_games(study: Study, data: Mapping[str, Any]) -> None:
    """After a change of game, drop the role and scorecards of the game before."""
    for condition in data["conditions"]:
        roles, scorecards = _sides(study, condition["game"])
        condition["role"] = condition["role"] if condition["role"] in roles else ""
        condition["scorecards"] = [name for name in condition["scorecards"] if name in scorecards]


def _sides(study: Study, game: str) -> tuple[list[str], list[str]]:
    """A game's roles and the names of its scorecards."""
    saved = study.project.domains.filter(name=game).values_list("definition", flat=True)
    domains = [domain for domain in study.draft["domains"] if domain["name"] == game] or [*saved]
    if game == "job":
        domains = [job_candidate().to_json()]
    elif game in built_in_games():
        return list(new_game(game).speakers), []
    if not domains:
        return [], []
    return list(domains[0]["roles"]), [card["name"] for card in domains[0]["scorecards"]]
