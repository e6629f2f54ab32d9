from hypothesis import given
from hypothesis import strategies as st

from agents.dialogue import MAIN_INTENTS, SIGN, Act, Turn
from agents.games.board import board_of
from agents.memory import remembering
from agents.policies.history import history_of

acts = st.builds(
    Act, st.sampled_from(MAIN_INTENTS), st.sampled_from([None, "x", "y"]), st.sampled_from([1, 2])
)
turns = st.builds(
    Turn,
    speaker=st.sampled_from("ab"),
    acts=st.none() | st.lists(acts, max_size=2).map(tuple),
    event=st.sampled_from([None, None, None, SIGN]),
    meta=st.sampled_from([{}, {}, {"move": "rephrase"}, {"rephrases": 0}, {"unsure": True}]),
)


@given(st.lists(st.tuples(st.sampled_from([0, 0, 0, 0, 1, 4]), turns), min_size=15, max_size=40))
def test_a_memory_changes_no_state_as_turns_are_added_and_taken_back(steps):
    talk, memory = [], {}
    for taken_back, turn in steps:
        talk = [*talk[: max(0, len(talk) - taken_back)], turn]
        with remembering(memory):
            board, history = board_of(talk), history_of("a", talk)
        assert (board, history) == (board_of(talk), history_of("a", talk))
        # Callers may change what they are given.
        history.take(turn, (Act("Offer", "x", 3),))
        board.apply("b", (Act("Offer", "y", 3),))
