"""The options that the `export` and `snapshot` commands share."""

from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from collection.models import Corpus, Dialogue, Source
from collection.store.filters import Filter
from training.exports.selection import LABELS, TEXTS, Selection, check_names

NAMES = (
    "text",
    "labels",
    "simulated",
    "search",
    "label",
    "speaker",
    "source",
    "condition",
    "outcome",
)


def add_selection(parser: ArgumentParser, labels: str) -> None:
    group = parser.add_argument_group("what to take from a corpus")
    group.add_argument("--text", choices=TEXTS, help="the wording (default: edited)")
    group.add_argument("--labels", choices=LABELS, help=f"whose labels (default: {labels})")
    group.add_argument("--simulated", action="store_true", help="include simulated dialogues")
    group.add_argument(
        "--search", metavar="WORDS", help="dialogues with a turn that has these words"
    )
    group.add_argument("--label", metavar="SCHEME[:NAME]", help="dialogues with such a label")
    group.add_argument("--speaker", help="dialogues in which this speaker has a turn")
    group.add_argument(
        "--source", choices=Source.values, help="dialogues with text from this source"
    )
    group.add_argument("--condition", help="dialogues in this condition")
    outcomes = [status for status in Dialogue.Status.values if status != Dialogue.Status.OPEN]
    group.add_argument("--outcome", choices=outcomes, help="dialogues that ended so")


def selection_in(options: Mapping[str, Any], corpus: Corpus, labels: str) -> Selection:
    scheme, _, label = (options["label"] or "").partition(":")
    wanted = {name: options[name] for name in ("speaker", "source", "condition", "outcome")}
    wanted |= {"text": options["search"], "scheme": scheme, "label": label}
    wanted["simulated"] = options["simulated"]
    given = Filter.from_json({name: value for name, value in wanted.items() if value})
    check_names(given, corpus)
    return Selection(given, options["text"] or "edited", options["labels"] or labels)
