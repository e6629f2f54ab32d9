"""Exports Deal or No Deal: `python -m benchmarks.exports [--times 10] [--formats jsonl csv]`.

Each figure is for a whole command, start-up included. The targets are for JSON Lines, except that
memory has to stay flat in every format. It exits non-zero if one is missed.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from benchmarks.corpora import Cost, repeat, run
from benchmarks.public_data import corpora_folder

TARGET_SECONDS = 3
# The corpus has no labels, so LibSVM has nothing to write.
FORMATS = ("jsonl", "csv", "xlsx", "parquet", "convokit", "negochat", "chat")


def measure(source: Path, folder: Path, formats: list[str]) -> dict[str, Cost]:
    home = folder / "home"
    turns = json.loads(run(home, "negolab", "import", source, "--corpus", "c", "--json").output)
    commands: dict[str, tuple[str | Path, ...]] = {
        name: ("export", "c", "--format", name, "--out", folder / name) for name in formats
    }
    commands["snapshot"] = ("snapshot", "c", "--name", "s")
    commands["snapshot as jsonl"] = ("export", "s", "--out", folder / "snapshot.jsonl")
    costs = {}
    for name, words in commands.items():
        cost = costs[name] = run(home, "negolab", *words)
        print(
            f"{name}, {turns['turns']:,} turns: {cost.seconds:.1f} s, "
            f"{cost.cpu_seconds:.1f} s of CPU, {cost.megabytes:.0f} MB",
            flush=True,
        )
    return costs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=10, help="the larger size, in copies")
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    options = parser.parse_args()
    formats = list(dict.fromkeys(["jsonl", *options.formats]))
    corpora = corpora_folder()
    original = Path(corpora) / "dealornodeal" / "data.txt"
    if not original.is_file():
        print(f"Skipped: no {original}. Point NEGOLAB_CORPORA at the folder of corpora.")
        return 0
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        small = measure(original, Path(first), formats)
        repeat(original, options.times, source := Path(second) / "data.txt")
        large = measure(source, Path(second), formats)
    seconds, most = small["jsonl"].seconds, 1.2 * options.times
    targets = {
        f"export in under {TARGET_SECONDS} s": seconds < TARGET_SECONDS,
        f"at most {most:g} times as long": large["jsonl"].seconds <= most * seconds,
    }
    for name in [*formats, "snapshot as jsonl"]:
        targets[f"flat memory, {name}"] = large[name].megabytes <= 1.2 * small[name].megabytes
    for name, met in targets.items():
        print(f"{'met' if met else 'MISSED'}: {name}")
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main())
