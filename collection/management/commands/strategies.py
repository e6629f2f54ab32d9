"""negolab strategies: check a file of social strategies, or write out the built-in one."""

from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from agents.errors import InputError
from agents.wording.social.repertoire import built_in_text, repertoire_of
from agents.wording.social.trial import misread_lines
from collection.formats.files import read_file
from negolab.management.base import NegolabCommand


class Command(NegolabCommand):
    help = "Check a file of SOGO's social strategies, or write out the built-in one to edit."
    uses_project = False

    def arguments(self, parser: ArgumentParser) -> None:
        given = parser.add_mutually_exclusive_group()
        given.add_argument("path", type=Path, nargs="?", help="your file (default: the built-in)")
        given.add_argument("--out", type=Path, help="write the built-in file here")

    def run(self, **options: Any) -> dict[str, Any]:
        if options["out"]:
            _write(options["out"])
        repertoire = repertoire_of()
        if path := options["path"]:
            if not (text := read_file(path).text).strip():
                raise InputError(f"{path} is empty.")
            repertoire = repertoire_of(text, str(path))
        lines = Counter(group.strategy for group in repertoire.templates for _ in group.say)
        return {
            "templates": lines.total(),
            "strategies": dict(lines),
            "human": sum(len(group.say) for group in repertoire.templates if group.human),
            "misread": [{"template": t, "why": why} for t, why in misread_lines(repertoire)],
        }

    def describe(self, report: dict[str, Any]) -> str:
        lines = [f"{report['templates']} templates, of which {report['human']} claim to be human"]
        lines += (f"  {name}: {count}" for name, count in report["strategies"].items())
        if report["misread"]:
            lines.append("A chat will not offer these when the rules read them as another move:")
            lines += (f"  {each['why']}" for each in report["misread"])
        return "\n".join(lines)


def _write(path: Path) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(built_in_text())
    except OSError as error:
        raise InputError(f"{path} cannot be written: {str(error.strerror).lower()}.") from None
