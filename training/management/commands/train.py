from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from agents.policies.travel.transcript import NEGOTIATOR
from agents.understanding.manifest import ENCODER
from collection.formats.files import read_file
from negolab.jobs.foreground import run_and_wait
from negolab.management.base import NegolabCommand
from training.ml.scorecard import comparison_lines
from training.trained.forecaster_report import figure_lines
from training.trained.gru_report import play_lines
from training.trained.kinds import KINDS, job_name
from training.trained.negotiator_files import keep_pairs
from training.trained.negotiator_report import negotiator_lines
from training.trained.orders import PRESETS, Order, check_order
from training.trained.scenario_files import keep_scenarios


class Command(NegolabCommand):
    help = "Train a model on a corpus or a snapshot, and add it to the project's models."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", metavar="KIND", help=f"one of: {', '.join(KINDS)}")
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("--corpus", metavar="NAME", help="learn from this corpus")
        source.add_argument("--snapshot", metavar="NAME", help="use its splits and balancing")
        parser.add_argument("--name", metavar="MODEL", required=True, help="the new model's name")
        parser.add_argument("--scheme", help="the labels to learn (default: the corpus's intents)")
        parser.add_argument("--speaker", help="learn from this speaker's turns alone")
        parser.add_argument("--base", help="the model that a neural kind starts from")
        parser.add_argument(
            "--preset", choices=PRESETS, default="cpu", help="the hardware for a neural kind"
        )
        parser.add_argument("--cost", type=float, help="the SVM's C (default 0.3)")
        parser.add_argument(
            "--balance", type=float, help="extra weight for rare labels, 0 to 1 (default 0.5)"
        )
        parser.add_argument("--epochs", type=int, help="a neural kind's most epochs")
        parser.add_argument("--games", type=int, help="gru-rl: self-play games (default 32,000)")
        parser.add_argument(
            "--scenarios", metavar="FILE", help="evaluate a negotiator on these, as in selfplay.txt"
        )
        parser.add_argument(
            "--rollout-games",
            type=int,
            metavar="N",
            help="evaluate rollouts on a seeded sample of N scenarios (default: all)",
        )
        parser.add_argument("--seed", type=int, default=0, help="chooses the test dialogues")
        encoder = parser.add_argument_group("roberta", "the preset holds the defaults")
        for option, kind, words in (
            ("--context", int, "how many earlier messages go with a turn"),
            ("--batch", int, "turns in a step, over all processes"),
            ("--learning-rate", float, "the peak rate"),
            ("--tokens", int, "the longest input"),
            ("--frozen-layers", int, "lower layers that do not learn"),
            ("--blend", float, "the SVM's share in a decision; 0 for the encoder alone"),
            ("--processes", int, "one for each GPU"),
        ):
            encoder.add_argument(option, type=kind, metavar="N", help=words)
        encoder.add_argument(
            "--pairs",
            action="store_const",
            const=True,
            help="for NLI: the message before a turn is its premise",
        )
        negotiator = parser.add_argument_group(
            "negotiator", "it also takes --base, --epochs, --context and, for PPO, --learning-rate"
        )
        for option, reader, shape, words in (
            ("--lora", int, "RANK", "the adapters' rank; 0 trains all the weights"),
            ("--steps", int, "N", "turns that PPO samples replies for"),
            ("--weights", str, "TEXT", "as in persona=0.4,grounding=0.2; “;” starts another run"),
            ("--encoder", str, "MODEL", "the base of the strategy and phase classifiers"),
            ("--nli", str, "MODEL", "the NLI model for persona alignment"),
            ("--nli-file", str, "FILE", "fine-tune the encoder on Dialogue NLI instead"),
            ("--scorer", str, "MODEL", "BERTScore's model"),
        ):
            negotiator.add_argument(option, type=reader, metavar=shape, help=words)
        for option, words in (
            ("--ablations", "also train without each reward"),
            ("--sweep", "try the paper's 15 sets of weights, and keep the best on validation"),
        ):
            negotiator.add_argument(option, action="store_const", const=True, help=words)

    def run(self, **options: Any) -> dict[str, Any]:
        if options["scenarios"]:
            options["scenarios"] = keep_scenarios(read_file(Path(options["scenarios"])))
        if options["nli_file"]:
            file = read_file(Path(options["nli_file"]))
            options["nli_file"] = keep_pairs(file.name, [file.data])
        hosted = (ENCODER, NEGOTIATOR)
        for model in ("base", "encoder", "nli", "scorer"):
            if (name := options[model]) and options["kind"] in hosted and Path(name).is_dir():
                options[model] = str(Path(name).resolve())
        order = Order(**{f.name: options[f.name] for f in fields(Order) if f.name in options})
        check_order(options["project"], order)
        kind = job_name(order.kind)
        return run_and_wait(
            options["project"], kind, order.to_json(), title=order.title, resume=True
        )

    def describe(self, report: dict[str, Any]) -> str:
        metrics = report["metrics"]
        lines = [f"Saved “{report['name']}” in {report['folder']}", report["caveat"]]
        if "macro_f1" in metrics:
            lines.append(
                f"On {metrics['turns']:,} turns of {metrics['dialogues']:,} test dialogues: "
                f"macro F1 {metrics['macro_f1']:.3f}, micro F1 {metrics['micro_f1']:.3f}"
            )
        if "after" in metrics:
            lines += figure_lines(metrics)
        lines += comparison_lines(metrics)
        if "gain" in metrics:
            lines += negotiator_lines(metrics)
        if "play" in metrics:
            lines += play_lines(metrics)
        for label, rates in metrics.get("labels", {}).items():
            lines.append(f"  {rates['f1']:.3f}  {label} ({rates['support']:,})")
        return "\n".join(filter(None, lines))
