"""The checks of a design's adaptive agent, its automation and its stopping rules."""

from collections.abc import Iterator

from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.policies import NO_BIAS
from agents.wording.social.realiser import SOCIAL
from collection.studies.budget import largest_table, most_pay
from collection.studies.design import Condition, Design
from collection.studies.mistakes import Mistake, Path


def learning_mistakes(design: Design) -> Iterator[Mistake]:
    for index, condition in enumerate(design.conditions):
        yield from _of_adaptive(("conditions", index, "chat", "agent", "adaptive"), condition)
        yield from _of_wizard(("conditions", index, "chat", "wizard"), condition)
    yield from _of_budget(design)
    yield from _of_quotas(design)


def _of_adaptive(at: Path, condition: Condition) -> Iterator[Mistake]:
    agent = condition.chat.agent
    if not agent.adaptive.enabled:
        return
    if condition.game in ("division", "travel"):
        yield Mistake((*at, "enabled"), NO_BIAS)
    elif condition.partner == "human":
        yield Mistake((*at, "enabled"), "With two people there is no agent to adapt.")
    elif agent.solicit or agent.rephrase:
        message = "The adaptive agent solicits and asks for rephrases itself. Turn those two off."
        yield Mistake((*at, "enabled"), message)
    if agent.adaptive.target == "shares" and not any(agent.adaptive.shares.values()):
        yield Mistake((*at, "offer"), "Give at least one intent a share above 0.")


def _of_wizard(at: Path, condition: Condition) -> Iterator[Mistake]:
    wizard = condition.chat.wizard
    if wizard.automate and wizard.understand == "auto":
        yield Mistake(
            (*at, "automate"), "This learns from a wizard who reads. Give them that step."
        )
    if wizard.rank != "off" and (wizard.choose == "auto" or condition.chat.agent.wording != SOCIAL):
        message = "A ranker learns from a wizard who chooses among social strategies."
        yield Mistake((*at, "rank"), message)


def _of_budget(design: Design) -> Iterator[Mistake]:
    budget, bonus, most = design.stop.budget, design.pay.bonus, most_pay(design)
    if budget is None:
        return
    if bonus.per_point and bonus.most is None:
        yield Mistake(("pay", "bonus", "most"), "A budget can be kept only if the bonus has a cap.")
    elif not most:
        yield Mistake(("stop", "budget"), "This study pays nothing, so no budget would close it.")
    elif most > budget:
        yield Mistake(("stop", "budget"), f"One worker can earn {most}, which is more than this.")
    elif most * largest_table(design) > budget:
        yield Mistake(("stop", "budget"), f"A pair can earn {2 * most}, which is more than this.")


def _of_quotas(design: Design) -> Iterator[Mistake]:
    try:
        games = [design.game(condition) for condition in design.conditions if design.stop.labels]
    except InputError:
        return  # The condition has a mistake of its own.
    intents = list(dict.fromkeys(i for game in games for i in game.vocabulary()["intents"]))
    for index, quota in enumerate(design.stop.labels):
        if quota.name not in intents:
            message = unknown_name("intent", quota.name, intents)
            yield Mistake(("stop", "labels", index, "name"), message)
