import pytest
from django.core.management import CommandError

from agents.dialogue import Act
from collection.formats.dialogue_file import dialogue_lines
from collection.formats.importing import describe_import

TABLE = """\
Chat ID;Turn;Role;Message;Intent;Strategy;Politeness rating;WorkerId;Result;IP
7;2;seller;No, 60.;Reject|Offer;firm, brief;2;A1B2C3D4E5F6G7;no deal;10.0.0.1
7;1;Buyer;Fifty?;offer;NA;4,5;A9B2C3D4E5F6G7;;10.0.0.2
8;1;buyer;Hello;[];;;A9B2C3D4E5F6G7;agreed;10.0.0.2
;2;seller;;;;;;;
;3;buyer;Anyone? 40.;Offer;;;;;
Total;9;;;;;;;;
"""


def lines(record):
    return [(turn.speaker, turn.text) for turn in record.turns]


def test_columns_are_guessed_from_their_headings(run_import, stored):
    report = run_import("t.csv", TABLE)
    assert (report["dialogues"], report["turns"], report["columns"]["IP"]) == (2, 4, "ignore")
    assert report["skipped"] == 0
    first, second = stored()
    assert lines(first) == [("buyer", "Fifty?"), ("seller", "No, 60.")]
    assert [turn.intents for turn in first.turns] == [("Offer",), ("Reject", "Offer")]
    assert [turn.labels for turn in first.turns] == [
        {"politeness_rating": 4.5},
        {"politeness_rating": 2, "strategy": ["firm", "brief"]},
    ]
    assert [turn.acts for turn in second.turns] == [(), (Act("Offer"),)]
    assert (first.outcome.status, second.outcome.status) == ("no_deal", "deal")
    assert first.meta["workers"]["buyer"] == second.meta["workers"]["buyer"]
    written = "".join(dialogue_lines([first, second]))
    assert "B2C3" not in written
    assert "10.0.0" not in written


UNNAMED = "Runde,Wer,Gesagt\n" + "".join(
    f"r{n // 4},{'KV'[n % 2]},Ich biete dir {n} Euro\n" for n in range(8)
)


def test_columns_are_guessed_from_their_cells(run_import):
    report = run_import("t.csv", UNNAMED)
    assert report["columns"] == {"Runde": "dialogue", "Wer": "speaker", "Gesagt": "text"}


def test_a_guess_can_be_corrected(run_import, stored):
    run_import("t.csv", UNNAMED, "--column", "runde=keep", "--licence", "CC0")
    [record] = stored()
    assert (record.id, len(record.turns), record.turns[7].meta["Runde"]) == ("t", 8, "r1")


def test_a_machines_text_and_labels_stay_a_machines(run_import, stored):
    run_import("t.csv", "speaker,text,source,label_tone,label_tone_source\na,Hi,model,warm,rule\n")
    meta = stored()[0].turns[0].meta
    assert (meta["source"], meta["label_sources"]) == ("model", {"tone": "rule"})


def test_json_lines_of_utterances(run_import, stored):
    rows = '{"conversation_id": 1, "speaker": "a", "text": "Hi", "acts": [{"intent": "Greet"}]}\n'
    run_import("t.jsonl", rows + '{"conversation_id": 1, "speaker": "b", "text": "Yo"}')
    assert [turn.acts for turn in stored()[0].turns] == [(Act("Greet"),), None]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("speaker,text\na,Hi\n,Ho\n", (), "line 3: “speaker” is empty"),
        (UNNAMED.partition("\n")[2], (), "looks like an utterance, not a header"),
        ("x,y\n1,2\n3,4\n", (), "--column HEADING=text"),
        (UNNAMED, ("--column", "Gesgat=text"), "Gesagt"),
        (UNNAMED, ("--column", "Wer=text", "--column", "Gesagt=text"), "cannot both be"),
        (UNNAMED, ("--column", "Wer=outcome", "--column", "Runde=speaker"), "outcome “V”"),
        ("speaker,text\n", (), "no dialogue with text"),
        ("speaker,text\na," + "x" * 100_001, (), "line 2: “text” should have at most 100000"),
    ],
    ids=range(8),
)
def test_what_is_unclear_is_refused_with_its_cause(run_import, content, options, message):
    with pytest.raises(CommandError, match=message):
        run_import("t.csv", content, *options)


@pytest.mark.parametrize("last", ["Deal!", "deal"])
def test_an_utterance_that_reads_like_headings_is_not_the_header(run_import, stored, last):
    said = ["I want the books", "You can have two", "Fine by me then", last] * 2
    rows = (f"{n // 4},{('user', 'agent')[n % 2]},{text}\n" for n, text in enumerate(said))
    run_import("t.csv", "id,speaker,line\n" + "".join(rows))
    assert [turn.text for record in stored() for turn in record.turns] == said


def test_a_thousand_is_not_dialogue_one(run_import, stored):
    run_import("t.csv", 'dialogue,speaker,text\n1,a,Hi\n1.0,b,Ho\n"1,000",a,Hey\n')
    assert [(record.id, len(record.turns)) for record in stored()] == [("1", 2), ("1,000", 1)]


def test_the_report_says_in_words_which_columns_were_read(run_import):
    report = run_import("t.csv", "who,text,acts,acts_source,IP\na,Hi,Greet,rule,10.0.0.1\n")
    assert describe_import(report).splitlines()[1:] == [
        "Read the columns “who” as Speaker, “text” as Text, “acts” as Intents or acts.",
        "Left out the column “IP”.",
    ]
