"""One round: retrain, test against what is in use, promote what is better, and calibrate."""

import shutil
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from filelock import FileLock

from agents.automation.ranker import Ranker
from agents.errors import InputError
from agents.understanding import understander_of
from agents.understanding.division.extras import SPACY
from agents.understanding.manifest import ACTS, Manifest
from collection.dashboard.cohorts import Cohort
from collection.dashboard.costs import cost_of
from collection.learning.learners import latest_round
from collection.models import Chat, Corpus, Learner, Round
from collection.studies.design import Condition
from collection.studies.lifecycle import lock_study
from negolab.jobs import Run
from negolab.models import TrainedModel
from training.ml.automation.ranking import ranking_of
from training.ml.automation.reading import Contest, contest, gate_of, is_held_out
from training.ml.examples import Selection, fingerprint
from training.ml.svm import Settings, keep_svm
from training.rounds.material import Material, material_of


def retrain(run: Run) -> dict[str, Any]:
    """A round shares its job's key, so an attempt that follows a finished one adds nothing."""
    learners = Learner.objects.filter(study__project=run.project).select_related("study")
    learner = learners.filter(pk=run.params["learner_id"]).first()
    if learner is None:
        raise InputError("That study or pilot has been deleted.")
    cohort = Cohort(learner.study, learner.cohort)
    # A round builds on the one before it, and the study's conditions share its models' names.
    with FileLock(Path(settings.MEDIA_ROOT, "locks", f"rounds-{learner.study_id}")):
        made = learner.rounds.filter(key=run.job.key).first() or _round(run, learner, cohort)
    return {"round": made.number, **made.figures, "url": cohort.url("dashboard:home")}


def _round(run: Run, learner: Learner, cohort: Cohort) -> Round:
    condition = cohort.conditions.get(learner.condition)
    if condition is None or condition.game != learner.game:
        raise InputError(f"The condition “{learner.condition}” no longer plays this game.")
    run.progress(0, "Loading the labels")
    material, before, setup = material_of(learner), latest_round(learner), condition.chat
    made = Round(learner=learner, key=run.job.key, replaces=setup.understander)
    made.figures = {
        "labels": len(material.cases),
        "by_people": material.by_people,
        "cost": str(cost_of(cohort, learner.condition)),
    }
    if before and setup.wizard.automate and before.replaces == made.replaces:
        made.reader = before.reader
    run.progress(0.1, "Testing a new understander")
    won = _read(run, made, material, condition)
    if setup.wizard.automate and material.by_people:
        found = gate_of(
            material.cases,
            setup.wizard.precision,
            lambda done: run.progress(0.3 + 0.6 * done, "Calibrating"),
        )
        if found:
            made.gate = found[0].model_dump(mode="json")
            made.figures["gate"] = asdict(found[1]) | {"asked": setup.wizard.precision}
    if setup.wizard.rank != "off":
        run.progress(0.9, "Testing a new ranker")
        _rank(made, material, before, setup.wizard.agreement)
    _keep(made, _packed(run, won, material, cohort) if won else None)
    return made


def _read(run: Run, made: Round, material: Material, condition: Condition) -> Contest | None:
    """The contest, if its winner is to be promoted."""
    model = made.reader or run.project.trained_models.filter(name=made.replaces).first()
    in_use = understander_of(model.folder if model else None)
    test = contest(material.cases, in_use, _learnt_by(model, made.learner.study.corpus))
    if test is None:
        run.log("There are too few labelled dialogues to learn from some and test on others.")
        return None
    # spaCy's reader was not in the contest, since it runs only in the model process.
    allowed = condition.chat.wizard.automate and material.by_people and made.replaces != SPACY
    promoted = allowed and test.won
    made.figures |= {
        "learnt": len(test.examples),
        "tested": test.tested,
        "macro_f1": test.new.macro_f1,
        "f1": test.new.f1,
        "macro_f1_in_use": test.old.macro_f1,
        "contested": allowed,
        "promoted": promoted,
    }
    run.log(
        f"Macro F1 on {test.tested:,} held-out turns: {test.new.macro_f1:.3f}, against "
        f"{test.old.macro_f1:.3f} in use. It is {'' if promoted else 'not '}promoted."
    )
    return test if promoted else None


def _learnt_by(model: TrainedModel | None, corpus: Corpus) -> set[str]:
    """The dialogues that it may have been trained on, which would flatter it in a test."""
    origin = model.manifest.get("trained_on", {}) if model else {}
    frozen = corpus.snapshots.filter(name=origin.get("snapshot")).exists()
    if model is None or not (frozen or origin.get("corpus") == corpus.name):
        return set()
    earlier = corpus.dialogues.filter(chat__ended_at__lte=model.created_at)
    return set(earlier.values_list("key", flat=True)) - set(model.manifest["test_dialogues"])


def _rank(made: Round, material: Material, before: Round | None, agreement: float) -> None:
    in_use = Ranker.model_validate(before.ranker) if before and before.ranker else None
    if found := ranking_of(material.picks, in_use, agreement):
        made.ranker = found.ranker and found.ranker.model_dump(mode="json")
        tested = {name: getattr(found, name) for name in ("tested", "new", "old", "promoted")}
        made.figures["ranker"] = tested | asdict(found.cut) | {"asked": agreement}


def _packed(run: Run, won: Contest, material: Material, cohort: Cohort) -> TrainedModel:
    """The winner as an ordinary model, which other studies can use too. It is not saved yet."""
    stem = f"{cohort.study.slug}-{'pilot' if cohort.name else 'reader'}"
    taken = set(run.project.trained_models.values_list("name", flat=True))
    name = next(name for n in count(1) if (name := f"{stem}-{n}") not in taken)
    model = TrainedModel(project=run.project, name=name, kind="svm", key=run.job.key)
    used = {case.dialogue for case in material.cases}
    dialogues = [dialogue for dialogue in material.dialogues if dialogue.id in used]
    test = [dialogue for dialogue in dialogues if is_held_out(dialogue.id)]
    manifest = Manifest(
        kind=model.kind,
        name=name,
        snapshot=fingerprint(dialogues, ACTS),
        game=dialogues[0].game,
        trained_on={"corpus": cohort.study.corpus.name},
        test_dialogues=tuple(sorted(dialogue.id for dialogue in test)),
        caveat="It learnt from the words of simulated workers." if cohort.name else "",
    )
    speakers = {case.turn.speaker for case in material.cases}
    selection = Selection(
        ACTS, bool(cohort.name), False, min(speakers) if len(speakers) == 1 else None
    )
    shutil.rmtree(model.folder, ignore_errors=True)
    manifest = keep_svm(
        won.weights, won.examples, test, selection, model.folder, manifest, Settings()
    )
    model.manifest = manifest.model_dump(mode="json")
    return model


@transaction.atomic
def _keep(made: Round, promoted: TrainedModel | None) -> None:
    learner = made.learner
    lock_study(learner.study_id)
    if promoted:
        promoted.save(force_insert=True)
        made.reader = promoted
    made.number = learner.rounds.count() + 1
    made.save()
    in_use = Chat.objects.filter(learner=learner, ended_at=None).exclude(round=None).values("round")
    learner.rounds.exclude(pk=made.pk).exclude(key__in=in_use).update(gate=None)
