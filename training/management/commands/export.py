from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agents.errors import InputError
from agents.games.domain import unknown_name
from negolab.management.base import NegolabCommand
from negolab.models import Project
from training.exports import arguments
from training.exports.card import withdrawal_notice
from training.exports.dataset import SPLITS, Dataset, corpus_dataset, nothing_in
from training.exports.format import FORMATS, Options
from training.exports.writing import format_for, size_of, write_export
from training.snapshots.shelf import snapshot_dataset


class Command(NegolabCommand):
    help = "Write a corpus or a snapshot to a file or a folder, with its data card."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="a corpus or a snapshot")
        parser.add_argument("--out", type=Path, required=True, help="the file or folder to write")
        parser.add_argument(
            "--format", choices=FORMATS, help="default: jsonl, or what the name's ending says"
        )
        parser.add_argument("--split", choices=SPLITS, help="one split of a snapshot")
        parser.add_argument("--scheme", help="libsvm: the labels (default: the intents)")
        parser.add_argument("--assistant", metavar="SPEAKER", help="chat: the side to learn")
        parser.add_argument(
            "--once", action="store_true", help="csv, xlsx: each turn once, with its copies"
        )
        parser.add_argument(
            "--from", dest="kind", choices=["corpus", "snapshot"], help="if both have this name"
        )
        arguments.add_selection(parser, "best")

    def run(self, **options: Any) -> dict[str, Any] | None:
        dataset, out = _dataset(options["project"], options), options["out"]
        if options["split"]:
            dataset = dataset.only(options["split"])
        format = options["format"] or format_for(out)
        report = write_export(
            dataset, out, format, Options(options["scheme"], options["assistant"], options["once"])
        )
        warnings = (withdrawal_notice(dataset.facts), "" if dataset.size else nothing_in(dataset))
        for warning in filter(None, (*warnings, report["caveat"])):
            self.progress(warning)
        # Standard output carries the data itself.
        return None if str(out) == "/dev/stdout" else report

    def describe(self, report: dict[str, Any]) -> str:
        lines = [
            f"Wrote {size_of(report)} to {report['path']}",
            *([f"Data card: {report['card']}"] if report["card"] else []),
            *(f"Masked as {mask}: {count:,}" for mask, count in report["masked"].items()),
            *(f"Left out: {count:,}. {reason}" for reason, count in report["dropped"].items()),
        ]
        return "\n".join(lines)


def _dataset(project: Project, options: dict[str, Any]) -> Dataset:
    name, kind = options["name"], options["kind"]
    corpus = project.corpora.filter(name=name).first() if kind != "snapshot" else None
    snapshot = project.snapshots.filter(name=name).first() if kind != "corpus" else None
    if corpus and snapshot:
        raise InputError(f"“{name}” is a corpus and a snapshot. Say which with --from.")
    if corpus:
        return corpus_dataset(corpus, arguments.selection_in(options, corpus, "best"))
    if snapshot is None:
        known = [*map(str, project.corpora.all()), *map(str, project.snapshots.all())]
        raise InputError(unknown_name(kind or "corpus or snapshot", name, known))
    for option in filter(options.get, arguments.NAMES):
        raise InputError(f"A snapshot is frozen, so --{option} cannot change it. Make a new one.")
    return snapshot_dataset(snapshot)
