from argparse import ArgumentParser
from typing import Any

from agents.persona.persona import SIDES
from collection.store.corpora import corpus_named
from negolab.jobs.foreground import run_and_wait
from negolab.management.base import NegolabCommand
from training.personas.extracting import KIND, check_corpus, title_of


class Command(NegolabCommand):
    help = "Extract each traveler's likes and dislikes, and queue them to be verified."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", required=True, metavar="NAME", help="of travel dialogues")

    def run(self, **options: Any) -> dict[str, Any]:
        corpus = corpus_named(options["project"], options["corpus"])
        check_corpus(corpus)
        return run_and_wait(corpus.project, KIND, {"corpus_id": corpus.pk}, title=title_of(corpus))

    def describe(self, report: dict[str, Any]) -> str:
        lines = [
            f"Read {report['turns']:,} turns of {report['dialogues']:,} dialogues. "
            f"Verify them in the queue “{report['queue']}”."
        ]
        if scores := report["against_plan"]:
            lines.append("Against the plan  precision     recall         F1")
            for side in SIDES:
                figures = (scores[side][name] for name in ("precision", "recall", "f1"))
                cells = ("–" if figure is None else f"{figure:.2f}" for figure in figures)
                lines.append(f"{side:16}" + "".join(f"{cell:>11}" for cell in cells))
        return "\n".join(lines)
