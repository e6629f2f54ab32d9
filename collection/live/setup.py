"""How one chat is run. A study's condition holds one, and each chat keeps a frozen copy."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from agents.dialogue import ACCEPT, OFFER, QUERY, REJECT
from agents.errors import InputError
from agents.games.domain import Record
from agents.wording.llm import GROUP, LLM
from agents.wording.social.repertoire import MAX_CHARACTERS, repertoire_of

Mode = Literal["auto", "suggest", "manual"]
Share = Annotated[float, Field(ge=0, le=1000)]


class AdaptiveSetup(Record):
    """The target is these shares, in any unit, or what the study's latest model gets wrong."""

    enabled: bool = False
    target: Literal["shares", "errors"] = "shares"
    offer: Share = 25
    accept: Share = 25
    reject: Share = 25
    query: Share = 25
    max_detours: Annotated[int, Field(ge=0, le=50)] = 3

    @property
    def shares(self) -> dict[str, float]:
        return {OFFER: self.offer, ACCEPT: self.accept, REJECT: self.reject, QUERY: self.query}


class AgentSetup(Record):
    """The agent and the bias strategies on top of it. `concession` above 1 gives way sooner.

    `model` is a trained negotiator's name. It then makes the moves, and the agent `name` stands in
    when it fails or takes more than `model_seconds`. The `wording` "llm" has as long again.
    `stage` is for a travel negotiator, and `rollouts` for a GRU.
    """

    name: str = "negotiator"
    solicit: bool = False
    rephrase: bool = False
    max_rephrases: Annotated[int, Field(ge=0, le=50)] = 4
    concession: Annotated[float, Field(gt=0, le=10)] = 1.0
    wording: str = "templates"
    model: str = ""
    stage: Literal["plain", "persona", "ppo"] = "ppo"
    rollouts: bool = True
    model_seconds: Annotated[float, Field(ge=1, le=120)] = 10
    adaptive: AdaptiveSetup = AdaptiveSetup()


def _readable(strategies: str) -> str:
    try:
        if strategies.strip():
            repertoire_of(strategies)
    except InputError as error:
        raise ValueError(str(error)) from None
    return strategies


class SocialSetup(Record):
    """For social wording. `strategies` is the text of a file that replaces the built-in one."""

    human_claims: bool = False
    strategies: Annotated[str, Field(max_length=MAX_CHARACTERS), AfterValidator(_readable)] = ""


class WizardSetup(Record):
    """Which steps wait for a wizard, and for how long.

    In `suggest` the wizard confirms or corrects the automatic answer; in `manual` they start
    without it. A wizard who chooses may change the words with `edit`, and the move too with
    `override`.

    With `automate`, readings skip the wizard where they are right to this `precision`. A ranker
    that takes over does so where it matches the wizard's strategy to this `agreement`. The share
    `audit` of both still go to the wizard.
    """

    understand: Mode = "auto"
    choose: Mode = "auto"
    edit: bool = False
    override: bool = False
    deadline_seconds: Annotated[float, Field(ge=1, le=600)] = 30
    automate: bool = False
    precision: Annotated[float, Field(ge=0.5, le=0.999)] = 0.95
    rank: Literal["off", "order", "take_over"] = "off"
    agreement: Annotated[float, Field(ge=0.1, le=0.999)] = 0.6
    audit: Annotated[float, Field(ge=0.01, le=1)] = 0.1

    @property
    def learns(self) -> bool:
        return self.automate or self.rank != "off"

    @property
    def needed(self) -> bool:
        return self.understand != "auto" or self.choose != "auto"


class ChatLimits(Record):
    """`idle_seconds` is how long someone may owe a reply; `away_seconds`, be disconnected."""

    game_seconds: Annotated[float, Field(ge=1, le=86_400)] = 1800
    idle_seconds: Annotated[float, Field(ge=1, le=86_400)] = 300
    away_seconds: Annotated[float, Field(ge=1, le=86_400)] = 120
    turns: Annotated[int, Field(ge=2, le=1000)] = 300


class ChatSetup(Record):
    """`understander` is a trained model's name, "rules" or "spacy". Two people need no `agent`.

    `forecaster` names a model whose risk of no deal is shown to wizards and researchers.
    """

    agent: AgentSetup = AgentSetup()
    social: SocialSetup = SocialSetup()
    wizard: WizardSetup = WizardSetup()
    understander: str = "rules"
    forecaster: str = ""
    limits: ChatLimits = ChatLimits()

    @property
    def neural_models(self) -> set[str]:
        """The models that may run in the model process."""
        writer = GROUP if self.agent.wording == LLM else ""
        return {self.agent.model, self.understander, writer} - {"", "rules"}
