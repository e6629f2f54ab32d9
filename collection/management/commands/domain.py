"""negolab domain: describe a domain's files."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agents.errors import InputError
from agents.games.genius import FoundDomain
from agents.games.pareto import outcome_count, pareto_front, score_bounds
from collection.domains.reading import domains_in
from negolab.management.base import NegolabCommand


class Command(NegolabCommand):
    help = "Describe a folder of Genius XML files, a zip of one, or a domain's YAML file."
    uses_project = False

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="the folder or file")
        parser.add_argument(
            "--scorecards",
            nargs="+",
            default=(),
            metavar="NAME",
            help="the profiles for the Pareto front (default: the first of each role)",
        )

    def run(self, **options: Any) -> dict[str, Any]:
        found, *others = domains_in(options["path"])
        if others:
            names = ", ".join(each.name for each in (found, *others))
            raise InputError(f"{options['path']} holds several domains: {names}. Name one of them.")
        return {
            "name": found.name,
            "issues": len(found.issues),
            "outcomes": outcome_count(found.issues),
            "profiles": found.profiles,
            "playable": found.domain is not None,
            "refusal": found.refusal or None,
            "notes": list(found.notes),
            **_space(found, options["scorecards"]),
        }

    def describe(self, report: dict[str, Any]) -> str:
        count = report["outcomes"]
        outcomes = "not countable, as an issue is real-valued" if count is None else f"{count:,}"
        lines = [
            report["name"],
            f"Issues: {report['issues']}",
            f"Outcomes: {outcomes}",
            f"Profiles: {report['profiles']}",
        ]
        for side in report.get("sides", ()):
            lines.append("{role} ({scorecard}): {lowest:g} to {highest:g} points".format(**side))
        if pareto := report.get("pareto"):
            exact = "" if pareto["exact"] else " (approximate)"
            lines.append(f"Pareto-optimal outcomes: {pareto['outcomes']:,}{exact}")
            lines.append(f"Best sum of scores: {pareto['best_sum']:g}")
        if report["refusal"]:
            lines.append(f"It cannot be played. {report['refusal']}")
        return "\n".join([*lines, *(f"Note: {note}" for note in report["notes"])])


def _space(found: FoundDomain, scorecards: list[str]) -> dict[str, Any]:
    if found.domain is None:
        return {}
    domain = found.domain.using(scorecards)
    front = pareto_front(domain)
    return {
        "sides": [
            {"role": card.role, "scorecard": card.name, "lowest": low, "highest": high}
            for card, (low, high) in zip(domain.scorecards, score_bounds(domain), strict=True)
        ],
        "pareto": {
            "outcomes": front.outcomes,
            "exact": front.exact,
            "best_sum": round(max(map(sum, front.points)), 6),
        },
    }
