from collection.models import Dialogue


def test_json_keeps_its_order_and_can_be_searched(make_corpus):
    scenario = {"zebra": {"long name": 1.0, "a": None}, "b": [2], "apple": "é"}
    make_corpus(2).dialogues.filter(key="d0").update(scenario=scenario)
    for wanted in ({"scenario__has_key": "b"}, {"scenario__apple": "é"}, {"scenario__b__0": 2}):
        assert repr(Dialogue.objects.get(**wanted).scenario) == repr(scenario)
    assert Dialogue.objects.get(scenario__isnull=True).key == "d1"
