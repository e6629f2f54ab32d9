"""The data card. It holds no date, path or snapshot name, so equal data has an equal card."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from collection.formats.provenance import NO_CREDIT, NO_LICENCE
from training.exports.dataset import SPLITS, TRAIN
from training.exports.selection import LABELS, TEXTS

Facts = Mapping[str, Any]

_MOST_ROWS = 60
_SOURCES = {
    "human": "people, in negolab",
    "import": "came with the imported corpus",
    "rule": "rules or templates",
    "model": "a model",
    "simulation": "simulation",
}


def card_text(facts: Facts, counts: Facts, about_files: Sequence[str] = ()) -> str:
    """Markdown. `counts` is a Tally's, and `about_files` holds the format's own paragraphs."""
    blocks = [
        f"# Data card: {_plain(facts['corpus'])}",
        *_origin(facts),
        *_counts(counts, frozen="sha256" in facts),
        *_labels(facts, counts),
        *_splits(facts),
        *_balance(facts),
        *_dropped(facts, counts),
        *(["## Files", *about_files] if about_files else []),
    ]
    return "\n\n".join(blocks) + "\n"


def withdrawal_notice(facts: Facts) -> str:
    if not facts.get("withdrawn"):
        return ""
    return (
        f"Dialogues erased from this snapshot because a worker withdrew: {facts['withdrawn']:,}. "
        f"Its SHA-256 was first {facts['first_sha256']}. Files exported and models trained before "
        "then still hold their words: replace them. Agreement and weights date from before."
    )


def unlabelled_splits(facts: Facts, counts: Facts) -> list[str]:
    """A warning for each scheme that cannot be learnt or scored on some split."""
    return [gap for scheme in facts["schemes"] if (gap := _unlabelled_splits(scheme, counts))]


def _unlabelled_splits(scheme: Facts, counts: Facts) -> str:
    labelled = counts.get("labels", {}).get(scheme["key"], {})
    bare = [s for s in SPLITS if s in counts.get("dialogues", {}) and s not in labelled]
    if not (labelled and bare):
        return ""
    return f"Nothing in the {' or '.join(bare)} split is labelled under “{scheme['key']}”."


def _origin(facts: Facts) -> Iterator[str]:
    if notice := withdrawal_notice(facts):
        yield f"**{notice}**"
    yield "## Origin"
    rows = {
        "Credit": facts["credit"] or NO_CREDIT,
        "Licence": facts["licence"] or NO_LICENCE,
        "Notes": facts["notes"],
        "Filter": facts["filter"] or "None",
        "Text": TEXTS[facts["text"]],
        "Labels": LABELS[facts["labels"]],
        "Snapshot's SHA-256": facts.get("sha256"),
        "Part": "only" in facts and f"The {facts['only']} split alone.",
    }
    yield "\n".join(f"- {name}: {_plain(value)}" for name, value in rows.items() if value)


def _counts(counts: Facts, *, frozen: bool) -> Iterator[str]:
    yield "## Counts"
    dialogues, turns = counts.get("dialogues", {}), counts.get("turns", {})
    rows = [[s, dialogues[s], turns.get(s, 0)] for s in SPLITS if frozen and s in dialogues]
    rows.append(["all", sum(dialogues.values()), sum(turns.values())])
    yield _table(["Split", "Dialogues", "Turns with text"], rows)
    lines = {
        "Outcomes": _listed(counts.get("outcomes", {})),
        "Dialogues by source": _listed(counts.get("sources", {})),
        "Turns by source": _listed(counts.get("writers", {})),
        "Post-edited turns, by source of the edit": _listed(counts.get("edits", {})),
        "Workers, under pseudonyms": f"{counts['workers']:,}" if counts["workers"] else "",
    }
    yield "\n".join(f"- {name}: {value}" for name, value in lines.items() if value)
    if simulated := counts.get("sources", {}).get("simulation"):
        yield f"**Simulated dialogues, which no real worker wrote: {simulated:,}.**"


def _labels(facts: Facts, counts: Facts) -> Iterator[str]:
    yield "## Labels"
    if not facts["schemes"]:
        yield "There are no labels."
    for scheme in facts["schemes"]:
        key, units = scheme["key"], f"{scheme['unit'].capitalize()}s"
        yield f"### {_plain(scheme['title'])} ({_plain(key)})"
        state = counts.get("states", {}).get(key, {})
        lines = [f"{units} labelled: {state.get('labelled', 0):,}"]
        for source, authors in counts.get("labellers", {}).get(key, {}).items():
            named = [_plain(author) for author in authors if author]
            who = ", ".join(named) if len(named) <= 8 else f"{len(named):,} authors"
            origin = _SOURCES[source] + (f" ({who})" if who else "")
            lines.append(f"Source “{source}”, {origin}: {sum(authors.values()):,}")
        notes = {
            "unlabelled": f"{units} without a label",
            "stale": "Labels given to another wording of the turn than the one here",
            "disputed": f"{units} whose judgements differ",
        }
        lines += [f"{note}: {state[name]:,}" for name, note in notes.items() if name in state]
        yield "\n".join(f"- {line}" for line in lines)
        by_split = counts.get("labels", {}).get(key, {})
        splits = [split for split in SPLITS if split in counts.get("dialogues", {})]
        totals = sum(map(Counter, by_split.values()), Counter[str]())
        names = sorted(totals, key=lambda name: (-totals[name], name))
        if names:
            rows = [[name, *(by_split.get(s, {}).get(name, 0) for s in splits)] for name in names]
            yield _table(["Label", *(splits if "sha256" in facts else [units])], rows)
        if gap := _unlabelled_splits(scheme, counts):
            yield f"**{_plain(gap)}**"
    yield "## Agreement"
    sentences = "\n".join(f"- {_plain(sentence)}" for sentence in facts["agreement"])
    yield sentences or "Not measured: no annotator has labelled these dialogues in negolab."


def _splits(facts: Facts) -> Iterator[str]:
    if "splitting" in facts:
        yield "## Splits"
        yield " ".join([f"Seed {facts['seed']}.", *facts["splitting"]])


def _balance(facts: Facts) -> Iterator[str]:
    if not (balance := facts.get("balance")):
        return
    yield "## Balancing"
    yield " ".join(map(_plain, balance["notes"]))
    for title, sides in balance["distributions"].items():
        before, after = sides["before"], sides["after"]
        rows = [[name, before[name], round(after[name])] for name in sorted(before)]
        yield _table([f"{title} in {TRAIN}", "Before", "After"], rows)
    if weights := balance["class_weights"]:
        yield "For a loss that weighs each label, use these in place of the weights in the records:"
        yield _table(["Label", "Class weight"], [[n, f"{w:g}"] for n, w in sorted(weights.items())])


def _dropped(facts: Facts, counts: Facts) -> Iterator[str]:
    yield "## What was dropped"
    dropped = list(facts["dropped"])
    if facts.get("withdrawn"):
        dropped.append(["Withdrawn after the snapshot was made", facts["withdrawn"]])
    if dropped:
        yield _table(["Reason", "Dialogues"], dropped)
    else:
        yield "Every dialogue that the corpus holds was taken."
    if sampling := counts.get("sampling"):
        yield (
            f"Training turns that balancing leaves out: {sampling.get('dropped', 0):,}. "
            f"Repeats that it adds: {sampling.get('added', 0):,}. "
            "The tables under Counts and Labels count every turn once."
        )
    yield "## Privacy"
    masks = _listed(counts.get("masks", {})) or "none"
    yield (
        "Workers appear under pseudonyms. E-mail addresses, phone numbers and worker IDs are "
        f"masked by pattern. Masks in the turns: {masks}. Names and street addresses are not "
        "looked for, so read the text before you publish it."
    )


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{_plain(name)} {count:,}" for name, count in sorted(counts.items()))


def _table(header: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    def line(cells: Iterable[Any]) -> str:
        return f"| {' | '.join(f'{c:,}' if isinstance(c, int) else _plain(c) for c in cells)} |"

    # An alignment mark would become a style attribute on the snapshot's page, which the CSP bars.
    rule = "|---" * len(header) + "|"
    table = "\n".join([line(header), rule, *map(line, rows[:_MOST_ROWS])])
    more = len(rows) - _MOST_ROWS
    return f"{table}\n\nAnd {more:,} more." if more > 0 else table


def _plain(text: str) -> str:
    """People's text, with nothing that Markdown would act on."""
    return re.sub(r"[\\`*\[\]<>|&]|(?<!\w)_|_(?!\w)", r"\\\g<0>", " ".join(text.split()))
