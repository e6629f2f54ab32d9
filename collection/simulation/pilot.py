"""A pilot: a crowd of simulated workers sent through a study, and what came of it."""

import asyncio
import itertools
import secrets
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlsplit

from agents.balance import total_variation
from agents.dialogue import INTENTS
from agents.errors import InputError
from agents.estimates import percentile
from agents.games.domain import unknown_name
from agents.wording.sloppy import SloppyRealiser
from collection.dashboard.cohorts import Cohort
from collection.dashboard.intents import main_intents, tally_intents
from collection.models import Scheme, Study, WayOut
from collection.simulation.in_process import run_in_process
from collection.simulation.player import Crowd
from collection.store.corpora import corpus_named
from collection.store.dialogues import load_dialogues
from collection.studies.departures import depart
from collection.studies.design import Design, design_of
from collection.studies.entry import pilot_link
from collection.studies.lifecycle import trial_version

MAX_WORKERS = 5000
MAX_PACE = 600
_LENDING_DIALOGUES = 2000
_SPARE_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Pilot:
    """`pace` is the wait before each message. `borrow` names a corpus to take wording from."""

    workers: int
    seed: int = 0
    pace: float = 0
    borrow: str = ""
    url: str = ""
    timeout: float | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.workers <= MAX_WORKERS:
            raise InputError(f"--workers: give a number from 1 to {MAX_WORKERS:,}.")
        if not 0 <= self.pace <= MAX_PACE:
            raise InputError(f"--pace: give a number of seconds from 0 to {MAX_PACE}.")
        if self.timeout is not None and not self.timeout > 0:
            raise InputError("--timeout: give a number of seconds above 0.")


def study_named(slug: str) -> Study:
    if study := Study.objects.filter(slug=slug).first():
        return study
    if known := list(Study.objects.values_list("slug", flat=True)):
        raise InputError(unknown_name("study", slug, known))
    raise InputError(
        f"There is no study “{slug}”, nor any other. Run `negolab demo` for ready-made ones, "
        "or `negolab serve` and create one under Studies."
    )


def run_pilot(
    study: Study, pilot: Pilot, progress: Callable[[int], None] = lambda done: None
) -> tuple[Cohort, dict[str, Any]]:
    """Pilot the draft as it stands, in places of its own. `progress` hears how many are through."""
    design = design_of(trial_version(study))
    crowd = Crowd(pilot.workers, pilot.seed, pilot.pace, _realiser(study, design, pilot.borrow))
    cohort = Cohort(study, f"pilot-{secrets.token_hex(4)}")
    link, done = pilot_link(study, cohort.name), itertools.count(1)
    longest = max(condition.chat.limits.game_seconds for condition in design.conditions)
    allowed = design.games * (design.limits.waiting_seconds + longest + pilot.workers)
    seconds = pilot.timeout or allowed + _SPARE_SECONDS

    def on_done() -> None:
        progress(next(done))

    try:
        if pilot.url:
            extra = _over_http(pilot.url, link, design, crowd, seconds, on_done)
        else:
            ticket = parse_qs(urlsplit(link).query)["pilot"][0]
            run_in_process(study, ticket, crowd, seconds, on_done)
            late = pilot.workers + 1 - next(done)
            reason = f"The pilot's time limit of {seconds:g} seconds ran out."
            extra = {"failures": {reason: late} if late else {}}
    finally:
        # Else the chats of an interrupted pilot would keep a wizard waiting.
        for participant in cohort.participants.filter(way_out="").exclude(consented_at=None):
            depart(participant, WayOut.STOPPED)
    if extra["failures"] and not cohort.participants.exists():
        raise InputError(next(iter(extra["failures"])))
    return cohort, _report(cohort, crowd) | extra


def _over_http(
    url: str, link: str, design: Design, crowd: Crowd, seconds: float, on_done: Callable[[], None]
) -> dict[str, Any]:
    from collection.simulation.over_http import Visit, run_over_http, site_at

    visit, began = Visit(site_at(url).join(link), design, crowd), time.monotonic()
    asyncio.run(run_over_http(visit, seconds, on_done))
    replies = sorted(round(1000 * reply) for reply in visit.traffic.replies)
    return {
        "failures": dict(visit.failures),
        "seconds": round(time.monotonic() - began, 1),
        "retries": visit.traffic.retries,
        "reply_ms": {
            "count": len(replies),
            "median": percentile(replies, 50),
            "p95": percentile(replies, 95),
        },
    }


def _realiser(study: Study, design: Design, name: str) -> SloppyRealiser:
    if not name:
        return SloppyRealiser()
    corpus = corpus_named(study.project, name)
    roles = {role for condition in design.conditions for role in design.game(condition).speakers}
    # Our own workers may withdraw, and that would not reach the copies in a pilot.
    labelled = corpus.dialogues.usable().filter(
        chat=None, turns__speaker__in=roles, turns__labels__scheme__key=Scheme.ACTS
    )
    lending = list(labelled.order_by("pk").values_list("pk", flat=True).distinct())
    if not lending:
        raise InputError(
            f"The corpus “{name}” has no wording to lend: it needs imported turns that are "
            f"labelled with acts and spoken by {' or '.join(sorted(roles))}."
        )
    return SloppyRealiser(
        load_dialogues(corpus.dialogues.filter(pk__in=lending[:_LENDING_DIALOGUES]))
    )


def _report(cohort: Cohort, crowd: Crowd) -> dict[str, Any]:
    def listed(counts: Counter[str]) -> dict[str, int]:
        return {intent: counts[intent] for intent in (*INTENTS, *sorted(counts))}

    def balance(counts: Counter[str]) -> dict[str, Any]:
        variation = total_variation(counts, main_intents(counts))
        return {"intents": listed(counts), "total_variation": round(variation, 4)}

    tally = tally_intents(cohort)
    people = list(cohort.participants.exclude(way_out="").values_list("condition", "way_out"))
    finished = Counter(condition for condition, way_out in people if way_out == WayOut.COMPLETED)
    outcomes = Counter(cohort.chats.values_list("dialogue__status", flat=True))
    return {
        "workers": crowd.size,
        "finished": finished.total(),
        **balance(sum(tally.by_condition.values(), Counter[str]())),
        "meant": listed(crowd.meant),
        "conditions": {
            name: {"finished": finished[name], **balance(tally.by_condition[name])}
            for name in cohort.conditions
        },
        "ways_out": dict(sorted(Counter(way_out for _, way_out in people).items())),
        "outcomes": dict(sorted(outcomes.items())),
        "seed": crowd.seed,
    }
