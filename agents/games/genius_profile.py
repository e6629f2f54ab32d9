"""A Genius preference profile as a scorecard.

A profile with a `weightmultiplyer` has raw scores: evaluation × weight × multiplier. Any other is
normalised as Genius does it, and its utility of 0 to 1 becomes 0 to 100 points.
"""

from collections.abc import Sequence
from typing import Any
from xml.etree.ElementTree import Element

from agents.games.domain import Issue
from agents.games.genius_xml import XmlFile, kind_of, name_of, value_of

NORMALISED_POINTS = 100

Knots = list[tuple[float, float]]


def is_nonlinear(file: XmlFile) -> bool:
    declared = file.root.get("type", "").lower() in ("nonlinear", "constraint")
    return declared or file.root.find(".//ufun") is not None


def scorecard_data(file: XmlFile, issues: Sequence[Issue], notes: list[str]) -> dict[str, Any]:
    """All of a scorecard but its name and role. What had to be interpreted is added to `notes`."""
    if is_nonlinear(file):
        raise file.refusal(
            "this profile is nonlinear: what a value is worth depends on the other issues. "
            "Only additive profiles can be played, since a scorecard gives each value its points."
        )
    multiplier = file.setting("weightmultiplyer")
    elements = [_element_for(file, issue) for issue in issues]
    if extra := [name_of(e) for e in file.root.iter("issue") if e not in elements]:
        raise file.refusal(f"it scores “{extra[0]}”, which is not an issue of the domain.")
    weights = _weights(file, elements)
    if multiplier is None and sum(weights) <= 0:
        raise file.refusal("its weights must add up to more than 0.")
    scale = NORMALISED_POINTS / sum(weights) if multiplier is None else multiplier
    points = {}
    for issue, element, weight in zip(issues, elements, weights, strict=True):
        if issue.range is None:
            worths = _evaluations(file, issue, element, notes, normalise=multiplier is None)
        else:
            worths = {f"{at:.15g}": worth for at, worth in _knots(file, element, notes)}
        points[issue.name] = {
            key: round(worth * weight * scale, 6) for key, worth in worths.items()
        }
    unit = NORMALISED_POINTS if multiplier is None else 1
    tags = {"reservation": "reservation", "walk_away": "optout", "time_effect": "timeeffect"}
    found = {key: file.setting(tag) for key, tag in tags.items()}
    settings = {key: round(value * unit, 6) for key, value in found.items() if value is not None}
    # Genius takes a factor outside (0, 1] to mean no discount.
    discount = file.setting("discount_factor") or 1
    return {"points": points, **settings, "discount": discount if 0 < discount <= 1 else 1}


def _element_for(file: XmlFile, issue: Issue) -> Element:
    for element in file.root.iter("issue"):
        if name_of(element).lower() == issue.name.lower():
            return element
    raise file.refusal(f"it does not score the issue “{issue.name}”.")


def _weights(file: XmlFile, issues: Sequence[Element]) -> list[float]:
    given = {weight.get("index"): weight for weight in file.root.iter("weight")}
    if not given:
        return [1.0] * len(issues)
    return [
        file.number(given.get(issue.get("index")), "value", f"the weight of “{name_of(issue)}”")
        for issue in issues
    ]


def _evaluations(
    file: XmlFile, issue: Issue, element: Element, notes: list[str], *, normalise: bool
) -> dict[str, float]:
    """Values are matched by name, since profiles reorder them."""
    given: dict[str, float] = {}
    for item in element.findall("item"):
        what = f"the value “{value_of(item)}” of “{issue.name}”"
        if value_of(item).lower() in given:
            notes.append(f"{file.name} scores {what} twice. As in Genius, the later one counts.")
        given[value_of(item).lower()] = file.number(item, "evaluation", what)
    for option in issue.values:
        if option.name.lower() not in given:
            raise file.refusal(f"it does not score the value “{option.name}” of “{issue.name}”.")
    top = max(given.values())
    factor = 1 if not normalise else 1 / top if top > 0 else 0
    return {option.name: given[option.name.lower()] * factor for option in issue.values}


def _knots(file: XmlFile, element: Element, notes: list[str]) -> Knots:
    """The corners of a numeric issue's evaluation, which is flat outside them."""
    name, (low, high) = name_of(element), file.bounds(element)
    if kind_of(element) == "price":
        notes.append(
            f"{file.name} scores “{name}” by the profit after the other issues' costs, which is "
            f"not additive. Here its points rise evenly from {low:,g} to {high:,g}, and the costs "
            "are ignored."
        )
        return [(low, 0), (high, 1)]
    evaluator = element.find("evaluator")
    if evaluator is None:
        raise file.refusal(f"the numeric issue “{name}” has no <evaluator>.")

    def parameter(attribute: str) -> float:
        return file.number(evaluator, attribute, f"the evaluator of “{name}”")

    shape = evaluator.get("ftype", "linear").lower()
    if "slope" in evaluator.attrib:
        return _line(parameter("slope"), parameter("offset") - parameter("slope") * low, low, high)
    if shape == "linear":
        return _line(parameter("parameter1"), parameter("parameter0"), low, high)
    if shape == "constant":
        return [(low, parameter("parameter0")), (high, parameter("parameter0"))]
    if shape == "triangular":
        # The top comes last, so that it wins where it lies on a bound.
        return [
            (parameter("parameter0"), 0),
            (parameter("parameter1"), 0),
            (parameter("parameter2"), 1),
        ]
    raise file.refusal(
        f"“{name}” has a “{shape}” evaluator. Only linear, constant and triangular ones are read."
    )


def _line(slope: float, intercept: float, low: float, high: float) -> Knots:
    """Genius holds a line between 0 and 1, so it bends where it reaches either."""
    ends = [(0 - intercept) / slope, (1 - intercept) / slope] if slope else [low, high]
    places = sorted({round(at, 6) for at in (low, high, *ends)})
    return [(at, min(max(slope * at + intercept, 0), 1)) for at in places]
