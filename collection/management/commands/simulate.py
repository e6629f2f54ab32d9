from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from collection.simulation.pilot import Pilot, run_pilot, study_named
from negolab.addresses import absolute_url
from negolab.management.base import NegolabCommand


class Command(NegolabCommand):
    help = "Send simulated workers through a study, from consent to the completion code."
    uses_project = False

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("study", help="the study's name, as in its link")
        parser.add_argument(
            "--workers", type=int, required=True, metavar="N", help="how many to send"
        )
        parser.add_argument("--url", default="", help="come over HTTP and WebSocket to this site")
        parser.add_argument(
            "--pace", type=float, default=0, metavar="SECONDS", help="the wait before each message"
        )
        parser.add_argument(
            "--seed", type=int, default=0, metavar="S", help="the same seed gives the same games"
        )
        parser.add_argument(
            "--borrow", default="", metavar="CORPUS", help="take real wording from this corpus"
        )
        parser.add_argument(
            "--timeout",
            type=float,
            metavar="SECONDS",
            help="stop after this long (default: what the study's own time limits allow)",
        )

    def run(self, **options: Any) -> dict[str, Any]:
        names = ("workers", "seed", "pace", "borrow", "url", "timeout")
        pilot = Pilot(**{name: options[name] for name in names})

        def progress(done: int) -> None:
            if done % max(1, pilot.workers // 10) == 0:
                self.progress(f"{done} of {pilot.workers} simulated workers are through")

        cohort, report = run_pilot(study_named(options["study"]), pilot, progress)
        self.progress(f"Its dashboard: {absolute_url(cohort.url('dashboard:home'))}")
        return report

    def describe(self, report: dict[str, Any]) -> str:
        lines = [
            f"{report['finished']} of {report['workers']} simulated workers completed the study.",
            f"Ways out: {_listed(report['ways_out'])}",
            f"Games: {_listed(report['outcomes'])}",
            f"Intents as meant: {_listed(report['meant'])}",
            f"Intents as read: {_listed(report['intents'])}",
            f"Total variation: {report['total_variation']:.3f}",
        ]
        if len(report["conditions"]) > 1:
            lines += [
                f"  {name}: {arm['total_variation']:.3f} ({arm['finished']} completed)"
                for name, arm in report["conditions"].items()
            ]
        if (replies := report.get("reply_ms")) and replies["count"]:
            lines.append(
                f"Replies: median {replies['median']} ms, 95th percentile {replies['p95']} ms, "
                f"with {report['retries']} retries in {report['seconds']} s"
            )
        lines += [f"{count} gave up: {reason}" for reason, count in report["failures"].items()]
        return "\n".join(lines)


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.items()) or "none"
