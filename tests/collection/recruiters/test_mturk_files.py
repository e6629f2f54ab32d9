"""The files for the AWS command line, against botocore's description of the service."""

import csv
import json
from xml.etree import ElementTree

import botocore.session
import pytest
from botocore.validate import validate_parameters


def check(operation, arguments):
    model = botocore.session.get_session().get_service_model("mturk")
    shape = model.operation_model(operation).input_shape
    validate_parameters(arguments, shape)
    _check_limits(arguments, shape)


def _check_limits(value, shape):
    """botocore leaves choices and maxima to the server."""
    if shape.type_name == "structure":
        for name, member in value.items():
            _check_limits(member, shape.members[name])
    elif shape.type_name == "list":
        for member in value:
            _check_limits(member, shape.member)
    elif shape.type_name == "string":
        assert value in (shape.enum or [value])
        assert len(value) <= shape.metadata.get("max", len(value))


def test_the_hit_has_its_link_and_qualifications(make_office, settings):
    settings.PUBLIC_URL = "https://lab.example.org"
    office = make_office("mturk", quota=30)
    hit = json.loads(office.client.get(f"{office.root}recruit/hit.json").content)
    check("CreateHIT", hit)
    assert (hit["Reward"], hit["MaxAssignments"]) == ("2.50", 30)
    url, height = ElementTree.fromstring(hit["Question"])
    assert (url.text, height.text) == (f"https://lab.example.org/s/{office.study.slug}/", "0")
    assert url.tag.endswith("2006-07-14/ExternalQuestion.xsd}ExternalURL")
    assert {
        rule["QualificationTypeId"]: rule.get("IntegerValues") or rule["LocaleValues"]
        for rule in hit["QualificationRequirements"]
    } == {
        "00000000000000000071": [{"Country": "US"}, {"Country": "GB"}],
        "000000000000000000L0": [95],
        "00000000000000000040": [5000],
    }
    assert json.loads(office.get("recruit/hit.json")) == hit
    assert f"file://{office.study.slug}-hit.json" in office.get("recruit/")


def test_a_hit_may_be_open_to_all(make_office):
    anyone = {"countries": [], "approval_rate": 0, "approved_hits": 0}
    hit = json.loads(
        make_office("mturk", quota=None, places=7, mturk=anyone).get("recruit/hit.json")
    )
    check("CreateHIT", hit)
    assert (hit["QualificationRequirements"], hit["MaxAssignments"]) == ([], 7)


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"quota": None}, "number of places"), ({"launch": False}, "First launch")],
)
def test_no_hit_is_made_that_could_not_work(make_office, settings, message):
    assert message in make_office("mturk", **settings).get("recruit/hit.json")


def test_the_bonus_list_holds_the_arguments_of_send_bonus(make_office, complete):
    office = make_office("mturk")
    complete(office, "ANN")
    office.pay()
    (row,) = csv.DictReader(office.get("payments/payouts/1/list/").splitlines())
    assert row.pop("Currency") == "USD"
    check("SendBonus", row | {"Reason": "Thank you"})
    assert (row["WorkerId"], row["AssignmentId"], row["BonusAmount"]) == ("ANN", "AANN", "1.50")
