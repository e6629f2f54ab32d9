"""The drop rules of the TRIP Negotiator paper, as a filter that can be lifted again.

While the rules are applied, a dropped dialogue's `excluded` holds the reason, so whatever asks for
usable dialogues (exports, snapshots, training) leaves it out. Nothing is deleted.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from statistics import median

from django.db import transaction
from django.db.models import Q, QuerySet

from annotation.gold import ANNOTATED, Verdict, units, verdict_of
from annotation.models import DropSetting
from collection.models import Corpus, Dialogue, Revision, Turn
from collection.store.batches import batches

PREFIX = "Drop rules: "
CLAIMS_HUMAN = "claims to be human"


@dataclass(frozen=True)
class DropRules:
    """The first three are keys of the corpus's schemes; an empty one turns its rule off.

    A turn fails when its median rating is at or below a floor, or with `both`, below both.
    """

    fluency: str = "fluency"
    naturalness: str = "naturalness"
    flags: str = "flags"
    fluency_floor: float = 1
    naturalness_floor: float = 0
    both: bool = False


@dataclass(frozen=True, slots=True)
class Drop:
    """One turn for whose sake its dialogue is dropped. `turn` counts from 0."""

    dialogue_id: int
    turn: int
    text: str
    reasons: tuple[str, ...]


def kept_or_dropped(path: str = "") -> Q:
    """Dialogues that nothing but these rules has excluded. Annotation of those goes on."""
    return Q(**{f"{path}excluded": ""}) | Q(**{f"{path}excluded__startswith": PREFIX})


def in_play(path: str = "") -> Q:
    """Items whose dialogue, and rival if there is one, are kept or dropped."""
    rival = Q(**{f"{path}rival": None}) | kept_or_dropped(f"{path}rival__")
    return kept_or_dropped(f"{path}dialogue__") & rival


def rules_of(corpus: Corpus) -> tuple[DropRules, bool]:
    """The corpus's rules, and whether they are applied."""
    setting = DropSetting.objects.filter(corpus=corpus).first()
    return (DropRules(**setting.rules), setting.applied) if setting else (DropRules(), False)


def find_drops(
    corpus: Corpus, rules: DropRules, dialogues: QuerySet[Dialogue] | None = None
) -> list[Drop]:
    """What the rules would drop. A rating or flag on a text since edited does not count."""
    among = (corpus.dialogues.all() if dialogues is None else dialogues).filter(kept_or_dropped())
    schemes = corpus.schemes.filter(key__in=[rules.fluency, rules.naturalness, rules.flags])
    keys = {scheme.pk: scheme.key for scheme in schemes}
    faults: dict[int, list[tuple[str, str, int | None]]] = defaultdict(list)
    for labels in units(among, ANNOTATED & Q(turn__isnull=False), schemes):
        verdict, key = verdict_of(labels), keys[labels[0].scheme_id]
        if (fault := _fault(key, verdict, rules)) and labels[0].turn_id:
            judged = (verdict.ruling or verdict.votes[0]).revision_id
            faults[labels[0].turn_id].append((key, fault, judged))
    return sorted(_on_current_text(faults, rules), key=lambda drop: (drop.dialogue_id, drop.turn))


def set_rules(corpus: Corpus, rules: DropRules, *, applied: bool) -> None:
    DropSetting.objects.update_or_create(
        corpus=corpus, defaults={"rules": asdict(rules), "applied": applied}
    )
    _exclude(corpus.dialogues.all(), find_drops(corpus, rules) if applied else [])


def reconsider(corpus: Corpus, dialogue_ids: set[int]) -> None:
    """Keep applied rules true of these dialogues, after new ratings, flags or edits."""
    rules, applied = rules_of(corpus)
    if applied:
        dialogues = corpus.dialogues.filter(pk__in=dialogue_ids)
        _exclude(dialogues, find_drops(corpus, rules, dialogues))


def _fault(key: str, verdict: Verdict, rules: DropRules) -> str:
    values = [label.value for label in ([verdict.ruling] if verdict.ruling else verdict.votes)]
    if key == rules.flags:
        flagged = any(isinstance(value, list) and CLAIMS_HUMAN in value for value in values)
        return CLAIMS_HUMAN if flagged else ""
    ratings = [value for value in values if isinstance(value, int | float)]
    fluency = key == rules.fluency
    if ratings and median(ratings) <= (rules.fluency_floor if fluency else rules.naturalness_floor):
        return f"median {'fluency' if fluency else 'naturalness'} {median(ratings):g}"
    return ""


def _on_current_text(
    faults: dict[int, list[tuple[str, str, int | None]]], rules: DropRules
) -> Iterator[Drop]:
    for batch in batches(faults, 500):
        edits = Revision.objects.filter(turn__in=batch).order_by("pk")
        texts = {edit.pk: edit.text for edit in edits}
        latest = {edit.turn_id: edit.text for edit in edits}
        for turn in Turn.objects.filter(pk__in=batch).defer("meta"):
            text = latest.get(turn.pk, turn.text)
            # Texts are compared, not revisions, so that undoing an edit brings its ratings back.
            found = {
                key: fault
                for key, fault, judged in faults[turn.pk]
                if (texts[judged] if judged else turn.text) == text
            }
            if rules.both and not {rules.fluency, rules.naturalness} <= found.keys():
                found = {key: fault for key, fault in found.items() if key == rules.flags}
            if found:
                yield Drop(turn.dialogue_id, turn.number, text, tuple(sorted(found.values())))


@transaction.atomic
def _exclude(dialogues: QuerySet[Dialogue], drops: list[Drop]) -> None:
    reasons = defaultdict(list)
    for drop in drops:
        reasons[drop.dialogue_id].append(f"turn {drop.turn + 1}, {' and '.join(drop.reasons)}")
    dialogues.filter(excluded__startswith=PREFIX).update(excluded="")
    for pk, parts in reasons.items():
        dialogues.filter(pk=pk, excluded="").update(excluded=PREFIX + "; ".join(parts))
