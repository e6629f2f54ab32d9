from argparse import ArgumentParser
from typing import Any

from collection.formats.downloads import DOWNLOADS, download_named
from collection.formats.importing import describe_import, import_download
from negolab.management.base import NegolabCommand


class Command(NegolabCommand):
    help = "Download an openly hosted corpus and import it. With no name, list them."

    def arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help=", ".join(DOWNLOADS))
        parser.add_argument("--corpus", help="the corpus to make or add to (default: the name)")

    def run(self, **options: Any) -> dict[str, Any]:
        if options["name"] is None:
            listed = {
                name: {"licence": download.format.credit.licence, "origin": download.origin}
                for name, download in DOWNLOADS.items()
            }
            return {"downloads": listed}
        download = download_named(options["name"])
        credit = download.format.credit
        self.progress(f"{credit.credit}\nLicence: {credit.licence}\nFrom: {download.origin}")
        corpus = options["corpus"] or options["name"]
        return import_download(options["project"], download, corpus, self._while_fetching)

    def describe(self, report: dict[str, Any]) -> str:
        if "downloads" not in report:
            return describe_import(report)
        return "\n".join(
            f"{name}\n  Licence: {about['licence']}\n  From: {about['origin']}"
            for name, about in report["downloads"].items()
        )

    def _while_fetching(self, fraction: float, message: str) -> None:
        if not fraction:
            self.progress(message)
