"""A corpus of DEAL's size from templates: `python -m benchmarks.synthesis`.

It times the real command on an empty home, then reads the export as an outside script would. It
exits non-zero if a target is missed.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from agents.balance import total_variation
from agents.games.travel.acts import INTENTS, PHASES, STRATEGIES
from agents.synthesis.variety import distinct_share

DIALOGUES, TARGET_SECONDS = 1291, 30
SAMPLE, TARGET_DISTINCT = 150, 0.72
# The built-in catalogue has no digits, so any number in a text is a price.
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


def negolab(home: Path, *arguments: object) -> None:
    command = [sys.executable, "-m", "negolab", *map(str, arguments)]
    outside = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
    done = subprocess.run(
        command, env=outside | {"NEGOLAB_HOME": str(home)}, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home, path = Path(folder, "home"), Path(folder, "corpus.jsonl")
        began = time.perf_counter()
        negolab(home, "synthesize", "--corpus", "bench", "--dialogues", DIALOGUES, "--seed", 1)
        seconds = time.perf_counter() - began
        negolab(home, "export", "bench", "--out", path)
        dialogues = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]

    turns = [turn for dialogue in dialogues for turn in dialogue["turns"]]
    counts = Counter(dialogue["outcome"]["status"] for dialogue in dialogues)
    for turn in turns:
        counts.update({act["intent"] for act in turn["acts"]})
        counts.update(name for key in ("strategy", "phase") for name in turn["labels"].get(key, []))
    absent = [n for n in (*INTENTS, *STRATEGIES, *PHASES, "deal", "no_deal") if not counts[n]]
    prices = [
        float(number.replace(",", "")) in turn["prices"]
        for turn in turns
        for number in _NUMBER.findall(turn["text"])
    ]
    flagged = sum(bool(turn["meta"]["writing"]["faults"]) for turn in turns)
    distinct = distinct_share([t["text"] for d in dialogues[:SAMPLE] for t in d["turns"]]) or 0

    print(f"{len(dialogues):,} dialogues with {len(turns):,} turns in {seconds:.1f} s")
    print(f"{counts['deal']:,} deals; labels and outcomes that never occur: {absent or 'none'}")
    print(
        f"Total variation: intents {total_variation(counts, INTENTS):.3f}, "
        f"strategies {total_variation(counts, STRATEGIES):.3f}"
    )
    print(f"{sum(prices):,} of {len(prices):,} prices are in their plan; {flagged} turns flagged")
    print(f"Distinct utterances in the first {SAMPLE}, with digits masked: {distinct:.1%}")
    met = len(dialogues) == DIALOGUES and seconds < TARGET_SECONDS and distinct >= TARGET_DISTINCT
    sys.exit(not (met and all(prices) and not absent and not flagged))


if __name__ == "__main__":
    main()
