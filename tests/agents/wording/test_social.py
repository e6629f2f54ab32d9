"""SOGO's social phase: what holds of every wording, and the file of strategies."""

import random
import re
from dataclasses import replace
from functools import cache

import pytest

from agents.dialogue import Act, Outcome, Turn
from agents.errors import InputError
from agents.games import game_of, new_game
from agents.games.division import rest, split_acts, table_of
from agents.policies import agent_of
from agents.policies.agent import Move
from agents.policies.division.simulated import DivisionWorker
from agents.selfplay import Player, play
from agents.understanding import understander_of
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser
from agents.wording.social import vocabulary
from agents.wording.social.memory import remember, strategy_of
from agents.wording.social.readback import misstatement
from agents.wording.social.realiser import SocialRealiser
from agents.wording.social.repertoire import repertoire_of
from agents.wording.social.situation import share_text
from agents.wording.social.trial import misread_lines

EASY, HARD = DivisionWorker(), DivisionWorker(opening=1, step=0.01, gives_in=99)
COUNTS = {"book": 2, "hat": 3, "ball": 1}
VALUES = {"a": {"book": 0, "hat": 2, "ball": 4}, "b": {"book": 4, "hat": 0, "ball": 2}}
GAME = game_of("division", {"counts": COUNTS, "values": VALUES})
SHARE = {"book": 2, "hat": 0, "ball": 1}
OPENING = Move((Act("Greeting"), *split_acts(COUNTS, SHARE)))
LOVES_HATS = Turn("a", "I love hats", ())
PAST = re.compile(r"(?i)last (game|time|deal)|in a row|deals running|back to back|another one for")


class Recording:
    """Keeps every set of candidates."""

    def __init__(self, realiser):
        self.realiser, self.name, self.calls = realiser, realiser.name, []

    def wordings(self, game, turns, speaker, move, rng):
        found = self.realiser.wordings(game, turns, speaker, move, rng)
        self.calls.append((list(turns), move, found))
        return found


@cache
def six_games(seed, workers=(EASY, HARD, EASY)):
    """Each game, its dialogue, and the candidates of each of the agent's turns."""
    earlier, played = [], []
    for number in range(6):
        game = new_game("division", seed * 6 + number)
        realiser = Recording(SocialRealiser(earlier=tuple(earlier)))
        worker = workers[(seed + number) % len(workers)]
        players = {
            "b": Player(agent_of(game, "b"), realiser),
            "a": Player(worker, SloppyRealiser()),
        }
        dialogue = play(game, players, seed * 6 + number)
        earlier.append(remember(game.view("b"), dialogue.turns, dialogue.outcome))
        played.append((game, dialogue, realiser.calls))
    return played


def every_text(realiser, turns=(), move=OPENING, game=GAME):
    """All that a wizard would see who kept asking for others."""
    seen = {}
    for draw in range(25):
        asking = replace(realiser, seen=tuple(seen))
        found = asking.wordings(game, turns, "b", move, random.Random(draw))
        seen |= {wording.template: wording.text for wording in found}
    return " | ".join(seen.values())


@pytest.mark.parametrize("seed", range(4))
def test_no_wording_changes_the_deal(seed):
    for game, _, calls in six_games(seed):
        for turns, move, wordings in calls:
            meant = table_of(game.counts, [*turns, Turn("b", acts=move.acts)])
            assert [wording.group for wording in wordings].count("plain") == 1
            for wording in wordings:
                acts = understander_of().read(game, turns, "b", wording.text).acts
                assert table_of(game.counts, [*turns, Turn("b", acts=acts)]) == meant, wording
                assert "{" not in wording.text


@pytest.mark.parametrize("seed", range(4))
def test_no_wording_cites_a_past_that_did_not_happen(seed):
    played, cited = six_games(seed), 0
    for number, (_, _, calls) in enumerate(played):
        results = [dialogue.outcome.status for _, dialogue, _ in played[:number]]
        for text in {wording.text for _, _, found in calls for wording in found}:
            if not number:
                assert not PAST.search(text) and not re.search("(Hi|Hello|you) again", text)
            if not PAST.search(text):
                continue
            cited += 1
            game, last, _ = played[number - 1]
            if re.search("empty-handed|got away|zero again|missed out|makes? up for", text):
                assert results[-1] == "no_deal"
            if re.search("a deal last|worked it out|our last deal|got there|just like last", text):
                assert results[-1] == "deal"
            if had := re.search(
                r"you (?:ended up with|had) ((?:the|one|two|three|both|all) .*)", text
            ):
                assert had[1].startswith(f"{share_text(game.counts, last.outcome.terms)},")
            if had := re.search(r"I (?:went home with|had) (.*)", text):
                assert had[1].startswith(
                    share_text(game.counts, rest(game.counts, last.outcome.terms))
                )
            if streak := re.search(r"(\w+) deals (?:in a row|running)", text):
                length = ["two", "three", "four", "five"].index(streak[1]) + 2
                assert results[-length:] == ["deal"] * length
            if item := re.search(r"you (?:were after|were keen on|had your eye on) (\w+)s", text):
                assert any(item[1] in turn.text for turn in last.turns if turn.speaker == "a")
    assert cited > 10


def replies_to(text):
    """All that could be said when the worker answers the agent's opening like this."""
    turns = [Turn("b", "Hello!", OPENING.acts)]
    reading = understander_of().read(GAME, turns, "a", text)
    turns.append(Turn("a", text, reading.acts, meta={} if reading.acts else {"unsure": True}))
    move = agent_of(GAME, "b").move(GAME.view("b"), turns, random.Random(0))
    return every_text(SocialRealiser(), turns, move)


@pytest.mark.parametrize(
    ("words", "fits", "jars"),
    [
        ("made it a pleasure", "great, deal", "ugh, this is stupid. deal"),
        ("lovely playing", "great, deal", "ugh, this is stupid. deal"),
        ("saying yes", "deal", "I want all the hats"),
        ("thanking you", "thanks", "thanks, but no"),
        ("reasonable thing", "I want the hats and one book and the ball", "I want everything"),
        ("clever bargain", "I want the hats and one book and the ball", "I want everything"),
    ],
)
def test_a_friendly_line_answers_what_was_really_said(words, fits, jars):
    assert words in replies_to(fits)
    assert words not in replies_to(jars)


def test_a_sloppy_typist_does_not_soon_use_up_the_clarifications():
    assert len(replies_to("asdf").split(" | ")) > 10


def test_nothing_is_said_twice_over_six_long_games():
    said = [
        turn
        for _, dialogue, _ in six_games(0, (HARD,))
        for turn in dialogue.turns
        if turn.speaker == "b" and turn.text
    ]
    templates = [turn.meta["wording"]["template"] for turn in said if strategy_of(turn)]
    assert len({turn.text for turn in said}) == len(said) > 55
    assert len(set(templates)) == len(templates) > 0.9 * len(said)


def test_even_the_plain_wording_differs_when_every_line_is_spent():
    realiser = SocialRealiser(repertoire=repertoire_of(own("say: ['Well done! {plain}']")))
    turns, move = [], Move(kind="clarify")
    for number in range(120):
        wording = realiser.wordings(GAME, turns, "b", move, random.Random(number))[-1]
        turns.append(Turn("b", wording.text, ()))
    assert len({turn.text for turn in turns}) == 120


def test_the_automatic_chooser_uses_all_nine_strategies():
    dialogues = [dialogue for seed in range(4) for _, dialogue, _ in six_games(seed)]
    used = {strategy_of(turn) for dialogue in dialogues for turn in dialogue.turns}
    assert used >= set(vocabulary.STRATEGIES)


def remembered(outcome, turns=(LOVES_HATS,), game=GAME):
    return remember(game.view("b"), turns, outcome)


def test_only_the_game_just_before_counts_as_last_and_only_if_it_was_finished():
    deal = Outcome("deal", rest(COUNTS, SHARE))
    text = every_text(SocialRealiser(earlier=[remembered(deal)]))
    assert "you ended up with all three hats" in text and "you were after hats" in text
    for unfinished in (remembered(Outcome("abandoned")), remembered(deal, turns=())):
        assert not PAST.search(every_text(SocialRealiser(earlier=[remembered(deal), unfinished])))


def test_the_preferences_that_a_parser_found_are_remembered():
    turn = Turn("a", "I have always loved books", (), meta={"preferences": {"book": True}})
    assert remembered(None, [turn]).user.preferences == {"book": True}


def test_words_may_not_accept_where_the_move_only_asks():
    demand, asks = [Turn("a", "All mine", split_acts(COUNTS, COUNTS))], Move((Act("Elicit"),))
    assert "accept" in misstatement(GAME, demand, "b", asks, "Deal! What do you need?")
    assert misstatement(GAME, demand, "b", asks, "What do you need?") is None


def test_the_users_private_values_change_nothing():
    other = game_of("division", {"counts": COUNTS, "values": VALUES | {"a": VALUES["b"]}})
    terms = rest(COUNTS, SHARE)
    texts = {
        every_text(
            SocialRealiser(
                earlier=[remembered(Outcome("deal", terms, game.scores(terms)), game=game)]
            ),
            game=game,
        )
        for game in (GAME, other)
    }
    assert len(texts) == 1


def test_lines_that_claim_to_be_human_are_banned_unless_allowed():
    human = re.compile("grandfather|niece|kids|coffee|brothers|when I was little")
    assert not human.search(every_text(SocialRealiser()))
    assert "My grandfather collected books" in every_text(SocialRealiser(human_claims=True))


def test_nobody_who_is_upset_is_teased():
    demand = split_acts(COUNTS, COUNTS)
    counter = Move((Act("Reject"), *split_acts(COUNTS, SHARE)))
    realiser = SocialRealiser(earlier=[remembered(Outcome("no_deal"))])
    calm, upset = (
        every_text(realiser, [Turn("b", "Hi", ()), Turn("a", text, demand)], counter)
        for text in ("I take it all", "This is awful, I hate it. I take it all")
    )
    assert "nice try" in calm and "happy yet" not in calm
    assert "nice try" not in upset and "happy yet" in upset


def test_a_move_that_says_more_than_a_split_keeps_its_plain_words():
    move = Move(split_acts(COUNTS, SHARE), notes={"cue": "final"})
    for wording in realiser_of("social").wordings(GAME, [], "b", move, random.Random(0)):
        assert re.search("(last|final) offer", wording.text)


def test_a_trained_negotiators_own_sentence_is_the_plain_wording():
    words = "i want the books and the ball"
    move = Move(split_acts(COUNTS, SHARE), notes={"words": words, "model": "gru"})
    *social, plain = SocialRealiser().wordings(GAME, [], "b", move, random.Random(0))
    assert social and plain.text == words


def test_the_built_in_file_is_whole_and_reads_back():
    repertoire = repertoire_of()
    lines = [line for group in repertoire.templates for line in group.say]
    assert len(set(lines)) == len(lines) >= 150
    for strategy in vocabulary.STRATEGIES:
        assert len({g.kind for g in repertoire.templates if g.strategy == strategy}) >= 2
    used = {name.removeprefix("not ") for group in repertoire.templates for name in group.when}
    assert all(used & set(names) for names in vocabulary.PRECONDITIONS.values())
    assert all(len(repertoire.emoticons[name]) >= 2 for name in vocabulary.EMOTICONS)
    assert not list(misread_lines(repertoire))


def own(*settings):
    return "\n    ".join(["templates:\n  - strategy: praise", *settings])


def test_a_line_that_would_change_the_deal_is_never_offered():
    repertoire = repertoire_of(own("say: ['{plain} And I take all the hats.', 'Bravo! {plain}']"))
    text = every_text(SocialRealiser(repertoire=repertoire))
    assert "Bravo!" in text and "And I take" not in text
    assert [line for line, _ in misread_lines(repertoire)] == ["{plain} And I take all the hats."]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (["say: ['{plane}']"], r"line 3, templates\[1\].say\[1\]: .* Did you mean “plain”"),
        (["when: [frist game]", "say: '{plain}'"], "line 3.* Did you mean “first game”"),
        (["for: proposal", "say: [Bravo!]"], "leaves out the proposal"),
        (["say: [Bravo!]"], "needs {plain}"),
        (["say:", "  - {plain}"], "double quotes"),
        (["say: ['{plain']"], "one word in braces"),
        (["sya: ['{plain}']"], "Did you mean “say”"),
        (["say: ['{plain}'"], "not valid YAML"),
    ],
)
def test_a_mistake_in_a_file_is_named(settings, message):
    with pytest.raises(InputError, match=message):
        repertoire_of(own(*settings), "mine.yaml")
