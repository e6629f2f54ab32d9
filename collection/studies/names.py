"""The games and models that a project's designs can name."""

from collections.abc import Iterable

from agents.forecast import FORECASTER
from agents.understanding.division.extras import SPACY
from agents.understanding.manifest import NEGOTIATION
from agents.wording.llm import GROUP
from collection.models import Scheme
from collection.studies.design import built_in_games, kind_of_game
from negolab.models import Project


def game_names(project: Project, embedded: Iterable[str] = ()) -> list[str]:
    saved = project.domains.order_by("name").values_list("name", flat=True)
    return list(dict.fromkeys([*built_in_games(), *embedded, *saved]))


def understander_names(project: Project) -> list[str]:
    """The rules, and the models that read a game's acts."""
    models = project.trained_models.filter(manifest__scheme=Scheme.ACTS).order_by("name")
    return ["rules", SPACY, *(model.name for model in models if model.manifest.get("game"))]


def negotiator_names(project: Project, game: str) -> list[str]:
    models = project.trained_models.filter(manifest__scheme=NEGOTIATION, manifest__game=game)
    prompted = [GROUP] if game == "travel" else []
    return [*models.order_by("name").values_list("name", flat=True), *prompted]


def forecaster_names(project: Project, game: str) -> list[str]:
    """Those that learnt from this kind of game. In another, a risk would not be calibrated."""
    kind = kind_of_game(game)
    models = project.trained_models.filter(kind=FORECASTER).order_by("name")
    return [model.name for model in models if kind in model.manifest["settings"]["games"]]
