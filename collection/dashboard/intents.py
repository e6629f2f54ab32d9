"""The workers' intents: their balance, and what solicitations and rephrase requests brought."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db.models import Count, OuterRef, Subquery
from django.db.models.fields.json import KeyTextTransform

from agents.balance import total_variation
from agents.dialogue import ACCEPT, INTENTS, MAIN_INTENTS, REJECT
from agents.games.board import REPHRASE
from agents.games.division import SPEECH_ACTS
from agents.games.travel.acts import INTENTS as TRAVEL_INTENTS
from collection.dashboard.cohorts import Cohort
from collection.models import Label, Scheme, Turn
from collection.store.labels import unpack
from negolab.charts import Chart, bar_chart
from negolab.fields import Searchable

Counts = defaultdict[str, Counter[str]]

# Tables 3 and 4 of "Collecting Better Training Data using Biased Agent Policies in Negotiation
# Dialogues": for each intent that was sought, the percentages of MAIN_INTENTS that came back.
PAPER_SOLICITED = {ACCEPT: (11, 88, 0, 1), REJECT: (58, 23, 18, 1)}
PAPER_REPHRASED = dict(
    zip(MAIN_INTENTS, [(100, 0, 0, 0), (3, 94, 0, 3), (46, 0, 48, 6), (11, 0, 0, 89)], strict=True)
)


@dataclass
class Tally:
    """In how many messages each intent occurs. The last two are by the intent that was sought."""

    by_condition: Counts = field(default_factory=lambda: defaultdict(Counter))
    solicited: Counts = field(default_factory=lambda: defaultdict(Counter))
    rephrased: Counts = field(default_factory=lambda: defaultdict(Counter))


def tally_intents(cohort: Cohort) -> Tally:
    """Counts each message's standing label, less unsure readings and excluded dialogues."""
    before = Turn.objects.filter(dialogue=OuterRef("dialogue"), number=OuterRef("turn__number") - 1)
    rows = (
        Label.objects.filter(
            turn__in=cohort.messages.values("pk"),
            scheme__key=Scheme.ACTS,
            standing=True,
            dialogue__excluded="",
        )
        .exclude(meta__has_key="unsure")
        .annotate(
            sought=Subquery(
                before.values(sought=KeyTextTransform("solicited", Searchable("meta")))
            ),
            move=Subquery(before.values(move=KeyTextTransform("move", Searchable("meta")))),
        )
        .values_list("dialogue__condition", "names", "sought", "move")
        .annotate(Count("pk"))
    )
    tally = Tally()
    for condition, names, sought, move, count in rows:
        found = dict.fromkeys(unpack(names), count)
        tally.by_condition[condition].update(found)
        if sought:
            (tally.rephrased if move == REPHRASE else tally.solicited)[sought].update(found)
    return tally


@dataclass(frozen=True, slots=True)
class Balance:
    chart: Chart
    intents: tuple[str, ...]
    rows: list[tuple[str, list[int], float]]
    # How many intents the game has, if they are its own.
    own: int = 0

    @property
    def by_intent(self) -> list[tuple[str, list[int]]]:
        return [(intent, [row[1][n] for row in self.rows]) for n, intent in enumerate(self.intents)]


def main_intents(counts: Counter[str]) -> tuple[str, ...]:
    """The intents among which balance is measured. Two games have their own."""
    for intents in (TRAVEL_INTENTS, SPEECH_ACTS):
        if any(counts[intent] for intent in set(intents) - set(INTENTS)):
            return intents
    return MAIN_INTENTS


def _own_balance(counted: Mapping[str, Counter[str]], intents: tuple[str, ...]) -> Balance:
    used = tuple(i for i in intents if any(counts[i] for counts in counted.values()))
    shares = {
        name: [counts[i] / (sum(counts[other] for other in used) or 1) for i in used]
        for name, counts in counted.items()
    }
    rows = [
        (name, [counts[intent] for intent in used], total_variation(counts, intents))
        for name, counts in counted.items()
    ]
    chart = bar_chart("Share of each intent", used, shares, percent=True)
    return Balance(chart, used, rows, len(intents))


def balance(tally: Tally, conditions: list[str]) -> Balance | None:
    counted = {name: tally.by_condition[name] for name in conditions if tally.by_condition[name]}
    kinds = {main_intents(counts) for counts in counted.values()}
    if len(kinds) == 1 and MAIN_INTENTS not in kinds:
        return _own_balance(counted, kinds.pop())
    counted = {name: counts for name, counts in counted.items() if _total(counts)}
    if not counted:
        return None
    chart = bar_chart(
        "Share of each main intent",
        MAIN_INTENTS,
        {name: _shares(counts) for name, counts in counted.items()},
        percent=True,
        target=1 / len(MAIN_INTENTS),
        target_name="balanced",
    )
    rows = [
        (name, [counts[intent] for intent in INTENTS], total_variation(counts))
        for name, counts in counted.items()
    ]
    return Balance(chart, INTENTS, rows)


@dataclass(frozen=True, slots=True)
class Yield:
    """A row for each intent that was sought: how many came back, and (ours, the paper's) in %."""

    chart: Chart
    intents: tuple[str, ...]
    rows: list[tuple[str, int, list[tuple[float, int]]]]


def yield_of(title: str, ours: Counts, paper: Mapping[str, tuple[int, ...]]) -> Yield | None:
    sought = [intent for intent in paper if _total(ours[intent])]
    if not sought:
        return None
    series = {
        "This study": [ours[intent][intent] / _total(ours[intent]) for intent in sought],
        "The paper": [paper[intent][MAIN_INTENTS.index(intent)] / 100 for intent in sought],
    }
    rows = []
    for intent in sought:
        percentages = (100 * share for share in _shares(ours[intent]))
        rows.append((intent, _total(ours[intent]), [*zip(percentages, paper[intent], strict=True)]))
    return Yield(bar_chart(title, sought, series, percent=True), MAIN_INTENTS, rows)


def _total(counts: Counter[str]) -> int:
    return sum(counts[intent] for intent in MAIN_INTENTS)


def _shares(counts: Counter[str]) -> list[float]:
    return [counts[intent] / _total(counts) for intent in MAIN_INTENTS]
