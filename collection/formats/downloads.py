"""Fetches the corpora that their authors host openly, each at one fixed commit."""

import http.client
import os
import urllib.error
import urllib.request
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.formats import casino, deal, dealornodeal, limits, negochat
from collection.formats.files import files_in
from collection.formats.format import Format

_TIMEOUT_S = 30


@dataclass(frozen=True)
class Download:
    """Either single `files` of a GitHub repository, or one `folder` out of its archive."""

    format: Format
    repository: str
    commit: str
    files: tuple[str, ...] = ()
    folder: str = ""

    @property
    def origin(self) -> str:
        return f"{_host()}/{self.repository}/tree/{self.commit}"


DOWNLOADS = {
    download.format.name: download
    for download in (
        Download(
            negochat.FORMAT,
            "vaskonov/negochat_corpus",
            "6e32b86d3fff24d70b90bf40e8b2d3e63dcc878a",
            folder="negochat",
        ),
        Download(
            dealornodeal.FORMAT,
            "facebookresearch/end-to-end-negotiator",
            "bbb93bbf00f69fced75d5c0d22e855bda07c9b78",
            ("src/data/negotiate/data.txt",),
        ),
        Download(
            casino.FORMAT,
            "kushalchawla/CaSiNo",
            "2f6ed4a6a55110152a7699fbaa8150d6036314be",
            tuple(f"data/split/casino_{split}.json" for split in ("train", "valid", "test")),
        ),
        Download(
            deal.FORMAT,
            "priyanshu-profile/TRIP-NEGOTIATOR",
            "2adf82b48cbe53b4a7c8be3cb46ec769fbcfddab",
            ("sample_dataset.csv",),
        ),
    )
}


def download_named(name: str) -> Download:
    if name not in DOWNLOADS:
        raise InputError(unknown_name("download", name, DOWNLOADS))
    return DOWNLOADS[name]


def fetch(download: Download, folder: Path, progress: Callable[[str], None]) -> None:
    """Put the corpus's files, and nothing else, in `folder`."""
    base = f"{_host()}/{download.repository}"
    for file in download.files:
        progress(f"Downloading {PurePosixPath(file).name}")
        _save(f"{base}/raw/{download.commit}/{file}", folder / PurePosixPath(file).name)
    if download.folder:
        progress(f"Downloading {download.repository}")
        archive = folder / "repository.zip"
        _save(url := f"{base}/archive/{download.commit}.zip", archive)
        if not zipfile.is_zipfile(archive):
            raise InputError(f"{url} did not give a zip file.")
        for member in files_in(archive, archive.name):
            # Names read: the archive, the repository's own folder, then the path inside that.
            *_, name = parts = PurePosixPath(member.name).parts
            if parts[2:-1] == (download.folder,) and member.suffix == ".json":
                (folder / name).write_bytes(member.data)
        archive.unlink()


def _host() -> str:
    return (os.environ.get("NEGOLAB_CORPUS_HOST") or "https://github.com").rstrip("/")


def _save(url: str, path: Path) -> None:
    advice = "Download the file yourself and import it, or set NEGOLAB_CORPUS_HOST to a mirror."
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_S) as response, path.open("wb") as out:
            promised = response.length or 0
            while piece := response.read(limits.MEGABYTE):
                out.write(piece)
                if max(promised, out.tell()) > limits.FILE_BYTES:
                    limit = limits.megabytes(limits.FILE_BYTES)
                    raise InputError(f"{url} is larger than {limit}, the limit for one file.")
            if out.tell() < promised:
                raise InputError(f"{url} broke off before its end. Try again.")
    except urllib.error.HTTPError as error:
        raise InputError(f"{url} answered {error.code} {error.reason}. {advice}") from None
    except (OSError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise InputError(f"{url} could not be fetched: {cause}. {advice}") from None
