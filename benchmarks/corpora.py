"""Import, export and pages on Deal or No Deal: `python -m benchmarks.corpora [--times 10]`.

Each size gets an empty SQLite home. The larger one repeats the corpus, with a word added to each
copy's chats so that none is skipped. It exits non-zero if a target is missed.
"""

import argparse
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.public_data import corpora_folder

PAGE_TARGET_MS = 200
LATER = "charts of a new search, which load after the page"


@dataclass(frozen=True)
class Cost:
    """`longest_wait` is what another writer, such as a live chat, waited at worst."""

    seconds: float
    cpu_seconds: float
    megabytes: float
    longest_wait: float
    output: str


def run(home: Path, *arguments: str | Path, beside_a_writer: bool = False) -> Cost:
    environment = os.environ | {"NEGOLAB_HOME": str(home), "DATABASE_URL": "", "REDIS_URL": ""}
    started, longest = time.perf_counter(), 0.0
    command = [sys.executable, "-m", *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            time.sleep(0.02)
            if beside_a_writer:
                longest = max(longest, wait_to_write(home))
        seconds, (_, process.returncode, usage) = time.perf_counter() - started, ended
        output.seek(0)
        text = output.read()
    if process.returncode:
        sys.exit(text)
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, megabytes, longest, text.splitlines()[-1])


def wait_to_write(home: Path) -> float:
    with closing(sqlite3.connect(home / "negolab.sqlite3", timeout=30)) as database:
        started = time.perf_counter()
        database.execute("BEGIN IMMEDIATE")
        return time.perf_counter() - started


def repeat(original: Path, times: int, out: Path) -> None:
    with out.open("w") as file:
        for copy in range(times):
            with original.open() as lines:
                file.writelines(line.replace(" <eos>", f" copy{copy} <eos>", 1) for line in lines)


def label_every_turn(corpus: Any) -> None:
    """The corpus comes with no labels, which would make its pages too easy."""
    from django.db import transaction

    from collection.models import Label, Turn
    from collection.store.filters import Filter
    from collection.store.labels import pack
    from collection.store.overview import overview_of
    from collection.store.rows import insert_rows
    from collection.store.schemes import acts_scheme

    scheme = acts_scheme(corpus, ["Offer", "Accept"])
    if not scheme.labels.exists():
        names = ("dialogue", "turn", "scheme", "value", "names", "source", "task", "standing")
        rest = (scheme.pk, '[{"intent": "Offer"}]', pack(["Offer"]), "rule", "predicted", True)
        turns = Turn.objects.exclude(text="").values_list("dialogue", "pk")
        with transaction.atomic():
            insert_rows(Label, names, [turn + rest for turn in turns])
    overview_of(corpus, Filter())


def time_pages() -> dict[str, tuple[float, float]]:
    """The median milliseconds, by the clock and of CPU, of five requests for each page."""
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "negolab.settings")
    django.setup()
    from django.test import Client

    from collection.models import Corpus
    from negolab.models import Membership, Role, User

    corpus = Corpus.objects.get()
    user = User.objects.get_or_create(username="benchmark")[0]
    Membership.objects.get_or_create(project=corpus.project, user=user, role=Role.RESEARCHER)
    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    label_every_turn(corpus)
    first, last = corpus.dialogues.earliest("pk").pk, corpus.dialogues.latest("pk").pk
    pages = {
        "list of corpora": "",
        "corpus": f"{corpus.pk}/",
        "its last page": f"{corpus.pk}/?after={last - 25}",
        "search, common word": f"{corpus.pk}/?text=deal",
        "search, absent word": f"{corpus.pk}/?text=zebra",
        "search, absent word, not ASCII": f"{corpus.pk}/?text=zèbre",
        "outcome and speaker": f"{corpus.pk}/?outcome=abandoned&speaker=b",
        "absent label": f"{corpus.pk}/?label=acts:Accept",
        "dialogue": f"dialogues/{last}/",
        "next match, of which there is none": f"dialogues/{first}/next/?text=zebra",
        "comparison": f"compare/?a={corpus.pk}&b={corpus.pk}",
    }

    def fetch(rest: str) -> tuple[float, float]:
        clock, cpu = time.perf_counter(), time.process_time()
        response = client.get(f"/p/{corpus.project.slug}/corpora/{rest}", follow=True)
        if response.status_code != 200:
            sys.exit(f"{rest} answered {response.status_code}")
        return (time.perf_counter() - clock) * 1000, (time.process_time() - cpu) * 1000

    times = {}
    for name, rest in pages.items():
        clock, cpu = zip(*(fetch(rest) for _ in range(5)), strict=True)
        times[name] = statistics.median(clock), statistics.median(cpu)
    times[LATER] = fetch(f"{corpus.pk}/figures/?text=deal")
    return times


def measure(source: Path, folder: Path) -> tuple[Cost, Cost]:
    home = folder / "home"
    # With no name this only lists the downloads, and so just sets the home up.
    run(home, "negolab", "download")
    arguments = ("negolab", "import", str(source), "--corpus", "c", "--json")
    imported = run(home, *arguments, beside_a_writer=True)
    exported = run(home, "negolab", "export", "c", "--out", folder / "out.jsonl")
    turns = json.loads(imported.output)["turns"]
    for name, cost in (("import", imported), ("export", exported)):
        print(
            f"{name}, {turns:,} turns: {cost.seconds:.1f} s, {cost.cpu_seconds:.1f} s of CPU, "
            f"{cost.megabytes:.0f} MB"
        )
    print(f"longest wait of another writer: {imported.longest_wait * 1000:.0f} ms", flush=True)
    return imported, exported


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=10, help="the larger size, in copies")
    parser.add_argument("--pages", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.pages:
        print(json.dumps(time_pages()))
        return 0
    corpora = corpora_folder()
    original = Path(corpora) / "dealornodeal" / "data.txt"
    if not original.is_file():
        print(f"Skipped: no {original}. Point NEGOLAB_CORPORA at the folder of corpora.")
        return 0
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        imported, exported = measure(original, Path(small))
        repeat(original, options.times, source := Path(large) / "data.txt")
        more_imported, more_exported = measure(source, Path(large))
        pages = json.loads(run(Path(large) / "home", "benchmarks.corpora", "--pages").output)
    for name, (clock, cpu) in pages.items():
        print(f"{name}: {clock:.0f} ms, {cpu:.0f} ms of CPU")
    most = 1.2 * options.times
    targets = {
        "import in under 10 s": imported.seconds < 10,
        "export in under 3 s": exported.seconds < 3,
        "import grows in step": more_imported.seconds <= most * imported.seconds,
        "export grows in step": more_exported.seconds <= most * exported.seconds,
        "export memory stays flat": more_exported.megabytes <= 1.2 * exported.megabytes,
        f"pages in under {PAGE_TARGET_MS} ms": all(
            clock < PAGE_TARGET_MS for name, (clock, _) in pages.items() if name != LATER
        ),
    }
    for name, met in targets.items():
        print(f"{'met' if met else 'MISSED'}: {name}")
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main())
