"""How the games ended, and where the deals lie among all outcomes."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from agents.dialogue import Terms
from agents.games.issues import IssueGame
from collection.dashboard.cohorts import Cohort
from collection.dashboard.surplus import Surplus, surplus
from collection.domains.space import OutcomeSpace, outcome_space
from collection.models import Dialogue

Status = Dialogue.Status


@dataclass(frozen=True, slots=True)
class Arm:
    """Abandoned games count towards neither `rate`, in percent, nor the workers' mean `score`."""

    condition: str
    deals: int
    no_deals: int
    abandoned: int
    rate: float | None
    score: float | None


@dataclass(frozen=True, slots=True)
class Deals:
    """There is one of `spaces` for each pair of scorecards that was played."""

    arms: list[Arm]
    spaces: list[OutcomeSpace]
    surplus: Surplus | None


def deals(cohort: Cohort) -> Deals | None:
    ended = cohort.chats.filter(dialogue__excluded="").exclude(ended_at=None)
    columns = ("condition", "status", "outcome", "workers")
    rows = ended.values_list("study_version", *(f"dialogue__{column}" for column in columns))
    statuses: dict[str, Counter[str]] = defaultdict(Counter)
    scores: dict[str, list[float]] = defaultdict(list)
    terms: dict[tuple[int, str], list[Terms]] = defaultdict(list)
    for version, name, status, outcome, workers in rows:
        statuses[name][status] += 1
        scores[name] += [n for side, n in outcome.get("scores", {}).items() if side in workers]
        if status == Status.DEAL and version in cohort.designs:
            terms[version, name].append(outcome["terms"])
    if not statuses:
        return None
    arms = [_arm(name, statuses[name], scores[name]) for name in cohort.conditions]
    played = [arm for arm in arms if arm.condition in statuses]
    return Deals(played, _spaces(cohort, terms), surplus(cohort))


def _arm(name: str, statuses: Counter[str], scores: list[float]) -> Arm:
    signed, failed = statuses[Status.DEAL], statuses[Status.NO_DEAL]
    rate = 100 * signed / (signed + failed) if signed + failed else None
    score = fmean(scores) if scores else None
    return Arm(name, signed, failed, statuses[Status.ABANDONED], rate, score)


def _spaces(cohort: Cohort, terms: dict[tuple[int, str], list[Terms]]) -> list[OutcomeSpace]:
    by_game: dict[Any, dict[str, list[Terms]]] = defaultdict(lambda: defaultdict(list))
    for (version, name), signed in sorted(terms.items()):
        design = cohort.designs[version]
        by_game[design.game(design.condition(name))][f"Deals: {name}"] += signed
    return [
        outcome_space(game.domain, series)
        for game, series in by_game.items()
        if isinstance(game, IssueGame)
    ]
