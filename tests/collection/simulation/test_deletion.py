from collection.dashboard.cohorts import pilots_of
from collection.models import Dialogue, Participant
from tests.harness.pilots import simulate

PAGE = "/p/default/studies/pilot-run/pilot/"


def delete(client, name):
    return client.post(f"{PAGE}delete/", {"pilot": name}, follow=True).text


def test_deleting_a_pilot_spares_real_workers_and_other_pilots(
    client, researcher, study, join, run_jobs
):
    client.force_login(researcher)
    join(study)
    simulate(study, "--workers=1")
    kept = set(Participant.objects.all()), set(Dialogue.objects.all())
    client.post(PAGE, {"workers": 2, "pace": 0, "seed": 1})
    assert "under way" in delete(client, pilots_of(study)[0].name)
    run_jobs()
    name = pilots_of(study)[0].name
    page = delete(client, name)
    assert "The pilot is deleted" in page
    assert name not in page
    for missing in (name, ""):
        assert "no such pilot" in delete(client, missing)
    assert (set(Participant.objects.all()), set(Dialogue.objects.all())) == kept


def test_a_pilot_from_the_command_line_is_kept_while_it_runs(client, researcher, study, join):
    client.force_login(researcher)
    Participant.objects.filter(pk=join(study).pk).update(simulated=True, cohort="pilot-1")
    assert "still under way" in delete(client, "pilot-1")
    assert Dialogue.objects.exists()
