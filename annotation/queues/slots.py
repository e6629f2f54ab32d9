"""A slot names one question of an item: "FIELD:TURN". See `annotation.models.Item`."""

TEXT, PAIR = "text", "pair"
# The answers about a pair, as stored: the item's dialogue, its rival, or neither.
FIRST, SECOND, TIE = "first", "second", "tie"


def slot_of(field: int | str, turn: int | None = None) -> str:
    return f"{field}:{'' if turn is None else turn}"


def parts_of(slot: str) -> tuple[str, int | None]:
    field, _, turn = slot.partition(":")
    return field, int(turn) if turn else None
