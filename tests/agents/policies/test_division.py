"""The division negotiator: what holds whatever the partner does, and how it talks to a person."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.dialogue import WALK_AWAY, Turn, as_seen_by, press
from agents.errors import InputError
from agents.games import game_of, new_game
from agents.games.division import SELECT, proposed_share, share_of, shares
from agents.policies import agent_of
from agents.policies.agent import Move
from agents.policies.division.beliefs import beliefs_of
from agents.policies.division.negotiator import LONGEST
from agents.policies.division.simulated import DivisionWorker
from agents.selfplay import Player, play
from agents.understanding import understander_of
from agents.understanding.understander import SURE
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser

COUNTS = {"book": 2, "hat": 3, "ball": 1}
VALUES = {"a": {"book": 2, "hat": 0, "ball": 6}, "b": {"book": 1, "hat": 2, "ball": 2}}
GAME = game_of("division", {"counts": COUNTS, "values": VALUES})
seeds = st.integers(0, 2**31)


class Chat:
    """The agent is `a`, and hears `b` through the rules."""

    def __init__(self, game=GAME):
        self.game, self.turns = game, []

    def decide(self):
        rng = random.Random(len(self.turns))
        return agent_of(self.game, "a").move(self.game.view("a"), as_seen_by("a", self.turns), rng)

    def reply(self):
        move = self.decide()
        self.text = (
            realiser_of().wordings(self.game, self.turns, "a", move, random.Random(0))[0].text
        )
        self.turns += move.turns("a", self.text)
        return move

    def say(self, text):
        reading = understander_of().read(self.game, self.turns, "b", text)
        meta = {"unsure": reading.confidence < SURE, "unclear": reading.unclear}
        self.turns.append(Turn("b", text, reading.acts, meta=meta))
        return self.reply()

    def enter(self, share):
        self.turns.append(press("b", SELECT, share))
        return None if self.game.outcome(self.turns) else self.reply()

    @property
    def share(self):
        return share_of(self.game.counts, self.turns, "a")


def test_a_good_offer_is_restated_and_entered():
    chat = Chat()
    move = chat.say("I'd like the hats and one book")
    assert (move.event, move.entry) == (SELECT, {"book": 1, "hat": 0, "ball": 1})
    assert "one book and the ball" in chat.text and "one book and all three hats" in chat.text
    assert chat.say("thanks!").event is None
    chat.enter({"book": 1, "hat": 3, "ball": 0})
    assert GAME.outcome(chat.turns).scores == {"a": 8, "b": 7}


def test_a_bare_refusal_does_not_make_it_ask_for_more():
    values = {"a": {"book": 2, "hat": 0, "ball": 4}, "b": {"book": 1, "hat": 2, "ball": 3}}
    chat = Chat(game_of("division", {"counts": {"book": 3, "hat": 2, "ball": 1}, "values": values}))
    chat.reply()
    first = chat.game.view("a").worth(chat.share)
    chat.say("no")
    assert chat.game.view("a").worth(chat.share) <= first


def test_a_poor_offer_is_countered_without_asking_for_worthless_items():
    chat = Chat()
    move = chat.say("give me the ball and the books")
    assert "Reject" in {act.intent for act in move.acts}
    assert (chat.share["ball"], chat.share["hat"], move.event) == (1, 0, None)


def test_a_misreading_can_be_corrected_after_the_agent_has_entered():
    chat = Chat()
    chat.say("I want the hats")
    assert chat.say("sorry, I meant I get the hats and one book").entry["book"] == 1


def test_it_answers_a_question_about_its_values_truthfully():
    chat = Chat()
    assert chat.say("what do you need?").notes == {"likes": ["ball"], "dislikes": ["hat"]}
    assert chat.say("do you need the books?").notes["likes"] == ["book"]


@pytest.mark.parametrize(("text", "cue"), [("qwerty", "unsure"), ("I want 7 hats", "too_many")])
def test_it_asks_when_unsure_and_gives_nothing_away(text, cue):
    chat = Chat()
    chat.reply()
    before, move = chat.share, chat.say(text)
    assert (move.kind, move.notes["cue"], chat.share) == ("clarify", cue, before)


def test_an_entry_before_any_agreement_is_answered_in_words_first():
    chat = Chat()
    chat.reply()
    theirs = {item: COUNTS[item] - count for item, count in chat.share.items()}
    move = chat.enter(theirs)
    assert (move.notes["cue"], move.event) == ("not_agreed", None)
    assert chat.say("ok").notes["cue"] == "check_entry"
    chat.say("finish")
    assert GAME.outcome(chat.turns).status == "deal"


def test_it_infers_values_from_words_and_offers():
    def hats_worth(text):
        chat = Chat()
        chat.say(text)
        return beliefs_of(GAME.view("a"), chat.turns).worth({"hat": 3})

    assert hats_worth("I want the hats") > hats_worth("hi") > hats_worth("I want the ball")
    assert hats_worth("books are worthless to me") > hats_worth("I love books")


def test_it_concedes_step_by_step_and_warns_before_it_leaves():
    chat = Chat()
    moves = [chat.reply()]
    while moves[-1].event is None:
        moves.append(chat.say("no"))
    asked = [GAME.view("a").worth(proposed_share(COUNTS, {}, move.acts)) for move in moves[:-1]]
    assert asked[0] >= 8 and 4 <= min(asked) < asked[0]
    assert (len(moves), moves[-2].notes["cue"], moves[-1].event) == (
        LONGEST + 1,
        "final",
        WALK_AWAY,
    )


LINES = (
    "ok|no|deal|hello|???|what do you want?|I want the hats|you get nothing|one of each for me|"
    "you can have the ball|I get the rest|I need one more book|split the books|I want 9 balls"
)


@given(seeds, st.lists(st.sampled_from([*LINES.split("|"), None]), max_size=25))
@settings(max_examples=50)
def test_moves_are_legal_repeatable_and_enter_only_what_they_said(seed, lines):
    chat, rng = Chat(new_game("division", seed)), random.Random(seed)
    for line in lines:
        move = chat.say(line) if line else chat.enter(rng.choice(list(shares(chat.game.counts))))
        if move is None:
            return
        assert Move.from_json(json.loads(json.dumps(move.to_json()))) == move
        assert move.acts and tuple(map(chat.game.check_act, move.acts)) == move.acts
        if move.event == SELECT:
            heard = understander_of().read(chat.game, (), "a", chat.text).acts
            assert move.entry == chat.share == proposed_share(chat.game.counts, {}, heard)
            assert chat.game.view("a").worth(move.entry) >= 1
        if chat.game.outcome(chat.turns):
            return
        assert chat.decide() == chat.decide()


@given(seeds, st.booleans())
@settings(max_examples=40)
def test_games_end_replay_exactly_and_never_in_a_mismatch(seed, with_itself):
    game = new_game("division", seed)
    partner = agent_of(game, "b") if with_itself else DivisionWorker()
    players = {
        "a": Player(agent_of(game, "a"), realiser_of()),
        "b": Player(partner, SloppyRealiser()),
    }
    dialogue = play(game, players, seed)
    assert dialogue == play(game, players, seed)
    assert dialogue.outcome.reason in ("", "declared")


@pytest.mark.parametrize("bias", ["solicit", "rephrase"])
def test_the_bias_strategies_are_refused(bias):
    with pytest.raises(InputError, match="Switch them off for the division game"):
        agent_of(GAME, "a", **{bias: True})
