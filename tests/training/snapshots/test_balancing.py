import json
from collections import Counter

import pytest
from django.core.management import CommandError

from agents.dialogue import Dialogue, Turn

# "rare" occurs mostly beside "common", so a factor for each label alone would overshoot.
SETS = [["common"]] * 11 + [["common", "rare"]] * 2 + [["rare"]] + [["middle"]] * 5 + [[]]


@pytest.fixture
def skewed(make_corpus):
    def turns(n):
        sets = SETS + [["rare"], ["middle"]] * (4 * (n % 3 == 0))
        return (Turn("ab"[i % 2], f"{n} {i}", labels={"tactic": s}) for i, s in enumerate(sets))

    make_corpus([Dialogue(f"d{n}", tuple(turns(n))) for n in range(30)], "skewed")


def factor(unit):
    return unit["meta"].get("copies", 1) * unit["meta"].get("weight", 1)


def totals(dialogues):
    counts = Counter()
    for dialogue in (d for d in dialogues if d["meta"]["split"] == "train"):
        for turn in dialogue["turns"]:
            for name in turn["labels"]["tactic"]:
                counts[name] += factor(dialogue) * factor(turn)
    return counts


@pytest.mark.parametrize(
    ("method", "allowed"),
    [("over", lambda f: f >= 1), ("under", lambda f: f in (0, 1)), ("weights", lambda f: f > 0)],
)
def test_turns_with_several_labels_come_out_even(skewed, snapshot, exported, method, allowed):
    plain, report = exported(snapshot("skewed")["name"]), snapshot("skewed", "--balance", method)
    balanced = exported(report["name"])
    after = totals(balanced)
    assert max(after.values()) / min(after.values()) < 1.02 < 2 < totals(plain)["common"] / 150
    assert report["distributions"]["People's or imported turns"] == {
        "before": totals(plain),
        "after": pytest.approx(after),
    }
    assert all(allowed(factor(turn)) for d in balanced for turn in d["turns"])
    for was, now in zip(plain, balanced, strict=True):
        assert [t["text"] for t in was["turns"]] == [t["text"] for t in now["turns"]]
        assert was == now or now["meta"]["split"] == "train"


def test_class_weights_are_inverse_to_the_counts(skewed, snapshot):
    report = snapshot("skewed", "--balance", "weights")
    before = report["distributions"]["People's or imported turns"]["before"]
    assert report["class_weights"] == pytest.approx(
        {name: sum(before.values()) / 3 / count for name, count in before.items()}, abs=1e-4
    )


def test_a_target_is_met(skewed, snapshot, exported):
    after = totals(
        exported(snapshot("skewed", "--target", "common=50%, rare=40, middle=10")["name"])
    )
    shares = {name: count / after.total() for name, count in after.items()}
    assert shares == pytest.approx({"common": 0.5, "rare": 0.4, "middle": 0.1}, abs=0.005)


def test_whole_dialogues_are_repeated_for_fine_tuning(skewed, snapshot, exported, export):
    report = snapshot("skewed", "--balance", "over", "--unit", "dialogue")
    dialogues, sides = (
        exported(report["name"]),
        report["distributions"]["People's or imported turns"],
    )
    assert all(factor(turn) == 1 for d in dialogues for turn in d["turns"])
    before, after = (side["rare"] / side["common"] for side in (sides["before"], sides["after"]))
    assert after > 1.25 * before
    lines = (export(report["name"], "chat") / "train.jsonl").read_text().splitlines()
    assert len(lines) == sum(factor(d) for d in dialogues if d["meta"]["split"] == "train") > 24
    assert json.loads(lines[0]).keys() == {"messages"}


def test_an_agents_turns_do_not_skew_the_peoples(make_corpus, snapshot):
    said = [("human", "yes")] * 3 + [("human", "no")] + [("rule", "no")] * 8 + [("rule", "yes")]
    turns = tuple(Turn("a", "Hm", labels={"reply": [n]}, meta={"source": s}) for s, n in said)
    make_corpus([Dialogue(f"d{n}", turns) for n in range(10)], "mixed")
    found = snapshot("mixed", "--balance", "over")["distributions"]
    assert found["People's or imported turns"]["after"] == {"yes": 24, "no": 24}
    assert found["Machine-written turns"]["after"] == {"yes": 64, "no": 64}


def test_a_label_that_occurs_once_neither_floods_nor_empties_the_split(make_corpus, snapshot):
    names = ["common"] * 200 + ["middle"] * 100 + ["once"]
    make_corpus([Dialogue("d", tuple(Turn("a", "Hm", labels={"x": [n]}) for n in names))], "one")
    over, under = (
        snapshot("one", "--balance", method)["distributions"]["People's or imported turns"]["after"]
        for method in ("over", "under")
    )
    assert (over["once"], under) == (50, {"common": 100, "middle": 100, "once": 1})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--target", "comon=1"], "comon.*common"),
        (["--target", "common"], "cannot be read at “common”"),
        (["--balance", "target"], "Give the target"),
        (["--balance", "over", "--scheme", "acts"], "acts"),
        (["--test", "95"], "less than 100"),
        (["--search", "zebra"], "no dialogue.*Outside the filter: 30"),
    ],
)
def test_a_bad_recipe_is_explained_and_stores_nothing(skewed, snapshot, project, options, message):
    with pytest.raises(CommandError, match=message):
        snapshot("skewed", *options)
    assert not project.snapshots.exists()
