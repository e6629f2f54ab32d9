"""Places in a study's conditions, and balanced random assignment to them."""

import random
from collections import Counter

from django.db.models import Count

from collection.models import Participant, Stage, Study
from collection.studies.design import Condition, design_of


def places_taken(study: Study, cohort: str = "") -> Counter[str]:
    """For each condition, how many are on their way through it or have completed it."""
    holders = study.participants.filter(cohort=cohort, holds_place=True)
    return Counter(dict(holders.values_list("condition").annotate(Count("pk"))))


def draw_condition(participant: Participant) -> Condition | None:
    """One of the emptiest conditions at random, or None if all are full.

    Emptiness is the share of the quota, so unequal quotas fill at the same pace. A condition in
    which someone lacks a partner comes first: else two people could wait in two rooms.
    """
    study, conditions = participant.study, design_of(participant.version).conditions
    taken = places_taken(study, participant.cohort)
    if participant.cohort != Participant.PREVIEW:
        conditions = tuple(c for c in conditions if c.quota is None or taken[c.name] < c.quota)
    if not conditions:
        return None
    by_share = all(condition.quota for condition in conditions)

    def rank(condition: Condition) -> tuple[bool, float]:
        size = (condition.quota or 1) if by_share else 1
        return not lacks_partner(participant, condition), taken[condition.name] / size

    ranks = {condition.name: rank(condition) for condition in conditions}
    emptiest = [c for c in conditions if ranks[c.name] == min(ranks.values())]
    return lots_of(participant, "condition").choice(emptiest)


def lots_of(participant: Participant, purpose: str) -> random.Random:
    """A generator that the worker cannot foresee, and that a seeded pilot repeats."""
    own = f"{participant.study.secret}:{participant.pk}"
    return random.Random(f"{own if participant.seed is None else participant.seed}:{purpose}")


def lacks_partner(participant: Participant, condition: Condition) -> bool:
    if condition.people == 1:
        return False
    unpaired = participant.study.participants.filter(
        cohort=participant.cohort,
        condition=condition.name,
        stage__in=(Stage.INSTRUCTIONS, Stage.WAITING, Stage.BREAK),
    )
    return unpaired.count() % 2 == 1
