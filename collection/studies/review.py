"""The checks of a design that span several fields, or that need its project."""

from collections.abc import Iterator, Sequence

from agents import llm
from agents.errors import InputError
from agents.games.division import DivisionGame
from agents.games.domain import unknown_name
from agents.games.travel.acts import AGENT
from agents.games.travel.catalogue import BUILT_IN
from agents.llm import missing as missing_llm
from agents.neural import missing_extra
from agents.neural.pretrained import missing_transformers
from agents.policies import AGENTS, NO_BIAS, agent_of
from agents.understanding.division.extras import READERS, SPACY, missing_for
from agents.understanding.manifest import ENCODER
from agents.wording import REALISERS
from agents.wording.llm import GROUP, LLM
from agents.wording.social.realiser import SOCIAL
from collection.catalogues.library import catalogue_names
from collection.studies.design import Condition, Design, built_in_games
from collection.studies.learning_review import learning_mistakes
from collection.studies.mistakes import DesignError, Mistake, Path
from collection.studies.names import (
    forecaster_names,
    game_names,
    negotiator_names,
    understander_names,
)
from collection.studies.questions import Item
from collection.studies.recruiter import CURRENCIES
from negolab.models import Project

MAX_SCALE_POINTS = 11


def self_contained(design: Design, project: Project) -> Design:
    """The design with a copy of each domain and catalogue that it plays and does not hold."""
    wanted = {condition.game for condition in design.conditions}
    wanted -= {*built_in_games(), *(domain.name for domain in design.domains)}
    copies = (saved.domain for saved in project.domains.filter(name__in=wanted).order_by("name"))
    sold = {condition.catalogue for condition in design.conditions if condition.game == "travel"}
    sold -= {catalogue.name for catalogue in design.catalogues}
    stock = (saved.catalogue for saved in project.catalogues.filter(name__in=sold).order_by("name"))
    return design.model_copy(
        update={"domains": (*design.domains, *copies), "catalogues": (*design.catalogues, *stock)}
    )


def review(design: Design, project: Project, source: str = "") -> Design:
    """The design ready to freeze. Raises DesignError with everything that stands in the way."""
    whole = self_contained(design, project)
    if mistakes := list(_mistakes(whole, project)):
        raise DesignError(mistakes, source)
    return whole


def _mistakes(design: Design, project: Project) -> Iterator[Mistake]:
    yield from _repeats(("conditions",), [c.name for c in design.conditions])
    yield from _repeats(("questionnaires",), [q.name for q in design.questionnaires])
    yield from _repeats(("domains",), [d.name for d in design.domains])
    yield from _repeats(("catalogues",), [c.name for c in design.catalogues])
    for index, catalogue in enumerate(design.catalogues):
        if catalogue.name == BUILT_IN:
            yield Mistake(("catalogues", index, "name"), "The built-in catalogue has this name.")
    for index, domain in enumerate(design.domains):
        if domain.name in built_in_games():
            yield Mistake(("domains", index, "name"), "A built-in game has this name.")
    for index, condition in enumerate(design.conditions):
        yield from _of_game(("conditions", index), condition, design, project)
        yield from _of_chat(("conditions", index), condition, project)
    for index, question in enumerate(design.check):
        yield from _unknown(("check", index, "answer"), "option", question.answer, question.options)
    for index, questionnaire in enumerate(design.questionnaires):
        items: Path = ("questionnaires", index, "items")
        yield from _repeats(items, [item.name for item in questionnaire.items])
        for number, item in enumerate(questionnaire.items):
            yield from _of_item((*items, number), item)
    if not design.debrief and any(c.chat.wizard.needed for c in design.conditions):
        yield Mistake(("debrief",), "A hidden wizard is deception, so a debrief is required.")
    for slug in design.entry.barred:
        studies = list(project.studies.values_list("slug", flat=True))
        yield from _unknown(("entry", "barred"), "study", slug, studies)
    if design.entry.repeat and (
        design.pay.base or design.pay.bonus.per_point or design.pay.waiting_per_minute
    ):
        yield Mistake(("entry", "repeat"), "A study that pays cannot let people start again.")
    yield from _of_recruiter(design)
    yield from _repeats(("stop", "labels"), [quota.name for quota in design.stop.labels])
    yield from learning_mistakes(design)
    codes = list(design.codes.values())
    for index, (way_out, code) in enumerate(design.codes.items()):
        if code in codes[:index]:
            yield Mistake(("codes", way_out.value), "Each way out needs a code of its own.")


def _of_game(at: Path, condition: Condition, design: Design, project: Project) -> Iterator[Mistake]:
    games = game_names(project, (domain.name for domain in design.domains))
    if condition.game not in games:
        yield Mistake((*at, "game"), unknown_name("game", condition.game, games))
        return
    catalogues = [*catalogue_names(project), *(catalogue.name for catalogue in design.catalogues)]
    if condition.game == "travel" and condition.catalogue not in catalogues:
        yield from _unknown((*at, "catalogue"), "catalogue", condition.catalogue, catalogues)
        return
    try:
        game = design.game(condition)
    except InputError as error:
        yield Mistake((*at, "scorecards"), str(error))
        return
    if domain := design.domain(condition):
        roles = [card.role for card in domain.scorecards if card.name in condition.scorecards]
        if len(roles) > len(set(roles)):
            yield Mistake((*at, "scorecards"), "Name at most one scorecard for each role.")
    if condition.chat.agent.wording == SOCIAL and not isinstance(game, DivisionGame):
        message = "Social wording is for the game “division” only."
        yield Mistake((*at, "chat", "agent", "wording"), message)
    if condition.chat.agent.wording == LLM and (missing := llm.missing()):
        yield Mistake((*at, "chat", "agent", "wording"), missing)
    if condition.role:
        yield from _unknown((*at, "role"), "role", condition.role, game.speakers)
    if condition.partner == "agent" and (name := condition.chat.agent.name) in AGENTS:
        try:
            agent_of(game, game.speakers[1], name=name)
        except InputError as error:
            yield Mistake((*at, "chat", "agent", "name"), str(error))
        for bias in ("solicit", "rephrase"):
            if game.name in ("division", "travel") and getattr(condition.chat.agent, bias):
                yield Mistake((*at, "chat", "agent", bias), NO_BIAS)


def _of_chat(at: Path, condition: Condition, project: Project) -> Iterator[Mistake]:
    chat = condition.chat
    yield from _unknown((*at, "chat", "agent", "name"), "agent", chat.agent.name, list(AGENTS))
    yield from _unknown(
        (*at, "chat", "agent", "wording"), "wording", chat.agent.wording, list(REALISERS)
    )
    yield from _unknown(
        (*at, "chat", "understander"), "model", chat.understander, understander_names(project)
    )
    yield from _of_reader((*at, "chat", "understander"), condition, project)
    if chat.agent.model:
        yield from _of_model((*at, "chat", "agent", "model"), condition, project)
    if chat.forecaster:
        yield from _of_forecaster((*at, "chat", "forecaster"), condition, project)
    if condition.partner == "human":
        if (condition.quota or 0) % 2:
            yield Mistake((*at, "quota"), "People play in pairs here, so use an even number.")
        if chat.wizard.choose != "auto":
            message = "With two people there is no agent to choose replies for. Use “auto”."
            yield Mistake((*at, "chat", "wizard", "choose"), message)


def _of_reader(at: Path, condition: Condition, project: Project) -> Iterator[Mistake]:
    name = condition.chat.understander
    if project.trained_models.filter(name=name, kind=ENCODER) and (lack := missing_transformers()):
        yield Mistake(at, lack)
    model = project.trained_models.filter(name=name, kind__in=READERS).first()
    if model is None and name != SPACY:
        return
    kind, settings = (model.kind, model.manifest["settings"]) if model else (SPACY, {})
    if condition.game != "division":
        yield Mistake(at, f"“{name}” reads only the division game.")
    elif missing := missing_for(kind, settings.get("clauses")):
        yield Mistake(at, missing)


def _of_model(at: Path, condition: Condition, project: Project) -> Iterator[Mistake]:
    names = negotiator_names(project, condition.game)
    if condition.game == "travel" and condition.role == AGENT:
        yield Mistake(at, "A model plays the travel agent, so the worker must be the traveler.")
    elif condition.game == "travel" and condition.chat.agent.model == GROUP:
        if missing := missing_llm():
            yield Mistake(at, missing)
    elif not set(names) - {GROUP}:
        yield Mistake(at, f"The project has no trained negotiator for the game “{condition.game}”.")
    elif missing := missing_extra():
        yield Mistake(at, missing)
    else:
        yield from _unknown(at, "trained negotiator", condition.chat.agent.model, names)


def _of_forecaster(at: Path, condition: Condition, project: Project) -> Iterator[Mistake]:
    if names := forecaster_names(project, condition.game):
        yield from _unknown(at, "forecaster for this game", condition.chat.forecaster, names)
    else:
        yield Mistake(at, f"The project has no forecaster that learnt from “{condition.game}”.")


def _of_recruiter(design: Design) -> Iterator[Mistake]:
    setup = design.recruiter
    currencies = CURRENCIES.get(setup.platform)
    if currencies and design.pay.currency not in currencies:
        yield Mistake(("pay", "currency"), f"This platform pays in {' or '.join(currencies)} only.")
    if setup.platform == "prolific" and setup.prolific.signed and not setup.prolific.workspace:
        yield Mistake(("recruiter", "prolific", "workspace"), "Signed links need this.")
    needs_id = setup.link.id_question or "{id}" in setup.link.return_url
    if setup.platform == "link" and needs_id and not setup.link.id_parameter:
        message = "Name one, because the question or the return URL uses the ID."
        yield Mistake(("recruiter", "link", "id_parameter"), message)


def _of_item(at: Path, item: Item) -> Iterator[Mistake]:
    if item.type == "scale" and not 0 < item.high - item.low < MAX_SCALE_POINTS:
        message = f"A scale runs upwards and has from 2 to {MAX_SCALE_POINTS} points."
        yield Mistake((*at, "high"), message)
    if item.type == "choice" and len(set(item.options)) < max(2, len(item.options)):
        yield Mistake((*at, "options"), "Give at least two options, all different.")


def _unknown(at: Path, kind: str, name: str, known: Sequence[str]) -> Iterator[Mistake]:
    if name not in known:
        yield Mistake(at, unknown_name(kind, name, known))


def _repeats(at: Path, names: Sequence[str]) -> Iterator[Mistake]:
    for index, name in enumerate(names):
        if name in names[:index]:
            yield Mistake((*at, index, "name"), f"The name “{name}” is used twice.")
