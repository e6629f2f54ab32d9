"""The download of questionnaire answers."""

import csv
import io

from collection.models import Participant
from collection.studies.entry import pilot_link
from tests.harness.visitor import Visitor

ITEMS = [
    {"name": "cold", "text": "Cold?", "high": 7, "dimension": "warmth", "reversed": True},
    {"name": "why", "text": "Why?", "type": "text"},
]


def test_answers_are_scored_and_keep_excluded_and_simulated_workers_out(
    make_study, client, researcher
):
    study = make_study("asked", questionnaires=[{"name": "q", "when": "each_game", "items": ITEMS}])
    kept, excluded, simulated = (
        Visitor(link).start().end_game().submit(q1="2", q2="=1+1").row
        for link in (study, study, pilot_link(study))
    )
    Participant.objects.filter(pk=excluded.pk).update(excluded="Pasted")
    client.force_login(researcher)

    def download(which):
        response = client.get("/p/default/studies/asked/answers/", {"download": which})
        return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))

    rows = download("")
    assert [(r["participant"], r["item"], r["answer"], r["scored"]) for r in rows] == [
        (kept.pseudonym, "cold", "2", "6"),
        (kept.pseudonym, "why", "'=1+1", ""),
    ]
    assert rows[0]["dialogue"] == kept.seats.get().chat.dialogue.key
    assert {row["participant"] for row in download("simulated")} == {simulated.pseudonym}
    assert "Download CSV" in client.get("/p/default/studies/asked/answers/").text
