"""Comparing an MTurk batch file or a Prolific export with our records."""

import csv
import json

import pytest

from collection.models import Reconciliation
from collection.studies.places import places_taken
from tests.harness.visitor import Visitor

# As in real batch files, the rows stop two cells short of the header.
BATCH = """\
"HITId","Title","AssignmentId","WorkerId","AssignmentStatus","Answer.surveycode","Approve","Reject"
"H1","Talk, then sign","AANN","ANN","Approved"," alldone "
"H1","Talk, then sign","ABOB","BOB","Submitted","WRONG"
"H1","Talk, then sign","ACAT","CAT","Submitted","{}"
"H1","Talk, then sign","AEVE","EVE","Submitted","ALLDONE"
"H1","Talk, then sign","AZED","ZED","Submitted","=ALLDONE"
"""
EXPORT = """\
Submission id,Participant id,Status,Time taken,Completion code,Age,Nationality
sann,ann,APPROVED,600,ALLDONE,31,Ruritania
sbob,bob,AWAITING REVIEW,610,NOCODE,DATA_EXPIRED,Ruritania
scat,cat,RETURNED,,,CONSENT_REVOKED,CONSENT_REVOKED
sdan,CONSENT_REVOKED,TIMED-OUT,,,CONSENT_REVOKED,CONSENT_REVOKED
"""


def test_an_mturk_batch_file(make_office, complete, link_for):
    office = make_office("mturk")
    for worker in ("ANN", "BOB", "CAT", "DAN"):
        complete(office, worker)
    Visitor(link_for(office.study, "EVE")).submit(consent="no")
    page = office.compare(BATCH)
    assert office.verdicts() == {
        "ANN": "match",
        "BOB": "wrong_code",
        "CAT": "no_code",
        "DAN": "missing",
        "EVE": "wrong_code",
        "ZED": "unknown",
    }
    assert "We gave them NOTHANKS (did not consent). No base pay is due" in page
    assert [who for who, state in office.states("base").items() if state == "paid"] == ["ANN"]
    assert "unknown,ZED,,SUBMITTED,'=ALLDONE," in office.get("payments/reconciliation/?download")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_assignments_as_the_aws_command_line_lists_them(make_office, complete, encoding):
    office = make_office("mturk")
    worker = complete(office, "ANN")
    answer = (
        "<QuestionFormAnswers><Answer><QuestionIdentifier>surveycode</QuestionIdentifier>"
        "<FreeText>ALLDONE</FreeText></Answer></QuestionFormAnswers>"
    )
    entry = {"AssignmentId": "AANN", "WorkerId": "ANN", "AssignmentStatus": "Approved"}
    text = json.dumps({"Assignments": [entry | {"Answer": answer}], "NumResults": 1}, indent=4)
    assert "not a list of assignments" in office.compare(text[:-40].encode(encoding))
    office.compare(text.encode(encoding), "assignments.json")
    assert (office.verdicts(), office.states("base")) == ({"ANN": "match"}, {"ANN": "paid"})
    assert "Submit HIT" not in worker.open().html


@pytest.fixture
def office(make_office, complete, link_for):
    office = make_office("prolific")
    complete(office, "ann")
    complete(office, "bob")
    for worker in ("cat", "dan"):
        Visitor(link_for(office.study, worker)).start()
    return office


@pytest.mark.parametrize(
    "content",
    [EXPORT, ("Export\r\n\r\n" + EXPORT.replace(",", ";").replace("\n", "\r\n")).encode("utf-16")],
    ids=["as downloaded", "through a spreadsheet"],
)
def test_a_prolific_export(office, content):
    for _ in range(2):
        office.compare(content)
    assert office.verdicts() == {
        "ann": "match",
        "bob": "no_code",
        "cat": "given_up",
        "CONSENT_REVOKED": "given_up",
    }
    assert places_taken(office.study) == {"plain": 2}
    assert office.states("base") == {
        "ann": "paid",
        "bob": "owed",
        "cat": "not_due",
        "dan": "not_due",
    }
    assert "Ruritania" not in str(Reconciliation.objects.get().findings)


def test_another_studys_export_changes_nothing(office):
    office.compare(EXPORT.replace("\ns", "\nother"))
    assert office.verdicts()["ann"] == office.verdicts()["cat"] == "other_submission"
    assert places_taken(office.study) == {"plain": 4}
    assert office.states("base") == {"ann": "owed", "bob": "owed"}


def test_a_real_submission_does_not_vouch_for_a_made_up_id(office, link_for):
    Visitor(link_for(office.study, "madeup", task="seve")).start().end_game().submit()
    office.compare(EXPORT + "seve,eve,AWAITING REVIEW,600,ALLDONE,31,Ruritania\n")
    assert (office.verdicts()["eve"], office.verdicts()["madeup"]) == ("unknown", "missing")
    office.pay()
    assert office.get("payments/payouts/1/list/") == "ann,1.50\nbob,1.50\n"


def test_an_older_export_does_not_undo_an_approval(office):
    office.compare(EXPORT)
    office.compare(EXPORT.replace("APPROVED", "TIMED-OUT"))
    assert (office.states("base")["ann"], places_taken(office.study)) == ("paid", {"plain": 2})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,age\nann,3\n", "line 1: there is no column “WorkerId” or “Participant id”"),
        (EXPORT.replace("Completion code", "Notes"), "there is no column “Completion code”"),
        (EXPORT.replace("Status", "Mood"), "there is no column “Status”"),
        (EXPORT.splitlines()[0], "must list from 1 to"),
        (EXPORT + "Total,,,1210,,,\n", "line 6: this row names nobody"),
        ("", "is empty"),
    ],
)
def test_a_wrong_file_is_refused_and_changes_nothing(office, content, message):
    assert message in office.compare(content)
    assert places_taken(office.study) == {"plain": 4}
    assert not Reconciliation.objects.exists()


def test_the_headers_of_real_files(office, corpora):
    values = {"Submission id": "sann", "Participant id": "ann", "Completion code": "ALLDONE"}
    values |= {"AssignmentId": "sann", "WorkerId": "ann", "Answer.surveycode": "ALLDONE"}
    values |= {"Status": "AWAITING REVIEW", "AssignmentStatus": "Submitted"}
    files = sorted((corpora / "platform-exports").glob("*.csv"))
    assert files
    for path in files:
        line = path.read_text().strip()
        header = [name for name in next(csv.reader([line])) if name not in ("Approve", "Reject")]
        office.compare(f"{line}\n{','.join(values.get(name, 'x') for name in header)}\n", path.name)
        assert (office.verdicts()["ann"], office.study.reconciliation.source) == (
            "match",
            path.name,
        )
