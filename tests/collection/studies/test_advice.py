"""What the staff pages point out by themselves."""

from collection.studies import helpdesk
from tests.harness.pilots import ERRAND, simulate

LEFT_OVER = {
    "instructions": "You are the **employer**.",
    "pay": {"bonus": {"per_point": "0.01", "above": 210}},
}


def launch_page(client, study):
    return client.get(f"/p/default/studies/{study.slug}/launch/").text


def test_a_preset_with_another_game_is_told_what_no_longer_fits(client, researcher, make_study):
    client.force_login(researcher)
    conditions = [{"name": "shop", "game": "errand"}]
    study = make_study(launch=False, conditions=conditions, domains=[ERRAND], **LEFT_OVER)
    page = launch_page(client, study)
    assert "the role “employer”, but it is named in the instructions." in page
    assert page.count("cannot earn the bonus: it counts points above 210") == 1


def test_the_same_settings_fit_the_job_game(client, researcher, make_study):
    client.force_login(researcher)
    page = launch_page(client, make_study(launch=False, **LEFT_OVER))
    assert "No game here" not in page
    assert "cannot earn" not in page


def test_a_debrief_for_both_kinds_of_partner_is_pointed_out(client, researcher, make_study):
    client.force_login(researcher)
    mixed = make_study(conditions=[{"name": "agent"}, {"name": "pairs", "partner": "human"}])
    assert "the same debrief" in launch_page(client, mixed)
    assert "the same debrief" not in launch_page(client, make_study())


def test_the_cost_of_full_quotas_is_shown(client, researcher, make_study):
    client.force_login(researcher)
    arms, pay = [{"name": "a", "quota": 300}, {"name": "b", "quota": 100}], {"base": "2.55"}
    assert "1,020.00 USD" in launch_page(client, make_study(conditions=arms, pay=pay))
    unlimited = make_study(conditions=[*arms, {"name": "c"}], pay=pay)
    assert "Full quotas" not in launch_page(client, unlimited)


def test_a_version_counts_only_real_chats(client, researcher, make_study, join):
    client.force_login(researcher)
    study = make_study(conditions=[{"name": "pairs", "partner": "human"}])
    simulate(study, "--workers=2")
    for _ in range(2):
        join(study)
    response = client.get(f"/p/default/studies/{study.slug}/launch/")
    assert [version.dialogues for version in response.context["versions"]] == [1]


def test_a_link_that_would_be_refused_is_not_offered(client, researcher, make_study):
    client.force_login(researcher)
    plain, named = make_study(), make_study(recruiter={"link": {"id_parameter": "id"}})
    assert f"/s/{plain.slug}/" in launch_page(client, plain)
    assert f"/s/{named.slug}/" not in launch_page(client, named)


def test_unanswered_messages_are_counted_for_each_study(client, researcher, make_study, join):
    client.force_login(researcher)
    busy, quiet = make_study(), make_study()
    worker = join(busy)
    helpdesk.answer(helpdesk.ask(worker, "Hello?"), "Hello.", researcher)
    helpdesk.ask(worker, "Where is my code?")
    assert client.get("/p/default/studies/").text.count("1 unanswered message<") == 1
    for study, count in ((busy, 1), (quiet, 0)):
        response = client.get(f"/p/default/studies/{study.slug}/messages/count/")
        assert response.json() == {"count": count}
