from argparse import ArgumentParser, BooleanOptionalAction
from dataclasses import fields
from pathlib import Path
from typing import Any

from agents.understanding.soft.prompts import INSTRUCTIONS, LABEL_TEXTS, Variant, read_wording
from collection.formats.files import read_file
from negolab.jobs.foreground import run_and_wait
from negolab.management.base import NegolabCommand
from training.soft.embedders import offered
from training.soft.orders import COMPARE, LABEL, RULES, SAMPLE, TAGS_PRESET, Order, check_order


class Command(NegolabCommand):
    help = "Give turns zero-shot soft labels from an embedding model."

    def arguments(self, parser: ArgumentParser) -> None:
        origin = parser.add_mutually_exclusive_group(required=True)
        origin.add_argument("--corpus", metavar="NAME", help="label this corpus, and store them")
        origin.add_argument("--snapshot", metavar="NAME", help="label this one, in a file alone")
        parser.add_argument(
            "--scheme",
            default=TAGS_PRESET,
            help="a scheme's key or a preset (default: %(default)s)",
        )
        parser.add_argument("--embedder", help="a Hugging Face ID, a folder, or “server”")
        parser.add_argument("--labels", choices=LABEL_TEXTS, help="the text for each label")
        parser.add_argument("--instruction", choices=INSTRUCTIONS, help="what the model is told")
        parser.add_argument(
            "--preceding", action=BooleanOptionalAction, help="embed a turn with the one before it"
        )
        parser.add_argument("--prompts", metavar="FILE", help="your own version of prompts.yaml")
        task = parser.add_mutually_exclusive_group()
        task.add_argument(
            "--suggest", action="store_true", help="also propose a label for each unlabelled turn"
        )
        task.add_argument("--compare", action="store_true", help="score all variants on a sample")
        task.add_argument("--rules", action="store_true", help="only tag by rule, with no model")
        parser.add_argument(
            "--sample", type=int, default=SAMPLE, metavar="N", help="dialogues for --compare (200)"
        )
        parser.add_argument("--seed", type=int, default=0, help="chooses that sample")
        parser.add_argument("--gpu", action="store_true", help="run a local model on a GPU")

    def run(self, **options: Any) -> dict[str, Any]:
        options["task"] = COMPARE if options["compare"] else RULES if options["rules"] else LABEL
        options["embedder"] = options["embedder"] or offered()[0]
        if Path(options["embedder"]).is_dir():
            options["embedder"] = str(Path(options["embedder"]).resolve())
        if options["prompts"]:
            file = read_file(Path(options["prompts"]))
            read_wording(file.text, file.name)
            options["prompts"] = file.text
        order = Order(**{field.name: options[field.name] for field in fields(Order)})
        project = options["project"]
        check_order(project, order)
        return run_and_wait(project, order.kind, order.to_json(), title=order.title, resume=True)

    def describe(self, report: dict[str, Any]) -> str:
        sizes = f"{report['turns']:,} turns of {report['dialogues']:,} dialogues"
        lines = [f"{report['scheme']}: {sizes}, by {report.get('model', 'the rules')}"]
        lines += [f"{tag['support']:9,}  {tag['name']}" for tag in report.get("tags", ())]
        scored = [{**report, **report["hits"]}] if report.get("hits") else report.get("variants")
        if scored:
            rows = [(str(Variant(**row["variant"])), row, "value") for row in scored]
            rows += [(part, scored[0], part) for part in ("majority", "chance")]
            lines.append(f"HIT@1  HIT@3  agreement with {report['reference']}")
            lines += [f"{r['hit_at_1'][p]:.3f}  {r['hit_at_3'][p]:.3f}  {n}" for n, r, p in rows]
        if report.get("stored_as"):
            lines.append(f"Stored in the corpus under “{report['stored_as']}”.")
        if made := report.get("suggestions"):
            lines.append(f"Suggested a label under “{made['scheme']}” for {made['turns']:,} turns.")
        return "\n".join([*lines, *report["files"]])
