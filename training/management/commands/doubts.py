from argparse import ArgumentParser
from typing import Any

from annotation.queues.lifecycle import staff_for
from collection.store.corpora import corpus_named
from negolab.jobs.foreground import run_and_wait
from negolab.management.base import NegolabCommand
from training.doubts.finding import KIND, params_of, title_of, usual_top, verify_top
from training.trained.schemes import scheme_of

_SHOWN = 20


class Command(NegolabCommand):
    help = "Rank a corpus's labels by how likely they are to be wrong."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", required=True, metavar="NAME", help="the labelled corpus")
        parser.add_argument("--scheme", help="the labels to check (default: the corpus's intents)")
        parser.add_argument("--queue", metavar="NAME", help="send the top to a new verify queue")
        parser.add_argument("--top", type=int, metavar="N", help="how many (default: a tenth)")

    def run(self, **options: Any) -> dict[str, Any]:
        corpus = corpus_named(options["project"], options["corpus"])
        scheme = scheme_of(corpus, options["scheme"])
        result = run_and_wait(corpus.project, KIND, params_of(scheme), title=title_of(scheme))
        if options["queue"]:
            top = usual_top(result) if options["top"] is None else options["top"]
            queue = verify_top(corpus, result, top, options["queue"], staff_for(corpus))
            result["queue"] = queue.name
        return result

    def describe(self, report: dict[str, Any]) -> str:
        lines = [f"The model disputes {report['disputed']:,} of {report['labels']:,} labels."]
        for row in report["ranking"][:_SHOWN]:
            given, predicted = (", ".join(row[key]) or "none" for key in ("given", "predicted"))
            place = f"{row['dialogue']}, turn {row['turn'] + 1}"
            lines.append(
                f"{row['strength']:.3f}  {place}: labelled {given}; the model says {predicted}"
            )
        if "queue" in report:
            lines.append(f"Verify them in the queue “{report['queue']}”.")
        return "\n".join(lines)
