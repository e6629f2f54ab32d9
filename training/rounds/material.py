"""The labels and picks that a round learns from."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from agents.automation.ranker import cues_of
from agents.automation.rounds import FEWEST_BY_PEOPLE
from agents.dialogue import Dialogue, Turn
from agents.policies.agent import Move
from agents.understanding.manifest import ACTS
from agents.wording.realiser import Wording
from collection.dashboard.cohorts import Cohort
from collection.models import Chat, Learner, Source, Step
from collection.models import Dialogue as Stored
from collection.store.dialogues import load_dialogues
from training.ml.automation.ranking import Pick
from training.ml.automation.reading import Case, cases_of

# Beyond this the SVM is far slower to fit. The latest are kept.
MOST_TURNS = 5000
_MOST_DIALOGUES = 5000


@dataclass(frozen=True, slots=True)
class Material:
    """Without `by_people`, the labels are automatic, and serve only to draw the curve."""

    dialogues: list[Dialogue]
    cases: list[Case]
    by_people: bool
    picks: list[Pick]


def material_of(learner: Learner) -> Material:
    chats = _chats(learner)
    newest = list(chats.order_by("-pk").values_list("pk", flat=True)[:_MOST_DIALOGUES])
    dialogues = list(load_dialogues(Stored.objects.filter(pk__in=newest)))
    steps = Step.objects.filter(chat__in=newest, status=Step.Status.DECIDED).order_by("pk")
    read = steps.filter(kind=Step.Kind.UNDERSTAND, shown__has_key="audit")
    audits = read.values_list("chat__dialogue__key", "turn_number", "shown")
    weights = {(key, number): 1 / shown["audit"] for key, number, shown in audits}
    theirs = cases_of(dialogues, _confirmed, weights)
    by_people = len(theirs) >= FEWEST_BY_PEOPLE
    cases = theirs if by_people else cases_of(dialogues, _read)
    picks = list(_picks(steps.filter(kind=Step.Kind.CHOOSE), {d.id: d for d in dialogues}))
    return Material(dialogues, cases[-MOST_TURNS:], by_people, picks[-MOST_TURNS:])


def _chats(learner: Learner) -> QuerySet[Chat]:
    cohort = Cohort(learner.study, learner.cohort)
    versions = [
        pk
        for pk, design in cohort.designs.items()
        if any((c.name, c.game) == (learner.condition, learner.game) for c in design.conditions)
    ]
    kept = {"dialogue__condition": learner.condition, "dialogue__excluded": ""}
    return cohort.chats.filter(study_version__in=versions, **kept).exclude(ended_at=None)


def _read(turn: Turn) -> bool:
    return bool(turn.text) and "move" not in turn.meta and turn.acts is not None


def _confirmed(turn: Turn) -> bool:
    return _read(turn) and turn.meta["label_sources"][ACTS] == Source.HUMAN


def _picks(steps: QuerySet[Step], dialogues: dict[str, Dialogue]) -> Iterator[Pick]:
    """Words that a wizard typed from nothing are no pick among the wordings."""
    rows = steps.values_list("chat__dialogue__key", "turn_number", "shown", "chosen")
    for key, number, shown, chosen in rows.iterator():
        if chosen is None or chosen.get("wording") is None:
            continue
        turns, wordings = dialogues[key].turns, [Wording(**own) for own in shown["wordings"]]
        move = Move.from_json(shown["move"])
        cues = cues_of(turns[:number], turns[number].speaker, move, wordings)
        groups = [wording.group for wording in wordings]
        yield Pick(key, cues, groups, chosen["wording"], 1 / shown.get("audit", 1))
