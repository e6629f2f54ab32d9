"""The researcher's pages: creating, editing, exporting and launching a study."""

from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.games import job_candidate
from collection.models import SavedDomain, Study
from collection.studies.design import design_of
from collection.studies.entry import pilot_link
from collection.studies.lifecycle import draft_of
from collection.studies.studyfile import design_text, preset, preset_names, read_design
from tests.harness.visitor import Visitor

STUDIES = "/p/default/studies/"
DESIGN = f"{STUDIES}pilot-run/design/"


class Fields(HTMLParser):
    """What a browser would send for the designer's form as it stands."""

    def __init__(self, response):
        super().__init__()
        self.values, self.current = {}, None
        self.feed(response.content.decode().partition('id="designer"')[2].partition("</form>")[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on"))
        elif tag in ("select", "textarea"):
            self.current = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values[self.current] = [attrs["value"]]

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.current:
            self.values[self.current] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag == "textarea":
            self.current = None


@pytest.fixture
def staff(client, researcher):
    client.force_login(researcher)
    return client


def press(staff, page, do="save", changes=()):
    path = page.request["PATH_INFO"]
    return staff.post(path, Fields(page).values | dict(changes) | {"do": do}, follow=True)


def draft(slug="pilot-run"):
    return draft_of(Study.objects.get(slug=slug))


@pytest.fixture
def flat(project):
    definition = job_candidate().using().to_json() | {"name": "Flat"}
    return SavedDomain.objects.create(project=project, name="Flat", definition=definition)


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_survives_the_form_and_the_export(staff, name, project):
    manifest = {"scheme": "negotiation", "game": "travel"}
    project.trained_models.create(name="trip", kind="negotiator", manifest=manifest)
    page = staff.post(f"{STUDIES}new/", {"name": "mine", "preset": name}, follow=True)
    assert "The draft is saved" in press(staff, page).text
    assert draft("mine") == preset(name)
    assert read_design(staff.get(f"{STUDIES}mine/design/export/").text) == preset(name)


def test_entries_are_added_moved_and_removed_without_losing_what_was_typed(staff, study):
    page = press(staff, staff.get(DESIGN), "add conditions", {"conditions.0.quota": "7"})
    page = press(staff, page, "add questionnaires", {"conditions.1.name": "biased"})
    typed = {
        "conditions.1.chat.agent.solicit": "on",
        "questionnaires.0.name": "after",
        "questionnaires.0.items.0.high": "7",
    }
    page = press(staff, page, "add questionnaires.0.items", typed)
    typed = {"questionnaires.0.items.1.name": "fun", "questionnaires.0.items.1.text": "Fun?"}
    page = press(staff, page, "remove questionnaires.0.items.0", typed)
    page = press(staff, page, "raise conditions.1")
    assert len(draft().conditions) == 1

    press(staff, page)
    arms = [(c.name, c.quota, c.chat.agent.solicit) for c in draft().conditions]
    assert arms == [("biased", 7, True), ("plain", 7, False)]
    assert [(i.name, i.high) for i in draft().questionnaires[0].items] == [("fun", 7)]


def test_a_mistake_is_shown_at_its_field_and_nothing_typed_is_lost(staff, study):
    typed = {"pay.base": "2,50 €", "title": 'A "new" <title>', "conditions.0.quota": "many"}
    page = press(staff, staff.get(DESIGN), changes=typed)
    assert page.status_code == 400
    assert '<a href="#conditions.0.quota">Condition 1 › Quota</a>' in page.text
    assert page.text.count('aria-invalid="true"') == 2
    assert {name: Fields(page).values[name][0] for name in typed} == typed
    assert draft().title == "A short negotiation"


def test_a_long_questionnaire_fits_the_form(staff, make_study):
    items = [{"name": f"i{n}", "text": f"Item {n}"} for n in range(100)]
    make_study("pilot-run", questionnaires=[{"name": "long", "items": items}])
    assert "The draft is saved" in press(staff, staff.get(DESIGN)).text


def test_saving_over_a_colleagues_edit_needs_a_second_press(staff, study):
    mine, theirs = staff.get(DESIGN), staff.get(DESIGN)
    press(staff, theirs, changes={"title": "Theirs"})
    warned = press(staff, mine, changes={"title": "Mine"})
    assert "saved elsewhere" in warned.text
    assert draft().title == "Theirs"
    press(staff, warned)
    assert draft().title == "Mine"


def test_a_bad_upload_can_be_corrected_in_the_page(staff):
    text = design_text(preset("job-biased")).replace("game: job", "game: jbo")
    upload = SimpleUploadedFile("mine.yaml", text.encode("utf-16"))
    page = staff.post(f"{STUDIES}new/", {"name": "mine", "file": upload})
    assert "mine.yaml: conditions[1].game: Unknown game “jbo”. Did you mean “job”?" in page.text
    assert "game: jbo" in page.text
    staff.post(f"{STUDIES}new/", {"name": "mine", "text": text.replace("jbo", "job")})
    assert draft("mine") == preset("job-biased")


@pytest.mark.parametrize(
    ("name", "message"), [("pilot-run", "is taken"), ("new", "is taken"), ("A b", "small letters")]
)
def test_a_name_that_cannot_be_used_is_refused(staff, study, name, message):
    assert message in staff.post(f"{STUDIES}new/", {"name": name, "preset": "job-pairs"}).text
    assert Study.objects.count() == 1


def test_the_yaml_box_keeps_a_wrong_text_and_saves_a_right_one(staff, study):
    text = design_text(draft()).replace("games: 1", "gmaes: 3")
    page = staff.post(f"{DESIGN}file/", {"text": text})
    assert "Did you mean “games”?" in page.text
    assert "gmaes: 3" in page.text
    staff.post(f"{DESIGN}file/", {"text": text.replace("gmaes", "games")})
    assert draft().games == 3


def test_editing_never_changes_what_earlier_workers_run_under(staff, study):
    early = Visitor(study).submit(consent="yes")
    edits = {"instructions": "New words.", "conditions.0.chat.agent.solicit": "on"}
    press(staff, staff.get(DESIGN), changes=edits)
    assert "New words." not in Visitor(study).submit(consent="yes").html
    launch = f"{STUDIES}pilot-run/launch/"
    assert "<ins>+instructions: New words.</ins>" in staff.get(launch).text
    staff.post(launch)
    staff.post(launch)

    assert [version.number for version in study.versions.order_by("pk")] == [1, 2]
    late = Visitor(study).start()
    chats = [worker.row.seats.get().chat for worker in (early.submit(), late)]
    assert [(c.study_version.number, c.setup["agent"]["solicit"]) for c in chats] == [
        (1, False),
        (2, True),
    ]
    assert "Agree on a contract." in staff.get(f"{launch}1/?download").text
    assert "<del>-instructions: Agree on a contract.</del>" in staff.get(f"{launch}2/").text


def test_a_saved_domain_is_copied_in_at_launch_and_into_the_export(staff, study, flat):
    edits = {"conditions.0.game": "Flat", "conditions.0.scorecards": "employer-long-term"}
    press(staff, press(staff, staff.get(DESIGN), "refresh conditions.0.game", edits))
    staff.post(f"{STUDIES}pilot-run/launch/")
    assert read_design(staff.get(f"{DESIGN}export/").text) == design_of(study.current)
    flat.delete()
    worker = Visitor(study).submit(consent="yes")
    assert "have had a good interview" in worker.html
    dialogue = worker.submit().row.seats.get().chat.dialogue
    assert (dialogue.game, dialogue.scenario["name"]) == ("issues", "Flat")
    assert "Unknown game “Flat”" in staff.post(f"{STUDIES}pilot-run/launch/", follow=True).text


def test_a_preview_runs_the_draft_and_stays_out_of_the_data(staff, make_study):
    conditions = [{"name": "one", "quota": 1}, {"name": "two", "quota": 0}]
    study = make_study("pilot-run", launch=False, conditions=conditions, pay={"base": 2})
    link = staff.post(f"{STUDIES}pilot-run/preview/", {"condition": "two"}).url
    worker = Visitor(link).start().end_game()
    assert "This is a preview" in worker.html
    assert (worker.row.condition, worker.pay["base"]) == ("two", ("0.00 USD", "not_due"))
    assert study.corpus.dialogues.count() == 1
    assert not study.corpus.dialogues.usable(simulated=True).exists()
    assert study.current is None


def test_only_a_study_that_was_never_launched_can_be_deleted(staff, study, make_study):
    Visitor(pilot_link(make_study("oops", launch=False))).start()
    staff.post(f"{STUDIES}oops/delete/")
    assert "Close it instead" in staff.post(f"{STUDIES}pilot-run/delete/", follow=True).text
    assert [corpus.name for corpus in study.project.corpora.all()] == ["pilot-run"]
    assert Study.objects.get() == study


def test_only_models_that_read_acts_are_offered(staff, study, project):
    for name, scheme in [("reader", "acts"), ("tagger", "strategy")]:
        project.trained_models.create(name=name, manifest={"scheme": scheme, "game": "job"})
    page = staff.get(DESIGN).text
    assert 'value="reader"' in page
    assert "tagger" not in page


def test_the_header_pauses_resumes_and_closes(staff, study):
    for action, state in [("pause", "paused"), ("resume", "running"), ("close", "closed")]:
        data = {"action": action, "next": "//example.org/"}
        assert staff.post(f"{STUDIES}pilot-run/state/", data).url == f"{STUDIES}pilot-run/"
        assert Study.objects.get().state == state
    assert "Closed" in staff.get(STUDIES).text


def test_only_the_projects_researchers_see_a_study(client, study, wizard, outsider):
    client.force_login(wizard)
    assert client.get(DESIGN).status_code == 403
    client.force_login(outsider)
    assert client.get(DESIGN).status_code == 404
    assert client.get("/p/other/studies/pilot-run/design/").status_code == 404
