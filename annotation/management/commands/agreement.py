from argparse import ArgumentParser, BooleanOptionalAction
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agents.errors import InputError
from agents.games.domain import unknown_name
from annotation.agreement.options import RESAMPLES, Layout, Level, Options
from collection.formats.files import files_in
from negolab.management.base import NegolabCommand

if TYPE_CHECKING:
    from annotation.agreement.ratings import Sample
    from annotation.agreement.report import Report

MOST_RESAMPLES = 20_000


class Command(NegolabCommand):
    help = "Report how far raters agree, in a table of ratings or in a queue."
    text = ""

    def arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("file", nargs="?", type=Path, help="CSV, TSV or XLSX, wide or long")
        source.add_argument("--queue", help="the name of a queue")
        add = parser.add_argument
        add("--level", choices=list(map(str, Level)), help="default: nominal, or the scheme's")
        add("--scheme", default="", help="which of the queue's schemes (default: the first)")
        add("--resamples", type=int, default=RESAMPLES, help="for the intervals; 0 for none")
        add("--seed", type=int, default=0, help="draws the resamples")
        add("--out", type=Path, help="also write the report to a .csv, .tex or .svg file")
        add = parser.add_argument_group("where a file is not read as you meant it").add_argument
        add("--layout", choices=list(map(str, Layout)), help="rows: a row for each rater")
        add("--header", action=BooleanOptionalAction, help="whether the first row has headings")
        add("--sheet", default="", help="of a workbook")
        add("--raters", default="", help="the raters' columns in a wide table: A,B or 2,3")
        add("--item", default="", help="the column or columns that identify an item")
        add("--rater", default="", help="the column of raters in a long table")
        add("--label", default="", help="the column of labels in a long table")
        add("--dialogue", default="", help="the column whose groups are resampled whole")
        add("--order", default="", help="the whole scale from low to high: 1-6 or poor,fair,good")
        add("--missing", help="what marks a gap besides a blank, in place of NA and the like")
        add("--decimal", choices=[".", ","], default="", help="the decimal mark")

    def run(self, **options: Any) -> dict[str, Any]:
        from annotation.agreement.report import Report
        from annotation.agreement.tables import report_text

        if not 0 <= options["resamples"] <= MOST_RESAMPLES or options["seed"] < 0:
            raise InputError(f"--resamples is from 0 to {MOST_RESAMPLES:,}, and --seed from 0.")
        if options["out"] and options["out"].suffix.lower() not in (".csv", ".tex", ".svg"):
            raise InputError(f"--out {options['out']}: the name must end in .csv, .tex or .svg.")
        sample = _from_file(options) if options["file"] else _from_queue(options)
        report = Report(sample, options["resamples"], options["seed"])
        if options["out"]:
            _write(report, options["out"], options["file"])
        self.text = report_text(report)
        return report.to_json()

    def describe(self, report: dict[str, Any]) -> str:
        return self.text


def _from_file(options: dict[str, Any]) -> "Sample":
    from annotation.agreement.files import file_sample

    given = {part.name: options[part.name] for part in fields(Options)}
    given["level"] = Level(given["level"] or (Level.ORDINAL if given["order"] else Level.NOMINAL))
    given["layout"] = given["layout"] and Layout(given["layout"])
    files = files_in(options["file"])
    if (file := next(files, None)) is None or next(files, None):
        raise InputError(f"{options['file']} must be one table, not a folder or several files.")
    return file_sample(file, Options(**given))


def _from_queue(options: dict[str, Any]) -> "Sample":
    from annotation.agreement.scopes import at_level, sample_of, scheme_in

    for name in (part.name for part in fields(Options)):
        if name != "level" and options[name] not in (None, ""):
            raise InputError(f"--{name} says how to read a file, so it does not go with --queue.")
    queues = options["project"].queues.filter(corpus__hidden=False)
    if (queue := queues.filter(name=options["queue"]).first()) is None:
        names = queues.values_list("name", flat=True)
        raise InputError(unknown_name("queue", options["queue"], names))
    sample = sample_of(queue, scheme_in(queue, options["scheme"]))
    others = [scheme.key for scheme in queue.schemes if scheme.title != sample.title]
    if others and not options["scheme"]:
        sample.notes.append(f"The queue's other schemes (--scheme): {', '.join(others)}.")
    return at_level(sample, Level(options["level"])) if options["level"] else sample


def _write(report: "Report", path: Path, source: Path | None) -> None:
    from annotation.agreement.page import Page

    if source and path.exists() and path.samefile(source):
        raise InputError(f"--out {path} would overwrite the ratings. Choose another name.")
    try:
        path.write_text(Page(report).files[path.suffix.lower()[1:]], "utf-8", newline="")
    except OSError as error:
        raise InputError(f"{path} cannot be written: {str(error.strerror).lower()}.") from None
