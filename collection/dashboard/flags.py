"""Quality flags. They point a researcher to a chat, and never reject anyone.

Honest people paste, dictate and repeat themselves too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import median

from collection.dashboard.cohorts import Cohort
from collection.dashboard.wages import seconds_taken
from collection.models import WayOut

PASTING, SPEED, REPEATS = "Pasting", "Speed", "Repeated text"
KINDS = (PASTING, SPEED, REPEATS)

# Shorter texts, such as "I agree" or a value copied from the scorecard, show nothing.
LONG = 40
REPEATED_LENGTH, REPEATED_TIMES = 15, 3
SHARED_LENGTH = 60
CHARACTERS_A_SECOND = 20
# A third of the condition's median time, once this many have completed it.
RUSHED_SHARE, ENOUGH_PEOPLE = 1 / 3, 5


@dataclass(frozen=True, slots=True)
class Flag:
    kind: str
    evidence: str


def mark_of(text: str, signals: Mapping[str, int] | None) -> str | None:
    """PASTING or SPEED, if the way that this message was entered deserves a look."""
    if not signals or len(text) < LONG:
        return None
    pasted = signals.get("pasted_characters", 0)
    if 2 * pasted >= len(text):
        return PASTING
    fast = 1000 * (len(text) - pasted) > CHARACTERS_A_SECOND * signals.get("typing_ms", 0)
    return SPEED if fast else None


def flags_of(cohort: Cohort) -> dict[str, list[Flag]]:
    """By pseudonym, for those who have any."""
    flags: dict[str, list[Flag]] = defaultdict(list)
    for pseudonym, flag in (*_of_messages(cohort), *_of_times(cohort)):
        flags[pseudonym].append(flag)
    return dict(flags)


def _of_messages(cohort: Cohort) -> Iterator[tuple[str, Flag]]:
    marks: dict[str, Counter[str | None]] = defaultdict(Counter)
    writers: dict[str, Counter[str]] = defaultdict(Counter)
    for author, text, signals in cohort.messages.values_list("author", "text", "meta__signals"):
        marks[author][mark_of(text, signals)] += 1
        if len(text) >= REPEATED_LENGTH:
            writers[" ".join(text.casefold().split())][author] += 1
    for author, own in marks.items():
        if own[PASTING]:
            yield author, Flag(PASTING, f"Pasted {own[PASTING]} of {own.total()} messages.")
        if own[SPEED] > 1:
            rate = f"more than {CHARACTERS_A_SECOND} characters a second"
            yield author, Flag(SPEED, f"Entered {own[SPEED]} of {own.total()} messages at {rate}.")
    for text, authors in writers.items():
        quoted = f"“{text[:79]}…”" if len(text) > 80 else f"“{text}”"
        for author, times in authors.items():
            if times >= REPEATED_TIMES:
                yield author, Flag(REPEATS, f"Wrote {quoted} {times} times.")
            elif len(authors) > 1 and len(text) >= SHARED_LENGTH:
                yield author, Flag(REPEATS, f"One of {len(authors)} people who wrote {quoted}.")


def _of_times(cohort: Cohort) -> Iterator[tuple[str, Flag]]:
    """Waiting is left out, and so are simulated workers, whose pace is a setting."""
    times: dict[str, dict[str, float]] = defaultdict(dict)
    completed = cohort.participants.filter(way_out=WayOut.COMPLETED, simulated=False)
    for person in completed.defer("reached", "scores"):
        working = (seconds_taken(person) or 0) - person.waited_seconds
        times[person.condition][person.pseudonym] = working
    for peers in times.values():
        usual = median(peers.values())
        for pseudonym, seconds in peers.items():
            if len(peers) >= ENOUGH_PEOPLE and seconds < RUSHED_SHARE * usual:
                evidence = f"Finished in {seconds:.0f} seconds; the median is {usual:.0f}."
                yield pseudonym, Flag(SPEED, evidence)
