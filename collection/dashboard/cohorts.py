"""Whose data a page shows: the real workers', or one pilot's."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Count, Min, Q, QuerySet
from django.utils.http import urlencode

from collection.models import Chat, Participant, Seat, Study, StudyVersion, Turn, WayOut
from collection.studies.design import Condition, Design, design_of
from collection.studies.tabs import study_url


@dataclass(frozen=True)
class Cohort:
    """`name` is `Participant.cohort`, and so empty for real workers."""

    study: Study
    name: str = ""

    @property
    def participants(self) -> QuerySet[Participant]:
        return Participant.objects.filter(study=self.study, cohort=self.name)

    @property
    def chats(self) -> QuerySet[Chat]:
        seats = Seat.objects.filter(participant__study=self.study, participant__cohort=self.name)
        return Chat.objects.filter(pk__in=seats.values("chat"))

    @property
    def messages(self) -> QuerySet[Turn]:
        """What the workers wrote: neither the agent's turns nor a wizard's, nor button presses."""
        authors = self.participants.values("pseudonym")
        return Turn.objects.filter(
            dialogue__in=self.chats.values("pk"), author__in=authors
        ).exclude(text="")

    @cached_property
    def designs(self) -> dict[int, Design]:
        """By version ID, newest first: each that they met, and for real workers the current one."""
        met = set(self.participants.values_list("version", flat=True).distinct())
        if not self.name and (current := self.study.current):
            met.add(current.pk)
        versions = StudyVersion.objects.filter(pk__in=met).order_by("-pk")
        return {version.pk: design_of(version) for version in versions}

    @cached_property
    def conditions(self) -> dict[str, Condition]:
        """Each in its newest form."""
        found: dict[str, Condition] = {}
        for design in self.designs.values():
            for condition in design.conditions:
                found.setdefault(condition.name, condition)
        return found

    @property
    def query(self) -> str:
        return f"?{urlencode({'pilot': self.name})}" if self.name else ""

    def url(self, url_name: str) -> str:
        return study_url(self.study, url_name) + self.query


@dataclass(frozen=True, slots=True)
class PilotRun:
    name: str
    number: int
    began: datetime
    workers: int
    completed: int


def pilots_of(study: Study) -> list[PilotRun]:
    """Newest first."""
    rows = (
        study.participants.filter(simulated=True)
        .values_list("cohort")
        .annotate(
            began=Min("created_at"),
            workers=Count("pk"),
            completed=Count("pk", filter=Q(way_out=WayOut.COMPLETED)),
        )
        .order_by("began")
    )
    return [PilotRun(name, number, *rest) for number, (name, *rest) in enumerate(rows, 1)][::-1]
