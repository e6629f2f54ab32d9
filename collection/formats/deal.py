"""DEAL: travel negotiations in a table, with the labels spelt as its paper spells them."""

from collections.abc import Iterator
from typing import Any

from agents.dialogue import ACCEPT, REJECT, Act, Dialogue, Outcome, Turn
from agents.errors import InputError
from agents.games.travel.acts import INTENTS, PHASES, STRATEGIES
from collection.formats.cells import dialogues_in, is_missing, items_in, number_in
from collection.formats.columns import KNOWN_HEADINGS
from collection.formats.files import File
from collection.formats.format import Format, options
from collection.formats.tables import Row, Table, column_key, read_table
from collection.models import Scheme
from collection.store.schemes import SchemeSpec
from collection.store.staging import Credit

_COLUMNS = ("speaker", "utterance", "intent", "negotiation_strategy", "negotiation_stage")
_SPEAKERS = {"0": "traveler", "1": "agent", "traveler": "traveler", "agent": "agent"}
_INTENTS: dict[str, tuple[str, ...]] = {column_key(name): (name,) for name in INTENTS} | {
    "greetask": ("Greet", "Ask"),
    "greetinform": ("Greet", "Inform"),
    "negotiateremoveyaddx": ("Negotiate remove-X", "Negotiate add-X"),
    "negotiateremovexaddy": ("Negotiate remove-X", "Negotiate add-X"),
}
# The files swap one strategy's name with one phase's.
_NAMES = {
    "strategy": {column_key(name): name for name in STRATEGIES} | {"problemsolving": STRATEGIES[0]},
    "phase": {column_key(name): name for name in PHASES} | {"problemidentification": PHASES[1]},
}


def _is_deal(table: Table) -> bool:
    return all(table.column(name) is not None for name in (*_COLUMNS, "travel_persona"))


def read(file: File) -> Iterator[Dialogue]:
    table = read_table(file, KNOWN_HEADINGS)
    columns = {name: table.require(name) for name in _COLUMNS}
    persona = table.column("travel_persona")
    ids, content = table.require("conversation_id", "id"), [columns["utterance"], columns["intent"]]
    groups = dialogues_in(table, ids, table.column("turn_no"), content)
    for key, rows in groups.items():
        turns = [_turn(row, columns, persona, table.place(row)) for row in rows]
        endings = [i for turn in turns for i in turn.intents if i in (ACCEPT, REJECT)]
        outcome = Outcome("deal" if endings[-1] == ACCEPT else "no_deal") if endings else Outcome()
        yield Dialogue(key, tuple(turn for turn in turns if turn.text), "travel", outcome=outcome)


def _turn(row: Row, columns: dict[str, int], persona: int | None, place: str) -> Turn:
    cells = {name: row.get(column) for name, column in columns.items()}
    number = number_in(cells["speaker"])
    speaker = _SPEAKERS.get(cells["speaker"].lower() if number is None else str(number))
    if speaker is None:
        raise InputError(
            f"{place}: “speaker” is “{cells['speaker']}”, but should be 0 for the traveler or 1 "
            "for the agent."
        )
    acts = None
    if not is_missing(intent := cells["intent"]):
        acts = tuple(map(Act, _INTENTS.get(column_key(intent), (intent,))))
    labels: dict[str, Any] = {}
    for key, heading in (("strategy", "negotiation_strategy"), ("phase", "negotiation_stage")):
        if not is_missing(name := cells[heading]):
            labels[key] = [_NAMES[key].get(column_key(name), name)]
    if speaker == "traveler" and not is_missing(row.get(persona)):
        aspects = (str(item).strip() for item in items_in(row.get(persona), place))
        labels["persona"] = list(dict.fromkeys(filter(None, aspects)))
    return Turn(speaker, cells["utterance"], acts, labels=labels)


FORMAT = Format(
    "deal",
    "DEAL",
    lambda file: _is_deal(read_table(file, KNOWN_HEADINGS)),
    read,
    author="DEAL",
    credit=Credit(
        "Priya, Desai, Joshi, Ramnani, Maitra, Sengupta and Ekbal, “TRIP Negotiator: A Travel "
        "Persona-aware Reinforced Dialogue Generation Model for Personalized Integrative "
        "Negotiation in Tourism”.",
        "Not stated by its authors",
        "DEAL's labels were mapped to the names in its paper. The file swaps two of them: its "
        "strategy “problem-solving” is here “problem identification”, and its stage "
        "“problem_identification” is the phase “problem-solving”. Greet-Ask, Greet-Inform and "
        "Negotiate-Remove-Y-Add-X each became two acts. Rows with no text were dropped, and the "
        "outcome is taken from the last Accept or Reject. A language model wrote the text, and "
        "people post-edited it.",
    ),
    schemes=(
        SchemeSpec(Scheme.ACTS, "Acts", Scheme.Type.ACTS, options=options(*INTENTS)),
        SchemeSpec("strategy", "Strategy", Scheme.Type.SINGLE, options=options(*STRATEGIES)),
        SchemeSpec("phase", "Phase", Scheme.Type.SINGLE, options=options(*PHASES)),
        SchemeSpec("persona", "Persona", Scheme.Type.SET),
    ),
)
