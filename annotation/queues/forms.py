"""The forms that make and change a queue."""

from collections import defaultdict
from typing import Any

from django import forms

from agents.errors import InputError
from annotation.models import Queue
from annotation.queues.lifecycle import ONE_PERSON, create_queue, staff_for
from annotation.queues.selection import Selection
from annotation.schemes.catalogue import adopt, on_offer
from collection.corpora.filter_form import FilterForm
from collection.models import Corpus, Scheme, Source
from collection.store.filters import Filter
from collection.store.overview import census_of, rough_overview
from collection.store.schemes import SchemeSpec
from negolab.models import User

Kind = Queue.Kind
PROPOSERS = [
    (Source.HUMAN, "The wizard"),
    (Source.MODEL, "A model"),
    (Source.RULE, "Rules"),
    (Source.IMPORT, "The import"),
    (Source.SIMULATION, "A simulation"),
]
_MOST_SPEAKERS = 30
# The kinds that have these fields. Every kind has the others.
_ONLY_FOR = {
    "schemes": (Kind.LABEL, Kind.RATE, Kind.VERIFY, Kind.ADJUDICATE),
    "speakers": tuple(kind for kind in Kind if kind != Kind.COMPARE),
    "matching_turns": tuple(kind for kind in Kind if kind != Kind.COMPARE),
    "shuffled": tuple(kind for kind in Kind if kind != Kind.COMPARE),
    "proposer": (Kind.VERIFY,),
    "least_confident": (Kind.VERIFY,),
    "ties_only": (Kind.ADJUDICATE,),
    "turing": (Kind.COMPARE,),
    "question": (Kind.COMPARE,),
}


def _tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


class PeopleForm(forms.Form):
    annotators = forms.ModelMultipleChoiceField(
        User.objects.none(),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Invite more on the Team page.",
    )
    overlap = forms.IntegerField(
        min_value=1,
        max_value=100,
        initial=1,
        help_text="How many people judge each dialogue. Agreement needs two or more.",
    )
    guidelines = forms.CharField(
        required=False,
        max_length=100_000,
        widget=forms.Textarea({"rows": 6}),
        help_text="Markdown. Annotators see it on their first visit, and whenever they press ?.",
    )

    def __init__(self, *args: Any, corpus: Corpus, kind: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.corpus, self.kind = corpus, kind
        people: Any = self.fields["annotators"]
        people.queryset = User.objects.filter(pk__in=[u.pk for u in staff_for(corpus)]).order_by(
            "username"
        )
        if kind in ONE_PERSON:
            del self.fields["overlap"]


class SettingsForm(PeopleForm):
    lease_minutes = forms.IntegerField(
        label="Minutes until an idle annotator's dialogues go to others",
        min_value=1,
        max_value=43_200,
    )


class QueueForm(PeopleForm):
    name = forms.SlugField(max_length=80, help_text="Letters, digits, - and _.")
    schemes = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple)
    speakers = forms.MultipleChoiceField(
        label="Judge only the turns of",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick nobody for everyone. The whole dialogue is shown either way.",
    )
    matching_turns = _tick("Judge only the turns that meet the filter")
    limit = forms.IntegerField(
        label="At most this many",
        required=False,
        min_value=1,
        max_value=10**9,
        help_text="A random sample. Leave it empty for all.",
    )
    shuffled = _tick("In random order")
    proposer = forms.ChoiceField(
        label="Verify the labels of", required=False, choices=[("", "Any source"), *PROPOSERS]
    )
    least_confident = _tick("Least confident first", "A limit then takes the least confident.")
    ties_only = _tick("Only disputes that have no majority")
    turing = _tick("This is a Turing test", "The first side is then the one that a machine wrote.")
    question = forms.CharField(
        required=False,
        max_length=300,
        help_text="Left empty, it asks which a machine wrote, or else which is the better one.",
    )

    def __init__(self, *args: Any, corpus: Corpus, kind: str, rival: Corpus, **kwargs: Any) -> None:
        super().__init__(*args, corpus=corpus, kind=kind, **kwargs)
        self.rival = rival
        data = self.data if self.is_bound else None
        self.filters = [
            FilterForm(data, corpus=corpus, prefix="filter", initial=self.initial.get("filter", {}))
        ]
        if kind == Kind.COMPARE:
            self.filters.append(FilterForm(data, corpus=rival, prefix="rival"))
        self.specs = {
            choice: spec
            for choice, spec in on_offer(corpus, new=kind in (Kind.LABEL, Kind.RATE)).items()
            if kind != Kind.RATE or spec.type == Scheme.Type.ORDINAL
        }
        speakers = sorted(rough_overview(corpus, census_of(corpus)).speakers)
        choices: dict[str, Any] = {
            "schemes": _scheme_choices(self.specs),
            "speakers": [(s, s) for s in speakers],
        }
        for name, offered in choices.items():
            self.fields[name].choices = offered  # type: ignore[attr-defined]
        for name, kinds in _ONLY_FOR.items():
            if kind not in kinds or (name == "speakers" and len(speakers) > _MOST_SPEAKERS):
                del self.fields[name]

    def sampling(self) -> list[forms.BoundField]:
        return self._group("matching_turns", "limit", "shuffled", "least_confident", "ties_only")

    def asking(self) -> list[forms.BoundField]:
        return self._group("speakers", "proposer", "turing", "question", "schemes")

    def staffing(self) -> list[forms.BoundField]:
        return self._group("annotators", "overlap", "guidelines", "name")

    def _group(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    def save(self) -> tuple[Queue, list[str]]:
        """The new queue, and what the researcher has to know about its schemes."""
        data, filters = self.cleaned_data, [form.filter() for form in self.filters]
        for form in self.filters:
            for name, errors in form.errors.items():
                raise InputError(f"{form[name].label}: {errors[0]}")
        flags = ("matching_turns", "limit", "shuffled", "proposer", "least_confident", "ties_only")
        selection = Selection(
            filter=filters[0],
            rival_filter=filters[1] if filters[1:] else Filter(),
            speakers=tuple(data.get("speakers") or filter(None, [filters[0].speaker])),
            **{name: data[name] for name in flags if name in data},
        )
        before = list(self.corpus.schemes.values_list("pk", flat=True))
        chosen = [self.specs[choice] for choice in data.get("schemes", ())]
        schemes = [adopt(self.corpus, spec) for spec in chosen]
        try:
            queue = create_queue(
                self.corpus,
                data["name"],
                self.kind,
                schemes=schemes,
                selection=selection,
                rival=self.rival if self.kind == Kind.COMPARE else None,
                **{
                    k: data[k]
                    for k in ("annotators", "overlap", "guidelines", "question", "turing")
                    if k in data
                },
            )
        except InputError:
            self.corpus.schemes.filter(pk__in=[s.pk for s in schemes]).exclude(
                pk__in=before
            ).delete()
            raise
        return queue, [
            f"The corpus already has a different scheme named “{spec.key}”, so “{spec.title}” is "
            f"stored apart from it, as “{scheme.key}”."
            for spec, scheme in zip(chosen, schemes, strict=True)
            if scheme.key != spec.key
        ]


def _scheme_choices(specs: dict[str, SchemeSpec]) -> list[tuple[str, list[tuple[str, str]]]]:
    titles = {"corpus": "In this corpus", "project": "Your own", "preset": "Presets"}
    groups = defaultdict(list)
    for choice, spec in specs.items():
        groups[titles[choice.partition(":")[0]]].append((choice, _described(spec)))
    return list(groups.items())


def _described(spec: SchemeSpec) -> str:
    count = len(spec.options)
    answers = {
        Scheme.Type.ACTS.value: f"acts, {count} intents",
        Scheme.Type.SET.value: f"any of {count}",
        Scheme.Type.SINGLE.value: f"one of {count}",
        Scheme.Type.SPANS.value: "spans",
        Scheme.Type.ORDINAL.value: f"{spec.options[0]['name']} to {spec.options[-1]['name']}",
    }
    return f"{spec.title} ({answers[spec.type]}, by {spec.unit})"
