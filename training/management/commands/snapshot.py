from argparse import ArgumentParser
from typing import Any

from collection.store.corpora import corpus_named
from negolab.management.base import NegolabCommand
from training.exports import arguments
from training.exports.card import unlabelled_splits
from training.snapshots.freezing import freeze
from training.snapshots.recipe import DEFAULT_LABELS, GROUPS, METHODS, UNITS, Recipe, target_in
from training.snapshots.shelf import sizes_of


class Command(NegolabCommand):
    help = "Freeze a corpus under a hash, split by group and balanced for training."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("corpus", metavar="CORPUS", help="the corpus to freeze")
        parser.add_argument("--name", required=True, help="the new snapshot's name")
        parser.add_argument(
            "--seed", type=int, default=0, help="the same seed gives the same bytes"
        )
        for split in ("validation", "test"):
            parser.add_argument(
                f"--{split}", type=float, default=10, metavar="PERCENT", help="default: 10"
            )
        parser.add_argument(
            "--group", choices=GROUPS, default="auto", help="what may not be in two splits"
        )
        parser.add_argument("--balance", choices=METHODS, help="for the training split alone")
        parser.add_argument("--unit", choices=UNITS, default="turn", help="what is balanced")
        parser.add_argument("--scheme", help="the labels to balance (default: the intents)")
        parser.add_argument("--target", default="", help="label shares, as Offer=40,Accept=60")
        arguments.add_selection(parser, DEFAULT_LABELS)

    def run(self, **options: Any) -> dict[str, Any]:
        corpus = corpus_named(options["project"], options["corpus"])
        recipe = Recipe(
            arguments.selection_in(options, corpus, DEFAULT_LABELS),
            balance=options["balance"] or ("target" if options["target"] else "none"),
            target=target_in(options["target"]),
            **{k: options[k] for k in ("seed", "validation", "test", "group", "unit", "scheme")},
        )
        snapshot = freeze(corpus, options["name"], recipe)
        balance = snapshot.facts["balance"]
        gaps = unlabelled_splits(snapshot.facts, snapshot.counts)
        return {
            "name": snapshot.name,
            "splits": sizes_of(snapshot),
            "sha256": snapshot.sha256,
            "notes": snapshot.facts["splitting"] + gaps + balance.get("notes", []),
            "distributions": balance.get("distributions", {}),
            "class_weights": balance.get("class_weights", {}),
            "dropped": dict(snapshot.facts["dropped"]),
        }

    def describe(self, report: dict[str, Any]) -> str:
        sizes = ", ".join(f"{split} {size:,}" for split, size in report["splits"].items())
        lines = [f"Snapshot “{report['name']}”, SHA-256 {report['sha256']}", f"Dialogues: {sizes}"]
        lines += report["notes"]
        lines += [f"Left out: {count:,}. {reason}" for reason, count in report["dropped"].items()]
        for title, sides in report["distributions"].items():
            lines.append(f"  Before    After  {title}")
            for name, count in sorted(sides["before"].items(), key=lambda pair: -pair[1]):
                lines.append(f"{count:8,} {sides['after'][name]:8,.0f}  {name}")
        return "\n".join(lines)
