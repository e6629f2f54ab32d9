"""The rules and the SVM on NegoChat: `python -m benchmarks.understanding`.

It exits non-zero if a target is missed. Use `--development` while changing the rules: it leaves
the held-out dialogues unread.
"""

import argparse
import os
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import django

from agents.dialogue import MAIN_INTENTS, Dialogue
from agents.games import game_of
from agents.understanding import understander_of
from agents.understanding.features import PAPER_GROUPS
from agents.understanding.manifest import ACTS
from agents.understanding.svm import Svm
from agents.understanding.understander import SURE, Understander
from benchmarks.public_data import corpora_folder
from training.ml.examples import Selection
from training.ml.scores import Pair, metrics_of, readings
from training.ml.svm import Settings, cross_readings, examples_of, fit

# Set aside before the first rule was written.
HELD_OUT = {str(number) for number in random.Random(0).sample(range(70), 20)}
PEOPLE = Selection(ACTS)
VARIANTS = {
    "SVM": Settings(),
    "SVM without the rules' cues": Settings(groups=("words", "context", "pairs", "letters")),
    "SVM, unigrams and context": Settings(groups=PAPER_GROUPS, cost=2),
}
HOSTILE = ("9 ", "a", "not ", "car 10 ", "no, ", "one hundred ", "1,", "i we that is ", "90k. ")


def negochat() -> list[Dialogue]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "negolab.settings")
    django.setup()
    from collection.formats.files import files_in
    from collection.formats.negochat import FORMAT

    corpora = corpora_folder()
    folder = Path(corpora) / "negochat"
    if not folder.is_dir():
        print(f"Skipped: no {folder}. Point NEGOLAB_CORPORA at the folder that holds negochat.")
        sys.exit(0)
    return [d for file in filter(FORMAT.fits, files_in(folder)) for d in FORMAT.read(file)]


def row(title: str, pairs: Sequence[Pair]) -> tuple[float, float]:
    metrics = metrics_of(pairs, ACTS)
    scores = [metrics["labels"][intent]["f1"] for intent in MAIN_INTENTS]
    cells = (f"{s:.3f}" for s in (metrics["macro_f1"], *scores, metrics["offer_pair_f1"]))
    print(f"| {title} | {len(pairs)} | {' | '.join(cells)} |", flush=True)
    return metrics["macro_f1"], metrics["offer_pair_f1"]


def calibration(title: str, pairs: Sequence[Pair]) -> None:
    for low, high in ((0, SURE), (SURE, 0.8), (0.8, 1.01)):
        band = [(t, r) for t, r in pairs if low <= r.meta["confidence"][ACTS] < high]
        right = sum(set(turn.intents) == set(read.intents) for turn, read in band)
        print(f"{title}, confidence from {low}: all intents right in {right} of {len(band)} turns")


def milliseconds(calls: Iterable[Callable[[], object]]) -> list[float]:
    """CPU time, which other programs disturb less than the clock's."""
    times = []
    for call in calls:
        start = time.process_time()
        call()
        times.append(1000 * (time.process_time() - start))
    return times


def speed(model: Understander, dialogues: Sequence[Dialogue]) -> float:
    game = game_of("job")
    times = milliseconds(
        partial(model.read, game, dialogue.turns[:index], turn.speaker, turn.text)
        for dialogue in dialogues
        for index, turn in enumerate(dialogue.turns)
        if PEOPLE.hears(turn)
    )
    hostile = milliseconds(
        partial(model.read, game, (), "employer", (piece * 2000)[:2000]) for piece in HOSTILE
    )
    slow = statistics.quantiles(times, n=100)[-1]
    print(
        f"{model.name}: median {statistics.median(times):.2f} ms a turn, 99th percentile "
        f"{slow:.2f} ms, worst hostile message of 2,000 characters {max(hostile):.0f} ms"
    )
    return slow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true")
    development = parser.parse_args().development
    dialogues = [d for d in negochat() if not (development and d.id in HELD_OUT)]
    seen = [d for d in dialogues if d.id not in HELD_OUT]
    unseen = seen if development else [d for d in dialogues if d.id in HELD_OUT]
    name = "development" if development else "held out"

    print(f"| Reader | Turns | Macro F1 | {' | '.join(MAIN_INTENTS)} | Offered values |")
    rules = understander_of()
    if not development:
        row(f"Rules, {len(seen)} development", readings(rules, seen, PEOPLE))
    ruled = readings(rules, unseen, PEOPLE)
    rules_f1, rules_pairs = row(f"Rules, {len(unseen)} {name}", ruled)
    results = {}
    for title, settings in VARIANTS.items():
        read = cross_readings(dialogues, PEOPLE, settings)
        row(f"{title}, all {len(dialogues)}", [pair for pairs in read.values() for pair in pairs])
        pairs = [pair for dialogue in unseen for pair in read[dialogue.id]]
        results[title] = (*row(f"{title}, {len(unseen)} {name}", pairs), pairs)
    svm_f1, svm_pairs, svm_read = results["SVM"]
    calibration(f"Rules, {name}", ruled)
    calibration(f"SVM, {name}", svm_read)
    svm = Svm("SVM", ACTS, fit(examples_of(dialogues, PEOPLE, Settings()), Settings()))
    slowest = max(speed(model, dialogues) for model in (rules, svm))

    targets = {
        "rules macro F1 of 0.70": rules_f1 >= 0.70,
        "SVM macro F1 of 0.80": svm_f1 >= 0.80,
        "offered values F1 of 0.85": min(rules_pairs, svm_pairs) >= 0.85,
        "10 ms a turn": slowest < 10,
    }
    if missed := [target for target, met in targets.items() if not met]:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
