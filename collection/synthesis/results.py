"""The page of a corpus's grounding, variety and mix, beside another's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from agents import wordnet
from agents.games.travel.acts import INTENTS, PHASES, STRATEGIES
from agents.synthesis.variety import SAMPLE, Variety
from collection.models import Corpus
from collection.synthesis.jobs import MEASURE, SYNTHESIZE
from collection.synthesis.measures import Measures, measures_of
from negolab.charts import Chart, bar_chart
from negolab.jobs.queue import submit
from negolab.models import Job, Project, Role
from negolab.projects.access import role_required, signed_in

_VARIETY: dict[str, Callable[[Variety], float | None]] = {
    "BLEU-1": lambda variety: variety.bleu_1,
    "METEOR": lambda variety: variety.meteor,
    "Distinct-1": lambda variety: variety.distinct_1,
    "Distinct-2": lambda variety: variety.distinct_2,
    "Distinct-3": lambda variety: variety.distinct_3,
    "Distinct turns": lambda variety: variety.distinct_turns,
}


@dataclass(frozen=True)
class _Side:
    """`job` is the last one to measure the corpus, unless that has ended well."""

    corpus: Corpus
    measures: Measures | None
    job: Job | None

    @classmethod
    def of(cls, corpus: Corpus) -> "_Side":
        jobs = corpus.project.jobs.filter(kind=MEASURE, params__corpus=corpus.pk)
        job = jobs.filter(created_at__gte=corpus.created_at).order_by("pk").last()
        return cls(corpus, measures_of(corpus), job if job and job.state != "done" else None)

    @property
    def due(self) -> bool:
        return not self.measures or self.measures.outdated


@role_required(Role.RESEARCHER)
def results(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    """A POST starts the measuring. The page sends one by itself for a corpus that has had none."""
    corpus = get_object_or_404(project.corpora, pk=pk)
    others = list(project.corpora.exclude(pk=pk).order_by("name"))
    beside = next((other for other in others if str(other.pk) == request.GET.get("beside")), None)
    sides = [_Side.of(each) for each in (corpus, beside) if each]
    if request.method == "POST":
        for side in sides:
            if side.due and not (side.job and side.job.active):
                title = f"Measure “{side.corpus.name}”"
                params = {"corpus": side.corpus.pk}
                submit(project, MEASURE, params, signed_in(request), title=title)
        again = request.get_full_path()
        return HttpResponseClientRefresh() if "HX-Request" in request.headers else redirect(again)
    writing = project.jobs.filter(kind=SYNTHESIZE, params__corpus=corpus.name).defer("params")
    varieties = {side.corpus.name: side.measures.variety for side in sides if side.measures}
    context = {
        "corpus": corpus,
        "others": others,
        "beside": beside,
        "sides": sides,
        "unmeasured": any(not side.measures and not side.job for side in sides),
        "writing": next((job for job in writing if job.active), None),
        "reviewable": corpus.dialogues.filter(meta__has_key="writer").exists(),
        "queues": corpus.queues.order_by("pk"),
        "writers": [row for side in sides for row in _writers(side)],
        **(_variety(varieties) if varieties else {}),
        **(_fidelity(corpus, sides[0].measures.fidelity) if sides[0].measures else {}),
    }
    return render(request, "synthesis/results.html", context)


def _variety(varieties: Mapping[str, Variety]) -> dict[str, Any]:
    series = {name: [of(each) for of in _VARIETY.values()] for name, each in varieties.items()}
    sides = list(varieties.values())
    lengths = [
        ("Dialogues", [f"{each.dialogues:,}" for each in sides]),
        ("Turns with text", [f"{each.turns:,}" for each in sides]),
        ("Turns a dialogue", [f"{each.turns / max(each.dialogues, 1):.1f}" for each in sides]),
    ]
    for speaker in dict.fromkeys(speaker for each in sides for speaker in each.words):
        means = [f"{each.words[speaker]:.1f}" if speaker in each.words else "–" for each in sides]
        lengths.append((f"Words a turn: {speaker}", means))
    return {
        "variety": bar_chart("Variety", list(_VARIETY), series),
        "names": list(varieties),
        "lengths": lengths,
        "sample": SAMPLE,
        "uneven": len({each.sampled for each in sides}) > 1,
        "no_meteor": any(each.meteor is None and each.sampled > 1 for each in sides)
        and wordnet.MISSING,
    }


def _writers(side: _Side) -> list[dict[str, Any]]:
    writers = side.measures.fidelity["writers"] if side.measures else {}
    return [
        counts
        | {"corpus": side.corpus, "name": name, "flagged": counts["turns"] - counts["grounded"]}
        | {"before": _percent(counts["at_once"], counts["turns"])}
        | {"after": _percent(counts["grounded"], counts["turns"])}
        | {"mean_attempts": counts["attempts"] / counts["turns"]}
        for name, counts in writers.items()
    ]


def _percent(part: int, whole: int) -> str:
    """Rounded down, so that 100% means all."""
    return f"{1000 * part // whole / 10:.1f}%"


def _fidelity(corpus: Corpus, fidelity: Mapping[str, Any]) -> dict[str, Any]:
    if not fidelity["writers"]:
        return {}
    keys = [turn["key"] for turn in fidelity["flagged"]]
    ids = dict(corpus.dialogues.filter(key__in=keys).values_list("key", "pk"))
    checks = dict(sorted(fidelity["checks"].items(), key=lambda pair: -pair[1]))
    kinds = {"Intents": INTENTS, "Strategies": STRATEGIES, "Phases": PHASES}
    outcomes = fidelity["outcomes"]
    return {
        "synthesized": True,
        "deals": _percent(outcomes.get("deal", 0), sum(outcomes.values())),
        "flagged": [t | {"pk": ids[t["key"]]} for t in fidelity["flagged"] if t["key"] in ids],
        "checks": checks
        and bar_chart("Failed attempts, by check", list(checks), {"Attempts": [*checks.values()]}),
        "mixes": [_mix(title, names, fidelity) for title, names in kinds.items()],
    }


def _mix(title: str, names: Sequence[str], fidelity: Mapping[str, Any]) -> Chart:
    counts, aims = [fidelity["labels"].get(name, 0) for name in names], fidelity["aims"]
    series = {"Planned": [count / max(sum(counts), 1) for count in counts]}
    if names[0] in aims:
        series["Aimed at"] = [aims[name] / fidelity["steered"] for name in names]
    return bar_chart(title, names, series, percent=True)
