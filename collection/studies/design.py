"""A study's design: the study file as records. docs/study-file.md describes each field."""

import json
import random
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints

from agents.errors import InputError
from agents.games import GAMES, game_of, job_candidate, new_game
from agents.games.domain import Domain, Name, Record, unknown_name
from agents.games.game import Game
from agents.games.travel.catalogue import BUILT_IN, Catalogue
from agents.games.travel.game import TravelGame
from agents.games.travel.scenario import draw_scenario
from collection.live.setup import ChatSetup
from collection.models import StudyVersion, WayOut
from collection.studies.questions import CheckQuestion, Key, Label, Prose, Questionnaire
from collection.studies.recruiter import RecruiterSetup

CENT = Decimal("0.01")
# The game that plays any domain. A study file names the domain instead.
ISSUES = "issues"

Money = Annotated[
    Decimal,
    Field(ge=0, le=100_000, decimal_places=2),
    AfterValidator(lambda amount: amount.quantize(CENT)),
]
Rate = Annotated[Decimal, Field(ge=0, le=1000, decimal_places=6)]
Currency = Annotated[
    str, StringConstraints(strip_whitespace=True, to_upper=True, pattern=r"^[A-Za-z]{3}$")
]
Code = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[A-Za-z0-9_-]{1,40}$")]
Seconds = Annotated[float, Field(ge=1, le=86_400)]


class Condition(Record):
    """One arm. `game` is a built-in game or a domain's name, and `quota` counts people.

    Against the agent the worker plays `role`, by default the game's first. Two people draw lots.
    `catalogue` counts only in the travel game.
    """

    name: Key
    quota: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    game: Name = "job"
    partner: Literal["agent", "human"] = "agent"
    role: Label = ""
    scorecards: tuple[Name, ...] = ()
    catalogue: Name = BUILT_IN
    instructions: Prose = ""
    chat: ChatSetup = ChatSetup()

    @property
    def people(self) -> int:
        """How many workers one of its games takes."""
        return 2 if self.partner == "human" else 1


class Bonus(Record):
    """For each game: `per_point` for every point above `above`, up to `most`."""

    per_point: Rate = Decimal(0)
    above: Annotated[float, Field(ge=-1e9, le=1e9)] = 0
    most: Money | None = None


class Pay(Record):
    """`minutes` is the expected length. Pay for waiting is added to the bonus."""

    currency: Currency = "USD"
    base: Money = Decimal("0.00")
    minutes: Annotated[int, Field(ge=1, le=1440)] = 15
    waiting_per_minute: Money = Decimal("0.00")
    bonus: Bonus = Bonus()


class Limits(Record):
    """Time limits outside the chat. `away_seconds` is how long the waiting room may be shut."""

    page_seconds: Seconds = 1800
    waiting_seconds: Seconds = 600
    away_seconds: Seconds = 120


class Entry(Record):
    """Who may start. `barred` names earlier studies of the project."""

    without_wizard: Literal["wait", "admit"] = "wait"
    repeat: bool = False
    barred: tuple[Name, ...] = ()


class Learning(Record):
    """A round of training follows `every` new labels. `curve` asks for rounds that only measure."""

    curve: bool = False
    every: Annotated[int, Field(ge=5, le=100_000)] = 50


class LabelQuota(Record):
    name: Name
    count: Annotated[int, Field(ge=1, le=10_000_000)] = 100


class Stop(Record):
    """The study closes when it has all the `labels`, or the `budget` cannot pay another worker."""

    budget: Annotated[Decimal, Field(ge=0, le=10_000_000, decimal_places=2)] | None = None
    labels: Annotated[tuple[LabelQuota, ...], Field(max_length=30)] = ()


class Design(Record):
    """Workers see `title`. Only researchers see `notes` and the conditions' names."""

    format: Annotated[int, Field(ge=1, le=1)] = 1
    title: Name
    notes: Prose = ""
    games: Annotated[int, Field(ge=1, le=50)] = 1
    conditions: Annotated[tuple[Condition, ...], Field(min_length=1, max_length=30)]
    consent: Annotated[Prose, Field(min_length=1)]
    instructions: Annotated[Prose, Field(min_length=1)]
    check: Annotated[tuple[CheckQuestion, ...], Field(max_length=20)] = ()
    questionnaires: Annotated[tuple[Questionnaire, ...], Field(max_length=10)] = ()
    debrief: Prose = ""
    pay: Pay = Pay()
    limits: Limits = Limits()
    entry: Entry = Entry()
    learning: Learning = Learning()
    stop: Stop = Stop()
    recruiter: RecruiterSetup = RecruiterSetup()
    codes: dict[WayOut, Code] = {}
    domains: Annotated[tuple[Domain, ...], Field(max_length=30)] = ()
    catalogues: Annotated[tuple[Catalogue, ...], Field(max_length=30)] = ()

    def condition(self, name: str) -> Condition:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        raise InputError(unknown_name("condition", name, (c.name for c in self.conditions)))

    def retrains(self, condition: Condition) -> bool:
        adaptive = condition.chat.agent.adaptive
        by_errors = adaptive.enabled and adaptive.target == "errors"
        return self.learning.curve or condition.chat.wizard.learns or by_errors

    def domain(self, condition: Condition) -> Domain | None:
        """The issues and all the scorecards of its game, if it is that kind of game."""
        if condition.game == "job":
            return job_candidate()
        return next((domain for domain in self.domains if domain.name == condition.game), None)

    def game(self, condition: Condition, seed: int = 0) -> Game:
        """`seed` draws the scenario, in a game that has a new one for each play."""
        name = kind_of_game(condition.game)
        if domain := self.domain(condition):
            return game_of(name, domain.using(condition.scorecards).to_json())
        if name == ISSUES:
            known = [*built_in_games(), *(domain.name for domain in self.domains)]
            raise InputError(unknown_name("game", condition.game, known))
        if name == "travel" and condition.catalogue != BUILT_IN:
            held = {catalogue.name: catalogue for catalogue in self.catalogues}
            if condition.catalogue not in held:
                raise InputError(unknown_name("catalogue", condition.catalogue, [BUILT_IN, *held]))
            return TravelGame(draw_scenario(random.Random(seed), held[condition.catalogue]))
        return new_game(name, seed)

    def to_json(self) -> dict[str, Any]:
        """With every default written out, so that a later release cannot change a version."""
        data = self.model_dump(mode="json", exclude={"domains", "catalogues"})
        data["catalogues"] = [catalogue.to_json() for catalogue in self.catalogues]
        return data | {"domains": [domain.to_json() for domain in self.domains]}


def built_in_games() -> list[str]:
    return [name for name in GAMES if name != ISSUES]


def kind_of_game(name: str) -> str:
    """What a dialogue or a model records as its game, for a condition's `game`."""
    return name if name in built_in_games() else ISSUES


def design_of(version: StudyVersion) -> Design:
    return _parsed(json.dumps(version.design))


@lru_cache(maxsize=64)
def _parsed(text: str) -> Design:
    return Design.model_validate(json.loads(text))
