"""The subjective measures: each questionnaire's items and dimensions, and how well they cohere."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from collection.dashboard.cohorts import Cohort
from collection.models import Response
from collection.reports.factors import confirmatory_fit
from collection.reports.inference import cronbach_alpha
from collection.reports.section import Section, means_chart
from collection.reports.tables import Cell, Samples, Table, means_table, tests_table
from collection.studies.questions import Item, Questionnaire

_METHOD = (
    "Each participant counts once, with the mean of their answers if they were asked after every "
    "game. Items are shown as answered. Reversed items are turned round in dimensions, alpha and "
    "the factor analysis; the last two use everyone who answered all their items."
)


@dataclass
class Person:
    condition: str
    answers: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    def given(self, item: Item) -> float | None:
        own = self.answers.get(item.name)
        return fmean(own) if own else None

    def scored(self, items: Sequence[Item]) -> list[float]:
        """Their score on each of these items that they answered."""
        answered = (item for item in items if item.name in self.answers)
        return [fmean(map(item.scored, self.answers[item.name])) for item in answered]


@dataclass
class Answers:
    """What was answered to one questionnaire, read against its newest wording."""

    people: dict[int, Person] = field(default_factory=dict)
    choices: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    warnings: dict[str, None] = field(default_factory=dict)


def questionnaire_sections(cohort: Cohort) -> Iterator[Section]:
    newest: dict[str, Questionnaire] = {}
    for design in cohort.designs.values():
        for questionnaire in design.questionnaires:
            newest.setdefault(questionnaire.name, questionnaire)
    for questionnaire in newest.values():
        if (answers := _answers(cohort, questionnaire)).people:
            yield from _sections(cohort, questionnaire, answers)


def _answers(cohort: Cohort, questionnaire: Questionnaire) -> Answers:
    found = Answers()
    responses = Response.objects.filter(
        participant__in=cohort.participants.filter(excluded=""), questionnaire=questionnaire.name
    )
    columns = ("participant", "participant__condition", "participant__version", "answers")
    for participant, condition, version, given in responses.order_by("pk").values_list(*columns):
        person = found.people.setdefault(participant, Person(condition))
        met = next(
            q for q in cohort.designs[version].questionnaires if q.name == questionnaire.name
        )
        seen = {item.name: item for item in met.items}
        for item in (item for item in questionnaire.items if item.name in given):
            then = seen[item.name]
            if (then.type, then.low, then.high) != (item.type, item.low, item.high):
                found.warnings[f"Answers to “{item.name}” on an older scale are left out."] = None
                continue
            if then.text != item.text:
                found.warnings[f"“{item.name}” was reworded; both wordings are pooled."] = None
            if item.type == "scale":
                person.answers[item.name].append(given[item.name])
            elif item.type == "choice":
                found.choices[item.name, given[item.name], condition] += 1
    if any(condition.people > 1 for condition in cohort.conditions.values()):
        found.warnings["The tests treat two people who played together as independent."] = None
    return found


def _sections(cohort: Cohort, questionnaire: Questionnaire, answers: Answers) -> Iterator[Section]:
    name, people = questionnaire.name, list(answers.people.values())
    items = [item for item in questionnaire.items if item.type == "scale"]
    dimensions: dict[str, list[Item]] = defaultdict(list)
    for item in (item for item in items if item.dimension):
        dimensions[item.dimension].append(item)

    def samples(values: Sequence[float | None]) -> Samples:
        pairs = [(p.condition, v) for p, v in zip(people, values, strict=True) if v is not None]
        return {c: [value for at, value in pairs if at == c] for c in cohort.conditions}

    groups = {
        "dimensions": {
            dimension: samples([fmean(own) if (own := p.scored(its)) else None for p in people])
            for dimension, its in dimensions.items()
        },
        "items": {item.name: samples([person.given(item) for person in people]) for item in items},
    }
    tables = []
    for kind, measures in groups.items():
        tables.append(means_table(f"{name}: means of the {kind}", measures))
        tables.append(tests_table(f"{name}: tests of the {kind}", measures))
        if kind == "dimensions":
            tables.append(_reliability(name, people, dimensions))
    tables.append(_wording(name, items))
    tables.append(_choices(name, answers.choices, list(cohort.conditions)))
    worded = {f"{item.name}: {item.text}": groups["items"][item.name] for item in items}
    charted = {"dimensions": groups["dimensions"], "items, as answered": worded}
    yield Section(
        f"Questionnaire “{name}”",
        _METHOD,
        [
            means_chart(f"Means of the {kind}", found, scale=_scale(items))
            for kind, found in charted.items()
            if found
        ],
        [table for table in tables if table.rows],
        list(answers.warnings),
    )
    if factors := {dimension: its for dimension, its in dimensions.items() if len(its) > 1}:
        yield _factor_section(name, people, factors)


def _scale(items: Sequence[Item]) -> tuple[int, int]:
    return min(item.low for item in items), max(item.high for item in items)


def _complete(people: Sequence[Person], items: Sequence[Item]) -> list[list[float]]:
    return [row for person in people if len(row := person.scored(items)) == len(items)]


def _reliability(
    name: str, people: Sequence[Person], dimensions: Mapping[str, list[Item]]
) -> Table:
    scales = list(dimensions.items())
    if len(scales) > 1:
        scales.append(("All dimensions", [item for _, its in scales for item in its]))
    rows: list[list[Cell]] = []
    for dimension, items in scales:
        if len(items) > 1:
            complete = _complete(people, items)
            alpha, interval = cronbach_alpha(complete) or (None, (None, None))
            rows.append([dimension, len(items), len(complete), alpha, *interval])
    header = ["Dimension", "Items", "n", "Cronbach's α", "Low", "High"]
    return Table(f"{name}: reliability", header, rows)


def _wording(name: str, items: Sequence[Item]) -> Table:
    rows = [
        [i.name, i.text, i.dimension, f"{i.low} to {i.high}{', reversed' * i.reversed}"]
        for i in items
    ]
    return Table(f"{name}: the items", ["Item", "Text", "Dimension", "Scale"], rows, folded=True)


def _choices(name: str, counts: Counter[tuple[str, str, str]], conditions: list[str]) -> Table:
    rows: list[list[Cell]] = [
        [item, answer, *(counts[item, answer, condition] for condition in conditions)]
        for item, answer in sorted({key[:2] for key in counts})
    ]
    return Table(f"{name}: choices", ["Item", "Answer", *conditions], rows)


def _factor_section(
    name: str, people: Sequence[Person], factors: Mapping[str, list[Item]]
) -> Section:
    title, names = f"Factor analysis of “{name}”", list(factors)
    method = (
        "Confirmatory, by maximum likelihood, with the conditions pooled. Each dimension of two or "
        f"more items is a factor, and the factors correlate: {', '.join(names)}."
    )
    items = [item for its in factors.values() for item in its]
    fit = confirmatory_fit(_complete(people, items), [names.index(i.dimension) for i in items])
    if isinstance(fit, str):
        return Section(title, method, warnings=[f"There is no factor analysis yet. {fit}"])
    figures = [fit.people, fit.chi_square, fit.df, fit.p, fit.rmsea, fit.srmr, fit.cfi, fit.tli]
    loadings: list[list[Cell]] = [
        [i.dimension, i.name, on] for i, on in zip(items, fit.loadings, strict=True)
    ]
    correlations: list[list[Cell]] = [
        [factor, *row] for factor, row in zip(names, fit.correlations, strict=True)
    ]
    tables = [
        Table(f"{name}: fit", ["n", "χ²", "df", "p", "RMSEA", "SRMR", "CFI", "TLI"], [figures]),
        Table(
            f"{name}: standardised loadings", ["Factor", "Item", "Loading"], loadings, folded=True
        ),
        Table(
            f"{name}: correlations of the factors", ["Factor", *names], correlations, folded=True
        ),
    ]
    return Section(title, method, tables=tables, warnings=fit.warnings)
