"""What a researcher should know before a launch. None of it prevents one."""

import re
from collections.abc import Iterator
from decimal import Decimal

from agents.errors import InputError
from agents.games import job_candidate
from agents.wording.phrases import listed
from collection.studies.design import Condition, Design
from collection.studies.pay import game_bonus
from negolab.models import Project

# Prolific's minimum, and a fair floor anywhere.
HOURLY_FLOOR = {"USD": Decimal(8), "GBP": Decimal(6)}
_FEW_TEST_DIALOGUES = 20


def advice(design: Design) -> list[str]:
    """`design` holds a copy of each domain that it plays."""
    pay, notes = design.pay, _misfits(design)
    hourly = pay.base * 60 / pay.minutes
    if not pay.base:
        notes.append("There is no base pay.")
    elif hourly < (floor := HOURLY_FLOOR.get(pay.currency, 0)):
        notes.append(
            f"Base pay comes to {hourly:.2f} {pay.currency} an hour. "
            f"Prolific's minimum is {floor} {pay.currency}."
        )
    unlimited = design.stop.budget is None and any(c.quota is None for c in design.conditions)
    if pay.base and unlimited:
        notes.append("A condition has no quota, so nothing limits the cost.")
    wizard = any(condition.chat.wizard.needed for condition in design.conditions)
    pairs = any(condition.people > 1 for condition in design.conditions)
    if pay.base and not pay.waiting_per_minute and (wizard or pairs):
        notes.append("Workers may have to wait, and waiting is not paid.")
    if wizard and design.entry.without_wizard == "wait":
        notes.append("Games that need a wizard start only while a wizard's console is open.")
    elif wizard:
        notes.append("With no wizard on duty, games run on automatic steps.")
    return notes


def on_understanders(design: Design, project: Project) -> Iterator[str]:
    """A weak model misreads workers more often than the rules would."""
    names = {condition.chat.understander for condition in design.conditions}
    for model in project.trained_models.filter(name__in=names).order_by("name"):
        metrics = model.manifest["metrics"]
        if "macro_f1" in metrics:
            few = metrics["dialogues"] < _FEW_TEST_DIALOGUES
            yield (
                f"“{model.name}” reads the messages. Its macro F1 was {metrics['macro_f1']:.2f} on "
                f"{metrics['turns']:,} test turns"
                + (", which are too few to trust. Try it in a preview first." if few else ".")
            )


def base_cost(design: Design) -> Decimal | None:
    """The base pay of full quotas. None if a condition has no quota."""
    quotas = [condition.quota for condition in design.conditions]
    return None if None in quotas else design.pay.base * sum(quota or 0 for quota in quotas)


def _misfits(design: Design) -> list[str]:
    """What a preset leaves behind when its game is changed, and would mislead workers."""
    try:
        notes = [*_leftover_roles(design), *_leftover_job(design), *_bonuses_out_of_reach(design)]
    except InputError:
        # A domain was deleted or edited since. The launch refuses that, and says why.
        return []
    if design.debrief and len({condition.partner for condition in design.conditions}) > 1:
        notes.append(
            "Everyone reads the same debrief. Check that it is true both for those who met the "
            "agent and for those who met a person."
        )
    return notes


def _leftover_roles(design: Design) -> Iterator[str]:
    played = " ".join(role for c in design.conditions for role in design.game(c).speakers)
    absent = [role for role in job_candidate().roles if role not in played.lower()]
    texts = {
        "the instructions": [design.instructions, *(c.instructions for c in design.conditions)],
        "the check": [text for q in design.check for text in (q.text, *q.options)],
        "the questionnaires": [item.text for q in design.questionnaires for item in q.items],
        "the debrief": [design.debrief],
    }
    for role in absent:
        word = re.compile(rf"\bthe\W+(job )?{role}\b", re.IGNORECASE)
        if places := [place for place, parts in texts.items() if any(map(word.search, parts))]:
            yield f"No game here has the role “{role}”, but it is named in {', '.join(places)}."


def _leftover_job(design: Design) -> Iterator[str]:
    texts = {"title": design.title, "consent form": design.consent}
    places = [place for place, text in texts.items() if "job contract" in text.lower()]
    roles = {role.lower() for c in design.conditions for role in design.game(c).speakers}
    if places and roles.isdisjoint(job_candidate().roles):
        yield f"No game here is about a job, but “job contract” is in the {listed(places)}."


def _bonuses_out_of_reach(design: Design) -> Iterator[str]:
    bonus = design.pay.bonus
    for condition in design.conditions if bonus.per_point else ():
        for role, best in _best_scores(design, condition).items():
            if not game_bonus(bonus, best):
                yield (
                    f"In “{condition.name}”, the {role} cannot earn the bonus: it counts points "
                    f"above {bonus.above:g}, and the best deal gives {best:g}."
                )


def _best_scores(design: Design, condition: Condition) -> dict[str, float]:
    """For each role that a worker can get, in a game with scorecards."""
    whole = design.domain(condition)
    if whole is None:
        return {}
    domain = whole.using(condition.scorecards)
    roles = domain.roles if condition.people > 1 else (condition.role or domain.roles[0],)
    return {
        role: sum(max(domain.scorecard(role).worths(issue).values()) for issue in domain.issues)
        for role in roles
    }
