import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.dialogue import Act, Dialogue, Outcome, Turn
from collection.store.masking import Masker

HIDDEN = {
    "[EMAIL]": [
        "ann.o'neil+jobs@mail.example.co.uk",
        "JÖRG@beispiel.de",
        "ann (at) example (dot) org",
        "ann at example dot com",
        "ann at gmail.com",
        "ann99@gmail",
    ],
    "[PHONE]": [
        "555-867-5309",
        "(415) 555-0100",
        "1-800-555-0199",
        "415.555.2671",
        "4155552671",
        "+44 7700 900123",
        "+49 (30) 1234567",
        "+14155552671",
        "07700 900123",
        "06 12 34 56 78",
        "98765 43210",
    ],
    "[WORKER_ID]": [
        "A2K9XQ7TLMW4ZB",
        "AQ3RTLMNBVCXZ",
        "a2k9xq7tlmw4zb",
        "5f3a9c1b7e2d4f6a8b0c1d2e",
    ],
}
HARMLESS = [
    "I want 120,000 USD, not 90000",
    "between 90000-120000 or 60 000 - 75 000",
    "salaries of 60000 90000 120000",
    "850 900 1000 are my three prices",
    "90 000 120 000",
    "$4155552671 is absurd",
    "1.200.000 or 1200000.50 or 1000000000",
    "+20 000 000 on top",
    "call it 1250000, or call me at 125,000",
    "2 books@5.Deal? 3 hats @ 2.50",
    "ABSOLUTELY UNACCEPTABLE, AROUND120000 is ACCEPTABLE",
    "from 01.02.2025 10 hours, or 2025-02-01 09 hours",
    "I am at home. Come at 5",
    "1 2 3 0 1 2 0 4 1 2",
    "see https://ads.example.org/bikes/6122134541.html or www.example.com/p?ie=8&qid=1496341531",
]


@pytest.mark.parametrize(("mask", "secret"), [(m, s) for m, all in HIDDEN.items() for s in all])
def test_contacts_are_masked_and_the_price_beside_them_is_not(mask, secret):
    masked = Masker().text(f"For 120,000: {secret}. Or $90000.")
    assert masked == f"For 120,000: {mask}. Or $90000."


@pytest.mark.parametrize("text", HARMLESS)
def test_amounts_and_dates_are_left_alone(text):
    assert Masker().text(text) == text


def test_what_is_announced_is_masked_in_a_shape_that_would_otherwise_pass():
    assert Masker().text("call me on 867-5309") == "call me on [PHONE]"
    assert Masker().text("https://wa.me/4155552671") == "https://wa.me/[PHONE]"
    assert Masker().text("www.example.org/ 4155552671") == "www.example.org/ [PHONE]"
    assert Masker().text("my ID is AQWRTLMNBVCXZ") == "my ID is [WORKER_ID]"


def test_a_held_id_is_masked_everywhere_unless_it_could_be_a_word_or_a_price():
    masker = Masker([("sona_77", "w-1"), ("salary", "w-2"), ("90000", "w-2"), ("email", "w-2")])
    turns = (Turn("a", "SONA_77 wants a salary of 90000, a@b.org"),)
    texts = [
        masker.dialogue(Dialogue("d", turns, meta={"workers": {"a": worker}})).turns[0].text
        for worker in ("w-3", "w-2")
    ]
    assert texts == [
        "[WORKER_ID] wants a salary of 90000, [EMAIL]",
        "[WORKER_ID] wants a [WORKER_ID] of 90000, [EMAIL]",
    ]


def test_every_part_of_a_record_is_masked_and_ids_stay_distinct():
    turn = Turn("a", "hi", (Act("Offer", "contact", "555-867-5309"),), meta={"WorkerId": "bob"})
    scenario = {"notes": ["ask ann@example.org"], "time": "1496341307"}
    first, second = (
        Masker().dialogue(Dialogue(f"chat-{worker}", (turn,), scenario=scenario))
        for worker in ("A2K9XQ7TLMW4ZB", "A2K9XQ7TLMW4ZC")
    )
    assert first.id != second.id
    assert first.scenario == {"notes": ["ask [EMAIL]"], "time": "1496341307"}
    assert not any(secret in repr(first) for secret in ("A2K9", "5309", "bob"))


secrets = st.sampled_from([secret for all in HIDDEN.values() for secret in all])
words = st.sampled_from(["🙂", "hat", "naïve", "120,000"])


@given(st.lists(words | secrets, min_size=1, max_size=6))
def test_spans_follow_their_words(pieces):
    spans, text = [], ""
    for piece in pieces:
        spans.append({"start": len(text), "end": len(text + piece), "text": piece, "label": "x"})
        spans.append({"start": len(text) + 1, "end": len(text + piece), "label": "tail"})
        text += f"{piece}; "
    [turn] = Masker().dialogue(Dialogue("d", (Turn("a", text, labels={"marks": spans}),))).turns
    for piece, whole, tail in zip(pieces, *[iter(turn.labels["marks"])] * 2, strict=True):
        mask = next((mask for mask, all in HIDDEN.items() if piece in all), None)
        assert turn.text[whole["start"] : whole["end"]] == whole["text"] == (mask or piece)
        assert turn.text[tail["start"] : tail["end"]] == (mask or piece[1:])


@given(st.lists(secrets | words | st.text("0123456789 -.@a+(", max_size=8)).map("".join))
def test_masking_twice_changes_nothing(text):
    masker = Masker([("sona_77", "w-1")])
    assert masker.text(masker.text(text)) == masker.text(text)


@pytest.mark.parametrize("speaker", ["5f8a1b2c3d4e5f6a7b8c9d0e", "+44 7700 900123"])
def test_a_speakers_id_leaves_neither_as_a_name_nor_as_a_key(speaker):
    meta = {"workers": {speaker: "w-0123456789"}, "people": [{"worker_id": 48213, "pay": 48000}]}
    outcome = Outcome("deal", scores={speaker: 5})
    masked = Masker().dialogue(Dialogue("d", (Turn(speaker, "Hi"),), outcome=outcome, meta=meta))
    assert speaker not in repr(masked)
    assert [*masked.outcome.scores] == [*masked.meta["workers"]] == [masked.turns[0].speaker]
    assert masked.meta["people"] == [{"worker_id": "[WORKER_ID]", "pay": 48000}]
