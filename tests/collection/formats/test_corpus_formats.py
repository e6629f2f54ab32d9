import json
from collections import Counter

import pytest
from django.core.management import CommandError

from agents.balance import intent_counts
from agents.dialogue import Act, Outcome
from collection.formats.dialogue_file import dialogue_lines


def test_negochat_in_both_shapes(run_import, stored):
    turns = [
        {"role": "Candidate", "data": "Morning.", "output": [{"Greet": True}]},
        {"role": "Employer", "input": "Pay?", "output": [{"Query": {"Offer": "Salary"}}]},
        {"role": "Employer", "input": "Hm.", "output": []},
        {
            "role": "Employer",
            "input": "Well?",
            "output": [{"Query": "Offer"}, {"Reject": "Salary"}],
        },
    ]
    appendix = [
        {"role": "Agent", "data": "Say that again?"},
        {
            "role": "Agent",
            "desired intent": "Reject",
            "input": "Ten hours.",
            "output": {"Offer": {"Working Hours": "10 hours"}},
        },
        {"role": "Human", "input": {"text": "Done."}, "output": {"Accept": True}},
    ]
    run_import("7.json", {"set": "train", "turns": turns})
    run_import("appendix.json", appendix)
    first, second = stored()
    assert [turn.acts for turn in first.turns] == [
        (Act("Greet"),),
        (Act("Query", "Salary"),),
        (),
        (Act("Query"), Act("Reject", "Salary")),
    ]
    assert [(turn.speaker, turn.meta["source"], turn.acts) for turn in second.turns] == [
        ("candidate", "rule", None),
        ("candidate", "rule", (Act("Offer", "Working Hours", "10 hours"),)),
        ("employer", "import", (Act("Accept"),)),
    ]
    assert second.turns[1].meta["solicited"] == "Reject"
    assert second.turns[2].meta["label_authors"] == {"acts": "NegoChat"}


RAW = """\
2 1 1 8 3 0 THEM: balls for me ? <eos> YOU: sure <eos> THEM: <selection> item0=2 item1=1 item2=0 <eos> reward=10 agree 2 2 1 0 3 2
2 2 1 0 3 2 YOU: balls for me ? <eos> THEM: sure <eos> YOU: <selection> item0=0 item1=0 item2=3 <eos> reward=6 agree 2 1 1 8 3 0
2 2 1 0 3 2 YOU: never <eos> THEM: <selection> no agreement <eos> reward=no agreement agree 2 1 1 8 3 0
2 2 1 0 3 2 YOU: mine <eos> THEM: <selection> item0=2 item1=1 item2=3 <eos> reward=10 disagree 2 1 1 8 3 0
2 2 1 0 3 2 YOU: hello ? <eos> THEM: <selection> no agreement <eos> reward=no agreement disagree 2 1 1 8 3 0
2 1 1 8 3 0 THEM: hello ? <eos> YOU: <selection> disconnect <eos> reward=disconnect disagree 2 2 1 0 3 2
"""  # noqa: E501
TAGGED = (
    "<input> 2 1 1 8 3 0 </input> <dialogue> THEM: balls for me ? <eos> YOU: sure <eos> THEM: "
    "<selection> </dialogue> <output> item0=2 item1=1 item2=0 item0=0 item1=0 item2=3 </output> "
    "<partner_input> 2 2 1 0 3 2 </partner_input>\n"
)


def test_deal_or_no_deal_merges_the_two_views(run_import, stored):
    report = run_import("data.txt", RAW)
    assert (report["dialogues"], report["turns"], report["skipped"]) == (4, 5, 0)
    deal, *others = stored()
    assert [(turn.speaker, turn.event) for turn in deal.turns] == [
        ("a", None),
        ("b", None),
        ("a", "select"),
    ]
    assert deal.scenario["counts"] == {"book": 2, "hat": 1, "ball": 3}
    assert deal.scenario["values"]["b"] == {"book": 1, "hat": 8, "ball": 0}
    assert deal.outcome == Outcome("deal", {"book": 0, "hat": 0, "ball": 3}, {"a": 6, "b": 10})
    assert [(d.outcome.status, d.outcome.reason) for d in others] == [
        ("no_deal", "declared"),
        ("no_deal", "mismatched"),
        ("abandoned", "disconnect"),
    ]
    assert run_import("val.txt", TAGGED)["skipped"] == 1
    run_import("val.txt", TAGGED, corpus="tagged")
    assert stored("tagged") == [deal]


def test_a_cut_off_line_of_deal_or_no_deal_is_named(run_import):
    with pytest.raises(CommandError, match=r"data\.txt, line 6: this is not a whole chat"):
        run_import("data.txt", RAW[:-60])


def test_casino_aligns_labels_by_text(run_import, stored):
    def said(who, text, **data):
        return {"id": f"mturk_agent_{who}", "text": text, "task_data": data}

    split = {"issue2youget": {"Food": "2"}, "issue2theyget": {"Food": "1"}}
    dialogue = {
        "dialogue_id": 3,
        "chat_logs": [
            said(1, "Hi"),
            said(2, "Wood?"),
            said(1, "I am cold"),
            said(2, "Submit-Deal", **split),
            said(1, "Accept-Deal", data="accept_deal"),
        ],
        "participant_info": {
            f"mturk_agent_{n}": {"outcomes": {"points_scored": 10 * n}} for n in (1, 2)
        },
        "annotations": [["Hi", "small-talk"], ["I am cold", "self-need,,uv-part"]],
    }
    assert run_import("c.json", [dialogue])["turns"] == 3
    [record] = stored()
    labels = [turn.labels.get("strategy") for turn in record.turns]
    assert labels == [["small-talk"], None, ["self-need", "uv-part"], None, None]
    assert record.outcome.terms == {"mturk_agent_1": {"Food": 1}, "mturk_agent_2": {"Food": 2}}
    assert record.outcome.scores == {"mturk_agent_1": 10, "mturk_agent_2": 20}


def test_craigslist_takes_the_outcome_from_the_reward(run_import, stored):
    scenario = {"kbs": [{"personal": {"Role": "seller"}}, {"personal": {"Role": "buyer"}}]}
    events = [
        {"action": "offer", "agent": 1, "data": {"price": float("nan"), "sides": ""}},
        {"action": "accept", "agent": 0, "data": None},
        {"action": "message", "agent": 1, "data": "Cheers \ud83d", "metadata": {"intent": "agree"}},
    ]
    won = {"scenario": scenario, "outcome": {"reward": 1, "offer": {"price": 40.0, "sides": ""}}}
    silent = won | {"uuid": "b", "events": events[:2]}
    report = run_import("dev.json", [won | {"uuid": "a", "events": events}, silent])
    assert (report["dialogues"], report["turns"], report["skipped"]) == (1, 1, 1)
    [record] = stored()
    assert record.outcome == Outcome("deal", {"price": 40.0})
    assert (record.turns[2].speaker, record.turns[2].text) == ("buyer", "Cheers \ufffd")
    assert record.turns[2].meta["label_sources"] == {"acts": "rule"}


def test_jobinterview_keeps_no_platform_id(run_import, stored):
    def interview(key, accepted):
        return {
            "id": key,
            "status": "completed" if accepted else "terminated",
            "users": [
                {"id": "u1", "role": "worker", "worker_id": "SECRET1", "assignment_id": "SECRET2"},
                {"id": "u2", "role": "recruiter", "worker_id": f"SECRET-{key}"},
            ],
            "comments": [
                {"user_id": "u1", "body": "Done", "created_at": "2020-01-01 10:00:09+09:00"}
            ],
            "solutions": [
                {
                    "user_id": "u2",
                    "body": {"Salary": 30},
                    "accepted": accepted,
                    "created_at": "2020-01-01 10:00:01.500000+09:00",
                }
            ],
        }

    run_import("ji.json", [interview("x", True), interview("y", None)])
    first, second = stored()
    assert [turn.event for turn in first.turns] == ["propose", None]
    assert (first.outcome.terms, second.outcome.status) == ({"Salary": 30}, "no_deal")
    assert first.meta["workers"]["worker"] == second.meta["workers"]["worker"]
    assert first.meta["workers"]["recruiter"] != second.meta["workers"]["recruiter"]
    assert "SECRET" not in "".join(dialogue_lines([first, second]))


def test_deal_is_mapped_to_its_papers_names(run_import, stored, project):
    rows = [
        "id,conversation_id,turn_no,speaker,utterance,intent,negotiation_strategy,negotiation_stage,travel_persona",
        '1,50,1,0,Hi. What’s in it?,Greet-Ask,,,"[\'spa\', ""kids\' club""]"',
        "1,50,1,1,A spa.,Provide_Clarification-Y,problem-solving,problem_identification,{}",
        "1,50,2,0, ,Negotiate-Price-NoChange,,,[]",
        "1,50,2,1,Sorry.,Reject,co-operative-decision-making,decision_making,{}",
    ]
    assert run_import("deal.csv", "\r\n".join(rows).encode("cp1252"))["turns"] == 3
    [record] = stored()
    ask, answer, _ = record.turns
    assert (ask.speaker, ask.text, ask.intents) == (
        "traveler",
        "Hi. What’s in it?",
        ("Greet", "Ask"),
    )
    assert ask.labels == {"persona": ["spa", "kids' club"]}
    assert answer.labels == {"strategy": ["problem identification"], "phase": ["problem-solving"]}
    assert (record.game, record.outcome.status) == ("travel", "no_deal")
    assert "swaps" in project.corpora.get().notes


def test_a_wrong_shape_names_the_file_and_the_field(run_import):
    broken = json.dumps([{"chat_logs": [{"id": "a", "text": None}]}])
    with pytest.raises(CommandError, match=r"c\.json, line 1, dialogue 1: “chat_logs\[0\]\.text”"):
        run_import("c.json", broken)


@pytest.mark.parametrize(
    ("path", "counts", "outcomes"),
    [
        ("negochat", (70, 2359, 0), {"unknown": 70}),
        ("dealornodeal", (5773, 28717, 562), {"deal": 4364, "no_deal": 657 + 715, "abandoned": 37}),
        ("casino", (930, 10412 + 338, 0), {"deal": 906, "no_deal": 24}),
        ("craigslist", (625, 4695, 18), {"deal": 454, "no_deal": 171}),
        ("jobinterview", (109, 1284, 0), {"deal": 109}),
        ("deal", (150, 2184, 0), {"deal": 120, "no_deal": 30}),
    ],
)
def test_real_corpora(run_import, stored, corpora, path, counts, outcomes):
    report = run_import(corpora / path)
    assert (report["dialogues"], report["turns"], report["skipped"]) == counts
    records = stored()
    assert Counter(record.outcome.status for record in records) == outcomes
    if path == "negochat":
        found = intent_counts((turn for record in records for turn in record.turns), "employer")
        assert [found[i] for i in ("Offer", "Accept", "Reject", "Query")] == [560, 183, 152, 52]
