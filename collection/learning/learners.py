"""Takes ended chats into their condition's counts, and gives new chats what has been learnt."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from agents.automation.rounds import FEWEST_BY_PEOPLE, is_due
from agents.policies.adaptive.bandit import Beliefs, target_of_errors
from collection.live.log import ChatLog
from collection.live.setup import AdaptiveSetup, ChatSetup
from collection.models import Chat, Learner, Participant, Round, Step, Study
from collection.studies.design import Condition, Design, design_of
from collection.studies.lifecycle import lock_study
from negolab.jobs.queue import draft
from negolab.models import Job

ROUND = "round"
_AT_ONCE = 20


@dataclass(frozen=True, slots=True)
class Start:
    """What a new chat freezes."""

    setup: ChatSetup
    learner: Learner | None = None
    round: Round | None = None
    meta: dict[str, Any] = field(default_factory=dict)


def learner_of(study: Study, cohort: str, condition: Condition) -> Learner:
    key: dict[str, Any] = {"cohort": cohort, "condition": condition.name, "game": condition.game}
    return study.learners.get_or_create(**key)[0]


def latest_round(learner: Learner) -> Round | None:
    return learner.rounds.defer("gate", "ranker").select_related("reader").order_by("number").last()


def start_for(study: Study, cohort: str, design: Design, condition: Condition) -> Start:
    """Under the study's lock."""
    setup = condition.chat
    if not (setup.agent.adaptive.enabled or design.retrains(condition)):
        return Start(setup)
    learner = learner_of(study, cohort, condition)
    latest, meta = latest_round(learner), {}
    if setup.agent.adaptive.enabled:
        meta["beliefs"] = beliefs_of(learner, setup.agent.adaptive, latest).to_json()
    if latest and latest.reader and setup.wizard.automate and latest.replaces == setup.understander:
        setup = setup.model_copy(update={"understander": latest.reader.name})
    return Start(setup, learner, latest, meta)


def beliefs_of(learner: Learner, setup: AdaptiveSetup, latest: Round | None) -> Beliefs:
    f1 = latest.figures.get("f1", {}) if latest else {}
    target = target_of_errors(f1) if setup.target == "errors" else setup.shares
    return Beliefs(target, **learner.counts)


def untaken() -> QuerySet[Chat]:
    return Chat.objects.filter(learner__isnull=False, taken_in=False).exclude(ended_at=None)


def take_in(study_id: int) -> None:
    """Count the study's ended chats, once each, and order a round where one is due."""
    waiting = untaken().filter(study=study_id).order_by("ended_at").values_list("pk", flat=True)
    while logs := list(map(ChatLog.load, waiting.all()[:_AT_ONCE])):
        with transaction.atomic():
            lock_study(study_id)
            for log in logs:
                if untaken().filter(pk=log.chat.pk).update(taken_in=True):
                    _count(log)


def _count(log: ChatLog) -> None:
    learner = Learner.objects.select_related("study").get(pk=log.chat.learner_id or 0)
    if learner.cohort == Participant.PREVIEW or log.chat.dialogue.excluded:
        return
    beliefs = Beliefs(**learner.counts)
    for worker in log.seats:
        beliefs = beliefs.after(log.turns, worker)
    learner.counts = {key: beliefs.to_json()[key] for key in ("intents", "answers")}
    learner.messages += sum(bool(turn.text) and turn.speaker in log.seats for turn in log.turns)
    learner.decisions += log.chat.steps.filter(status=Step.Status.DECIDED).count()
    learner.save()
    design = design_of(log.chat.study_version)
    due = is_due(learner.decisions, learner.decisions_at_order, design.learning.every)
    if learner.decisions < FEWEST_BY_PEOPLE:
        due |= is_due(learner.messages, learner.messages_at_order, design.learning.every)
    if due and design.retrains(design.condition(learner.condition)):
        order_rounds([learner])


def order_rounds(learners: Iterable[Learner]) -> None:
    """A worker's sweep finds each job, so that no broker is called with the study locked."""
    for learner in learners:
        study, params = learner.study, {"learner_id": learner.pk}
        waiting = study.project.jobs.filter(kind=ROUND, state=Job.State.QUEUED)
        if not waiting.filter(params__learner_id=learner.pk).exists():
            title = f"Learn from {study.slug}, condition {learner.condition}"
            draft(study.project, ROUND, params, None, title).save()
        learner.messages_at_order, learner.decisions_at_order = learner.messages, learner.decisions
        learner.save(update_fields=["messages_at_order", "decisions_at_order"])
