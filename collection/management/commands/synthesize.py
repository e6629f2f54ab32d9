from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from agents.errors import InputError
from agents.games.travel.acts import INTENTS, STRATEGIES
from agents.games.travel.catalogue import BUILT_IN
from agents.synthesis.mix import Mix
from collection.catalogues.library import catalogue_named
from collection.synthesis.jobs import SYNTHESIZE
from collection.synthesis.making import check_order
from collection.synthesis.orders import WRITERS, Order
from negolab.jobs.foreground import run_and_wait
from negolab.management.base import NegolabCommand


class Command(NegolabCommand):
    help = "Plan travel negotiations, put them into words, and add them to a corpus."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", metavar="NAME", required=True, help="made if need be")
        parser.add_argument("--dialogues", type=int, required=True, metavar="N", help="how many")
        parser.add_argument(
            "--seed", type=int, default=0, metavar="S", help="the same seed gives the same flows"
        )
        parser.add_argument(
            "--writer", choices=WRITERS, default=WRITERS[0], help="llm needs NEGOLAB_LLM_URL"
        )
        parser.add_argument(
            "--catalogue", default=BUILT_IN, metavar="NAME", help="one of the project's catalogues"
        )
        parser.add_argument(
            "--mix",
            choices=("balanced", "natural"),
            default="balanced",
            help="favour the intents and strategies that are behind, or leave them to chance",
        )
        parser.add_argument(
            "--deals",
            type=float,
            default=Mix().deals,
            metavar="SHARE",
            help="the share that end in a deal (default: %(default)s)",
        )
        for kind in ("intent", "strategy"):
            parser.add_argument(
                f"--{kind}",
                action="append",
                default=[],
                metavar="NAME=WEIGHT",
                help=f"how much of this {kind} to aim at, where each other has 1; may be repeated",
            )

    def run(self, **options: Any) -> dict[str, Any]:
        project = options["project"]
        mix = Mix(
            options["deals"],
            options["mix"] == "balanced",
            _weights(options["intent"], INTENTS),
            _weights(options["strategy"], STRATEGIES),
        )
        catalogue = catalogue_named(project, options["catalogue"])
        order = Order(
            options["corpus"],
            options["dialogues"],
            options["seed"],
            options["writer"],
            mix,
            catalogue,
        )
        check_order(project, order)
        return run_and_wait(project, SYNTHESIZE, order.to_json(), title=order.title, resume=True)

    def describe(self, report: dict[str, Any]) -> str:
        line = f"{report['dialogues']:,} dialogues with {report['turns']:,} turns"
        there = report["already_there"]
        return f"{line} are in “{report['corpus']}”." + (
            f" {there:,} of them were there already." if there else ""
        )


def _weights(given: Sequence[str], known: Sequence[str]) -> dict[str, float]:
    names = {name.lower(): name for name in known}
    weights = {}
    for pair in given:
        name, _, weight = (part.strip() for part in pair.rpartition("="))
        try:
            weights[names.get(name.lower(), name)] = float(weight)
        except ValueError:
            raise InputError(f"“{pair}” should read like “{known[2]}=2”.") from None
    return weights
