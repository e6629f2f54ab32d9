from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.dialogue import Dialogue, Turn
from agents.errors import InputError
from training.snapshots.recipe import Recipe
from training.snapshots.splitting import split, ties_of


def chat(*workers, scenario=None, text="hi", game=None):
    meta = {"workers": dict(zip("ab", map(str, workers), strict=False))}
    return ties_of(Dialogue("d", (Turn("a", text),), game, scenario, meta=meta))


def straddlers(ties, splits, kind):
    sides = {(tie, name) for own, name in zip(ties, splits, strict=True) for tie in own}
    return [t for t, count in Counter(t for t, _ in sides if t[0] == kind).items() if count > 1]


@given(st.lists(st.tuples(*[st.integers(0, 150)] * 3), min_size=1, max_size=60), st.integers(0, 99))
def test_what_the_notes_promise_holds(rows, seed):
    ties = [chat(a, b, scenario={"n": n}) for a, b, n in rows]
    result = split(ties, Recipe(seed=seed))
    assert len(set(result.splits)) == min(3, len(rows))
    for kind in ("worker", "scenario"):
        promised = f"No {kind} is in two splits." in result.notes
        assert promised == (not straddlers(ties, result.splits, kind))


def test_a_chain_of_workers_and_scenarios_stays_on_one_side():
    ties = []
    for n in range(20):
        ties += [chat(f"{n}a", f"{n}b"), chat(f"{n}b", scenario={"n": n})]
        ties.append(chat(f"{n}c", scenario={"n": n}))
    splits = split(ties, Recipe()).splits
    assert all(len(set(splits[n : n + 3])) == 1 for n in range(0, 60, 3))
    assert Counter(splits) == {"train": 48, "validation": 6, "test": 6}
    assert splits != split(ties, Recipe(seed=1)).splits


def test_with_one_scenario_for_all_the_workers_are_still_kept_apart():
    ties = [chat(n // 2, scenario={"domain": "job"}) for n in range(40)]
    result = split(ties, Recipe())
    assert not straddlers(ties, result.splits, "worker")
    assert "share one scenario" in result.notes[2]


def test_workers_who_all_met_are_split_with_a_warning_or_refused_on_request():
    ties = [chat(n, n + 1, scenario={"n": n // 2}) for n in range(40)]
    result = split(ties, Recipe())
    assert "workers are not kept apart" in result.notes[1]
    assert not straddlers(ties, result.splits, "scenario")
    with pytest.raises(InputError, match="largest group holds 40 of the 40"):
        split(ties, Recipe(group="worker"))


def test_a_copied_dialogue_and_a_mirrored_scenario_are_the_same():
    assert chat(1, text="long " * 30) & chat(2, text="long " * 30)
    assert not chat(1, text="deal") & chat(2, text="deal")
    ours, theirs = ({"values": {"a": {"hat": x}, "b": {"hat": y}}} for x, y in ((1, 9), (9, 1)))
    assert chat(scenario=ours, game="division") == chat(scenario=theirs, game="division")


def test_one_listing_is_one_scenario_whatever_the_buyers_target():
    def sale(title, target):
        sides = {"buyer": {"target": target}, "seller": {"listing": {"Title": title, "Price": 90}}}
        return chat(scenario={"id": f"{title}-{target}", "sides": sides})

    assert sale("Bike", 45) == sale("Bike", 63) != sale("Sofa", 45)
