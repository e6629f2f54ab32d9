from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.dialogue import Act, Dialogue, Turn
from agents.errors import InputError
from agents.games import game_of, new_game
from agents.understanding import understander_of
from agents.understanding.division.clauses import clauses_of
from agents.understanding.division.extras import SPACY_FOLDER, missing_spacy
from agents.understanding.division.preferences import preferences_in
from agents.understanding.division.reader import load
from agents.understanding.replay import understood
from agents.understanding.understander import SURE

GAME = game_of("division", {"counts": {"book": 3, "hat": 2, "ball": 1}})
needs_spacy = pytest.mark.skipif(bool(missing_spacy()), reason=missing_spacy() or "")


@pytest.fixture(params=[None, pytest.param(SPACY_FOLDER, marks=needs_spacy)], scope="module")
def reader(request):
    return understander_of(request.param)


def table_after(reader, *texts):
    """The books, hats and balls of `a`, who speaks first."""
    turns = tuple(Turn("ab"[n % 2], text) for n, text in enumerate(texts))
    read = understood(Dialogue("d", turns, "division", GAME.scenario), reader)
    return tuple(read.turns[-1].meta["table"].values())


@pytest.mark.parametrize(
    ("text", "share"),
    [
        ("I want both hats", (0, 2, 0)),
        ("You can have the ball.", (3, 2, 0)),
        ("ball for me, the rest is yours", (0, 0, 1)),
        ("I take all but one book and you get the rest", (2, 0, 0)),
        ("I'll take everything and you get nothing", (3, 2, 1)),
        ("you get nothing", (3, 2, 1)),
        ("give me one of each", (1, 1, 1)),
        ("let's split the hats, I get the ball, you get the books", (0, 1, 1)),
        ("i wnat teh baskteball and two boks", (2, 0, 1)),
        ("ill take thehats", (0, 2, 0)),
        ("If you give me the ball, I will give you a book and two hats", (2, 0, 1)),
        ("I'll trade you the hats for the books and the ball", (3, 0, 1)),
        ("You can have everything except the ball", (0, 0, 1)),
        ("I get 2 books and you get 1", (2, 0, 0)),
        ("I love the ball, you can have everything else", (0, 0, 1)),
        ("No deal without the hats", (0, 2, 0)),
        ("Could I have one book, with the hats and the ball going to you?", (1, 0, 0)),
        ("Would you consider the ball and a book for me and both hats for you?", (1, 0, 1)),
        ("Ｉ’d like 2 BOOKS\u200b & the basket ball!!!", (2, 0, 1)),
    ],
)
def test_a_proposal_gives_a_whole_split(reader, text, share):
    assert table_after(reader, text) == share


@pytest.mark.parametrize(
    ("answer", "share"),
    [
        ("ok, I get the rest", (3, 0, 1)),
        ("I need at least one book", (2, 0, 1)),
        ("I just want one book", (2, 2, 1)),
        ("you can have the ball", (3, 0, 1)),
        ("I want the books and the ball", (0, 2, 0)),
        ("Hats are worthless to me.", (3, 0, 1)),
        ("I love reading. You took both hats last time.", (3, 0, 1)),
        ("Next round I'll give you the hats.", (3, 0, 1)),
        ("no way", (3, 0, 1)),
        ("I get nothing? No way", (3, 0, 1)),
        ("So I only get one hat? That's not fair", (3, 0, 1)),
        ("Can I have the books? No pressure", (0, 2, 1)),
        ("You want all the hats? No. I take the ball and the hats", (3, 0, 0)),
    ],
)
def test_an_answer_is_read_against_the_split_on_the_table(reader, answer, share):
    assert table_after(reader, "I want the books and the ball", answer) == share


def test_a_first_offer_can_be_taken_up_again(reader):
    talk = ("I want the hats", "I want the hats", "no", "fine, I accept your first offer")
    assert table_after(reader, *talk) == (0, 2, 0)


def test_each_clause_has_one_speech_act():
    text = (
        "Hi! No, what do you need? If you give me the ball I'll give you 2 books. Ok. Thanks, bye"
    )
    assert [clause.intent for clause in clauses_of(text)] == [
        *("Greeting", "Reject", "Elicit", "Request", "Offer", "Accept", "Gratitude", "Closing")
    ]


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("I'll take it", [Act("Accept")]),
        ("that doesn't work for me", [Act("Reject")]),
        ("I can't give you the ball", [Act("Reject", "ball")]),
        ("how much is the ball worth to you?", [Act("Elicit", "ball")]),
        ("I want two books. Deal?", [Act("Request", "book", 2)]),
    ],
)
def test_acts_name_only_what_was_said(reader, text, acts):
    reading = reader.read(GAME, (), "a", text)
    assert (list(reading.acts), reading.confidence >= SURE) == (acts, True)


@pytest.mark.parametrize(
    "text", ["ok let me think", "not sure", "ok but what do you value?", "I am fine, thanks"]
)
def test_a_hedge_accepts_nothing(text):
    read = understander_of().read
    assert Act("Accept") not in read(GAME, (), "a", text).acts
    assert Act("Accept") in read(GAME, (), "a", f"{text}... Deal!").acts


@pytest.mark.parametrize("text", ["", "asdf qwer", "I want 5 hats", "I take the rest", "yes no"])
def test_what_cannot_be_acted_on_is_unsure(reader, text):
    reading = reader.read(GAME, (), "a", text.replace("yes no", "yes. no."))
    assert reading.confidence < SURE
    assert reading.unclear == ("hat" if "5" in text else None)


PREFERENCES = [
    ("I love reading", {"book": True}),
    ("I really need the ball but I don't care about hats", {"ball": True, "hat": False}),
    (
        "I love hats and books, balls are worthless to me",
        {"hat": True, "book": True, "ball": False},
    ),
    ("The hats aren't worth anything to me", {"hat": False}),
    ("Do you like hats?", {}),
    ("You can have the ball", {}),
    ("I prefer hats to books", {"hat": True}),
    ("I need the ball, not the hats", {"ball": True}),
    ("I'd like the ball rather than the book", {"ball": True}),
    ("I need the hats and no books", {"hat": True}),
    ("I need more than just one book", {}),
    ("I want to get rid of the books", {}),
    ("I want to read your offer first", {}),
    ("I think the hats matter to you", {}),
    ("The books have no real value", {"book": False}),
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [*PREFERENCES, ("I'd hate to lose the hats", {}), ("Hats aren't my priority", {})],
)
def test_the_rules_find_stated_preferences(text, expected):
    assert {found.item: found.likes for found in preferences_in(text)} == expected


@needs_spacy
@pytest.mark.parametrize(
    ("text", "expected"), [*PREFERENCES, ("I have always loved books", {"book": True})]
)
def test_spacy_finds_them_too(text, expected):
    assert understander_of(SPACY_FOLDER).read(GAME, (), "a", text).preferences == expected


@needs_spacy
def test_a_missing_pipeline_says_what_to_install(monkeypatch):
    monkeypatch.setenv("NEGOLAB_SPACY_PIPELINE", "/no/such/folder")
    with pytest.raises(InputError, match="python -m spacy download"):
        load(SPACY_FOLDER)


PIECES = (
    "i you me give take for to and but or , . ? all the rest both one 9 no not books hat it them "
    "split each other except yours mine nothing more half | @"
)
texts = st.text(max_size=200) | st.lists(st.sampled_from(PIECES.split()), max_size=25).map(" ".join)


@given(seed=st.integers(0, 50), talk=st.lists(texts, min_size=1, max_size=3))
def test_any_talk_gives_the_same_legal_acts_each_time(reader, seed, talk):
    game, turns = new_game("division", seed), []
    for number, text in enumerate(talk):
        turn = Turn("ab"[number % 2], text)
        reading = reader.read(game, turns, turn.speaker, text)
        assert tuple(map(game.check_act, reading.acts)) == reading.acts
        assert 0 <= reading.confidence <= 1
        assert reader.read(game, turns, turn.speaker, text) == reading
        turns.append(replace(turn, acts=reading.acts))
        assert all(0 <= n <= game.counts[item] for item, n in game.table(turns).items())


def test_an_item_that_is_not_in_the_game_is_never_proposed(reader):
    game = game_of("division", {"counts": {"book": 2, "hat": 0}})
    reading = reader.read(game, (), "a", "I want the ball and a hat")
    assert reading.confidence < SURE
    assert not any(act.value for act in reading.acts)
