"""From a domain of one's own to a study that its model reads, through the pages."""

import re

import pytest

from agents.dialogue import Act
from agents.games import game_of
from agents.understanding.rules import Rules
from collection.models import Study
from collection.studies.design import design_of
from collection.studies.tabs import study_url
from tests.harness.pilots import simulate

FLAT = {
    "name": "Flat & co",
    "roles": ["tenant", "landlord"],
    "issues": [
        {"name": "Rent", "values": [{"name": f"{n} EUR"} for n in (900, 1000, 1100)]},
        {"name": "Lease", "values": [{"name": f"{n} months"} for n in (6, 12, 24)]},
    ],
}
FLAT["scorecards"] = [
    {
        "name": role,
        "role": role,
        "points": {
            issue["name"]: {v["name"]: 10 * abs(best - n) for n, v in enumerate(issue["values"])}
            for issue, best in zip(FLAT["issues"], worst, strict=True)
        },
    }
    for role, worst in (("tenant", (2, 1)), ("landlord", (0, 0)))
]


@pytest.fixture
def rita(client, researcher):
    client.force_login(researcher)
    return client


@pytest.fixture
def start(rita, project):
    domain = project.domains.create(name=FLAT["name"], definition=FLAT)
    page = rita.get(f"/p/default/domains/{domain.pk}/").text
    link = re.search(r'href="([^"]+)">Make a study', page)[1]

    def start(preset):
        assert 'value="your-domain" checked' in rita.get(link).text
        rita.post(link, {"name": "flat", "preset": preset})
        return Study.objects.get()

    return start


def test_its_model_becomes_the_studys_understander(start, rita, project, run_jobs):
    study = start("your-domain")
    assert "job" not in rita.get(study_url(study, "studies:launch")).text.replace("jobs/", "")
    rita.post(study_url(study, "studies:launch"))
    simulate(study, "--workers=4")
    scheme = study.corpus.schemes.get()
    rita.post("/p/default/models/new/svm/", {"name": "reader", "data_set": scheme.pk})
    run_jobs()
    model = project.trained_models.get()
    assert "flat (running)" in rita.get(f"/p/default/models/{model.pk}/").text
    rita.post(f"/p/default/models/{model.pk}/assign/", {"study": "flat"})
    [condition] = design_of(Study.objects.get().current).conditions
    assert (condition.game, condition.chat.understander) == (FLAT["name"], "reader")
    assert "too few to trust" in rita.get(study_url(study, "studies:launch")).text


def test_a_job_presets_words_are_pointed_out(start, rita):
    page = rita.get(study_url(start("job-adaptive"), "studies:launch")).text
    assert "“job contract” is in the title and consent form" in page


def test_the_designer_hides_what_the_game_cannot_use(start, rita):
    page = rita.get(study_url(start("your-domain"), "studies:design")).text
    hidden = set(re.findall(r'data-key="(\w+)" hidden', page))
    assert hidden == {"catalogue", "model", "stage", "rollouts", "social", "rank", "agreement"}


def test_too_few_dialogues_for_curves_are_refused_on_the_form(start, rita, project):
    simulate(study := start("your-domain"), "--workers=2")
    usual = {"scheme": "acts", "folds": 10, "repeats": 1, "features": "all", "cost": 1, "seed": 0}
    sent = usual | {"natural": f"corpus:{study.corpus_id}"}
    assert "has 2 of the 10" in rita.post("/p/default/models/learning-curves/", sent).text
    assert not project.jobs.exists()


@pytest.mark.parametrize(("text", "months"), [("a 2 year lease", 24), ("i want one year", 12)])
def test_years_are_read_as_months(text, months):
    reading = Rules().read(game_of("issues", FLAT), (), "tenant", text)
    assert reading.acts == (Act("Offer", "Lease", f"{months} months"),)
