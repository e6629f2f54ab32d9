"""What a worker is told when their part ends."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import yaml

from collection.models import Participant, Payment
from collection.recruiters.arrival import hand_back
from collection.recruiters.recruiter import HandBack
from collection.studies.design import design_of
from collection.studies.pay import completion_code


@dataclass(frozen=True, slots=True)
class Farewell:
    title: str
    message: str
    code: str
    payments: tuple[Payment, ...]
    hand_back: HandBack | None


@cache
def _wordings() -> dict[str, dict[str, str]]:
    text = files("collection.studies").joinpath("ways_out.yaml").read_text(encoding="utf-8")
    return dict(yaml.safe_load(text))


def farewell(participant: Participant) -> Farewell:
    wording = _wordings()[participant.way_out]
    code = completion_code(participant.study, design_of(participant.version), participant.way_out)
    due = participant.payments.exclude(state=Payment.State.NOT_DUE).order_by("kind")
    return Farewell(
        wording["title"], wording["message"], code, tuple(due), hand_back(participant, code)
    )
