"""A study that learns while it runs: `python -m benchmarks.adaptive`.

It exits non-zero if a target is missed. Settings were chosen on seeds from 100 up, and on
NegoChat's first 40 dialogues.
"""

import argparse
import sys
from statistics import fmean

from agents.dialogue import Dialogue
from benchmarks.adaptive import flips, policies, wizard, wording
from benchmarks.understanding import HELD_OUT, negochat

PARTS = ("balance", "wording", "wizard", "flips", "rates")
LAST = 30


def automation(dialogues: list[Dialogue], seeds: range) -> list[str]:
    """The seed draws only which turns are audited."""
    last = {dialogue.id for dialogue in dialogues[-LAST:]}
    print("| Dialogues | Turns | Skipped | Intents right | All acts right |")
    runs = [[t for t in wizard.replay(dialogues, seed) if t.dialogue in last] for seed in seeds]
    for seed, run in zip(seeds, runs, strict=True):
        wizard.summary(f"The last {LAST}, seed {seed}", run)
    seen = [turn for run in runs for turn in run]
    share, right = wizard.summary(f"The last {LAST}, all seeds", seen)
    wizard.summary("Of those, new to the rules", [t for t in seen if t.dialogue in HELD_OUT])
    targets = {"half the turns skipping the wizard": share >= 0.5, "95% right": right >= 0.95}
    return [target for target, met in targets.items() if not met]


def bad_labels(dialogues: list[Dialogue], seeds: range) -> list[str]:
    shares = [flips.found(dialogues, seed) for seed in seeds]
    print(
        f"Flips in the top tenth: {fmean(shares):.1%}, from {min(shares):.1%} to {max(shares):.1%}"
    )
    return [] if fmean(shares) >= 0.7 else ["70% of the flips"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, action="append", help="by default, all")
    parser.add_argument("--seeds", type=int, default=20, help="half as many for NegoChat's parts")
    parser.add_argument("--workers", type=int, default=100, help="in each simulated study")
    given = parser.parse_args()
    parts, seeds, missed = given.part or PARTS, range(max(given.seeds, 4)), []
    if "balance" in parts:
        missed += policies.balance(seeds, given.workers)
    if set(parts) - {"balance"}:
        real, fewer = sorted(negochat(), key=lambda d: int(d.id)), seeds[: len(seeds) // 2]
        if "wording" in parts:
            test = [d for d in real if d.id in HELD_OUT]
            wording.compare([d for d in real if d.id not in HELD_OUT], test, fewer)
        if "wizard" in parts:
            missed += automation(real, fewer)
        if "flips" in parts:
            missed += bad_labels(real, fewer)
        if "rates" in parts:
            policies.rates(real)
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
