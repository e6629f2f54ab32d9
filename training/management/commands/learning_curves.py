from argparse import ArgumentParser
from typing import Any

from agents.errors import InputError
from negolab.jobs.foreground import run_and_wait
from negolab.management.base import NegolabCommand
from training.curves.figures import last_points
from training.curves.orders import FEATURES, KIND, Order, check_order, read_sizes
from training.origins import Origin

_SETTINGS = {
    "scheme": (str, "the labels to learn"),
    "folds": (int, "one is learnt from, and the rest are tested on"),
    "repeats": (int, "how often the folds are dealt"),
    "cost": (float, "the SVM's C"),
    "seed": (int, "deals the folds"),
}


class Command(NegolabCommand):
    help = "Compare natural, resampled and biased training data by learning curves."

    def arguments(self, parser: ArgumentParser) -> None:
        for start, side in (("--", "natural"), ("--biased-", "biased")):
            origin = parser.add_mutually_exclusive_group(required=side == "natural")
            origin.add_argument(f"{start}corpus", metavar="NAME", help=f"the {side} dialogues")
            origin.add_argument(f"{start}snapshot", metavar="NAME", help="or these, frozen")
            parser.add_argument(f"{start}condition", metavar="NAME", help="only this condition's")
        usual = Order(Origin())
        for name, (kind, words) in _SETTINGS.items():
            default = getattr(usual, name)
            parser.add_argument(
                f"--{name}", type=kind, default=default, help=f"{words} (default: {default})"
            )
        parser.add_argument("--sizes", default="", metavar="N,N", help="numbers of utterances")
        parser.add_argument("--speaker", help="only this speaker's turns")
        parser.add_argument(
            "--features",
            choices=FEATURES,
            default=usual.features,
            help="the SVM's (default: paper)",
        )

    def run(self, **options: Any) -> dict[str, Any]:
        parts = ("corpus", "snapshot", "condition")
        natural, biased = (Origin(*(options[s + p] for p in parts)) for s in ("", "biased_"))
        named = biased.corpus is not None or biased.snapshot is not None
        if biased.condition and not named:
            raise InputError("--biased-condition needs --biased-corpus or --biased-snapshot.")
        settings = {name: options[name] for name in (*_SETTINGS, "speaker", "features")}
        sizes = read_sizes(options["sizes"])
        order = Order(natural, biased if named else None, sizes=sizes, **settings)
        check_order(options["project"], order)
        params = order.to_json()
        return run_and_wait(options["project"], KIND, params, title=order.title, resume=True)

    def describe(self, report: dict[str, Any]) -> str:
        points = last_points(report)
        lines = [
            f"After {points[0]['size']:,} labelled utterances, with 95% intervals:",
            f"{'':34}{'Macro F1':24}{'Micro F1':24}Macro F1 less the natural one",
        ]
        for point in points:
            cells = [_cell(point[key]) for key in ("macro", "micro", "gain") if key in point]
            lines.append(f"{point['name']:34}{''.join(cells)}".rstrip())
        for side in filter(None, (report["natural"], report["biased"])):
            if count := side["machine_labels"]:
                lines.append(f"A machine labelled {count:,} utterances of “{side['name']}”.")
        return "\n".join([*lines, *report["notes"], *report["files"]])


def _cell(band: dict[str, float]) -> str:
    return "{value:.3f} ({low:.2f} to {high:.2f})".format(**band).ljust(24)
