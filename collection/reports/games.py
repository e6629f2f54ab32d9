"""The objective measures: wins, deals, their quality, and the length of the talk."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Any

from agents.dialogue import Terms
from agents.games import game_of
from agents.games.division import DivisionGame
from agents.games.issues import IssueGame
from agents.games.pareto import Front, pareto_front, scores_of
from agents.games.travel.game import TravelGame
from collection.dashboard.cohorts import Cohort
from collection.models import Dialogue, Turn
from collection.reports.section import Section, means_chart
from collection.reports.tables import Cell, Table, means_table, tests_table

AGENT_WON, WORKER_WON, TIE = "Agent won", "Worker won", "Tie"
ONE_WON, NO_DEAL, ABANDONED = "One of two people won", "No deal", "Abandoned"
_RESULTS = (AGENT_WON, WORKER_WON, ONE_WON, TIE, NO_DEAL, ABANDONED)

_METHOD = (
    "Each participant counts once, with the mean of their games; a game between two people counts "
    "once by itself. A win is the higher score in a deal. The Pareto rate is over deals. Abandoned "
    "games and excluded participants count in no measure."
)


@dataclass(frozen=True, slots=True)
class Played:
    """One finished game. `unit` is what counts as one observation: its worker, or itself."""

    condition: str
    unit: str
    against_agent: bool
    result: str
    score: float | None
    pareto: bool | None
    messages: int
    words: float | None
    by_model: float | None


def _won(result: str) -> Callable[[Played], float | None]:
    return lambda game: game.result == result if game.against_agent else None


_RATES: dict[str, Callable[[Played], float | None]] = {
    "Deal rate": lambda game: game.result != NO_DEAL,
    "Pareto rate": lambda game: game.pareto,
    "Agent's wins": _won(AGENT_WON),
    "Worker's wins": _won(WORKER_WON),
    "Ties": lambda game: game.result == TIE,
    "Model's own replies": lambda game: game.by_model,
}
_LENGTHS: dict[str, Callable[[Played], float | None]] = {
    "Messages in a dialogue": lambda game: game.messages,
    "Words in a worker's message": lambda game: game.words,
}
_MEASURES = _RATES | _LENGTHS | {"Worker's score": lambda game: game.score}


def games_section(cohort: Cohort) -> Section | None:
    games = list(_played(cohort))
    if not games:
        return None
    conditions = list(cohort.conditions)
    measures = {name: _samples(games, conditions, of) for name, of in _MEASURES.items()}
    measures = {name: samples for name, samples in measures.items() if any(samples.values())}
    charts = [
        means_chart(title, shown, percent=group is _RATES)
        for title, group in (("Outcomes", _RATES), ("Lengths", _LENGTHS))
        if (shown := {name: measures[name] for name in group if name in measures})
    ]
    counts = Counter((game.condition, game.result) for game in games)
    results = [name for name in _RESULTS if name != ONE_WON or any(r == name for _, r in counts)]
    rows: list[list[Cell]] = [
        [name, *(counts[name, result] for result in results)] for name in conditions
    ]
    tables = [
        Table("How the games ended", ["Condition", *results], rows),
        means_table("Games: means", measures),
        tests_table("Games: tests", measures),
    ]
    return Section("The games", _METHOD, charts, [table for table in tables if table.rows])


def _samples(
    games: Sequence[Played], conditions: Sequence[str], of: Callable[[Played], float | None]
) -> dict[str, list[float]]:
    by_unit: dict[tuple[str, str], list[float]] = defaultdict(list)
    for game in games:
        if game.result != ABANDONED and (value := of(game)) is not None:
            by_unit[game.condition, game.unit].append(value)
    return {c: [fmean(own) for (at, _), own in by_unit.items() if at == c] for c in conditions}


def _played(cohort: Cohort) -> Iterator[Played]:
    ended = cohort.chats.filter(dialogue__excluded="").exclude(ended_at=None).values("pk")
    words: dict[int, list[tuple[str, int]]] = defaultdict(list)
    texts = Turn.objects.filter(dialogue__in=ended).exclude(text="")
    for dialogue_id, speaker, text in texts.values_list("dialogue", "speaker", "text").iterator():
        words[dialogue_id].append((speaker, len(text.split())))
    asked: dict[int, list[bool]] = defaultdict(list)
    moves = texts.filter(meta__has_key="move", meta__has_any_keys=["model", "fallback_from"])
    for dialogue_id, meta in moves.values_list("dialogue", "meta").iterator():
        asked[dialogue_id].append("model" in meta)
    for dialogue in Dialogue.objects.filter(pk__in=ended).order_by("pk").iterator():
        workers, scores = dialogue.workers, dialogue.outcome.get("scores") or {}
        own_words = [count for speaker, count in words[dialogue.pk] if speaker in workers]
        own_scores = [score for side, score in scores.items() if side in workers]
        deal, alone = dialogue.status == Dialogue.Status.DEAL, len(workers) == 1
        yield Played(
            condition=dialogue.condition,
            unit=next(iter(workers.values())) if alone else dialogue.key,
            against_agent=alone,
            result=_result(dialogue.status, scores, workers),
            score=fmean(own_scores) if own_scores else None,
            pareto=_pareto_optimal(dialogue, dialogue.outcome["terms"]) if deal else None,
            messages=len(words[dialogue.pk]),
            words=fmean(own_words) if own_words else None,
            by_model=fmean(asked[dialogue.pk]) if dialogue.pk in asked else None,
        )


def _result(status: str, scores: Mapping[str, float], workers: Mapping[str, Any]) -> str:
    if status != Dialogue.Status.DEAL:
        return NO_DEAL if status == Dialogue.Status.NO_DEAL else ABANDONED
    if len(set(scores.values())) == 1:
        return TIE
    if len(workers) > 1:
        return ONE_WON
    return WORKER_WON if max(scores, key=scores.__getitem__) in workers else AGENT_WON


def _pareto_optimal(dialogue: Dialogue, terms: Terms) -> bool | None:
    game = game_of(dialogue.game, dialogue.scenario)
    if isinstance(game, IssueGame):
        return _front(game).holds(scores_of(game.domain, terms))
    return game.is_pareto_optimal(terms) if isinstance(game, DivisionGame | TravelGame) else None


@lru_cache(maxsize=16)
def _front(game: IssueGame) -> Front:
    return pareto_front(game.domain)
