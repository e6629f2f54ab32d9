"""Reads and changes a project's shot bank."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db import transaction

from agents.errors import InputError
from agents.games import game_of
from agents.llm.shots import (
    MAX_SHOTS,
    PAPER_MARK,
    ShotBank,
    StepPrompt,
    built_in_bank,
    changed_steps,
    read_bank,
    read_paper_prompt,
)
from agents.synthesis.grounding import travel_game
from agents.synthesis.prompts import shot_from
from agents.synthesis.record import plan_in
from collection.formats.text import decode
from collection.models import Corpus, Revision
from negolab.models import Project

MAX_BYTES = 1_000_000


def bank_of(project: Project) -> ShotBank:
    saved = project.prompts.filter(step__in=built_in_bank()).values_list("step", "definition")
    return {**built_in_bank(), **changed_steps(dict(saved))}


@transaction.atomic
def save_steps(project: Project, steps: ShotBank) -> None:
    """A step that is as built in is not kept, and so follows later releases."""
    for step, prompt in steps.items():
        if prompt == built_in_bank()[step]:
            project.prompts.filter(step=step).delete()
        else:
            definition = prompt.model_dump(mode="json")
            project.prompts.update_or_create(step=step, defaults={"definition": definition})


def load_file(project: Project, data: bytes, name: str, step: str = "") -> ShotBank:
    """Save the steps of a YAML bank, or a prompt in the paper's layout as that of `step`."""
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is larger than {MAX_BYTES // 1_000_000} MB.")
    text = decode(data, name)
    steps: Mapping[str, StepPrompt]
    if name.lower().endswith((".yaml", ".yml")) or not re.search(PAPER_MARK, text, re.IGNORECASE):
        steps = read_bank(text, name)
    elif step:
        whole = [shot.model_dump() for shot in read_paper_prompt(text, name)]
        steps = _amended(bank_of(project), {step: {"whole": whole}}, name)
    else:
        raise InputError(f"{name} is one prompt in the paper's layout. Choose the step it is for.")
    save_steps(project, steps)
    return steps


def add_post_edits(project: Project, corpus: Corpus) -> tuple[int, int]:
    """How many of the corpus's post-edited turns became new shots, and how many there are."""
    edits = Revision.objects.filter(turn__dialogue__in=corpus.dialogues.usable(simulated=True))
    rows = edits.filter(turn__dialogue__game="travel", turn__meta__has_key="plan").order_by("pk")
    columns = rows.values_list("turn", "text", "turn__meta", "turn__dialogue__scenario")
    latest = {row[0]: row[1:] for row in columns.iterator()}
    bank, new = bank_of(project), defaultdict[str, list[str]](list)
    for text, meta, scenario in latest.values():
        if (plan := plan_in(meta)) is None or plan.step not in bank:
            continue
        shots = (*bank[plan.step].shots, *new[plan.step])
        shot = shot_from(" ".join(text.split()), plan, travel_game(game_of("travel", scenario)))
        if shot and shot not in shots and len(shots) < MAX_SHOTS:
            new[plan.step].append(shot)
    changes = {step: {"shots": [*bank[step].shots, *shots]} for step, shots in new.items()}
    save_steps(project, _amended(bank, changes, corpus.name))
    return sum(map(len, new.values())), len(latest)


def _amended(bank: ShotBank, changes: Mapping[str, dict[str, Any]], source: str) -> ShotBank:
    whole = {step: bank[step].model_dump() | change for step, change in changes.items()}
    return changed_steps(whole, source)
