from tests.harness.pilots import simulate

ARMS = [
    {"name": "buying", "game": "travel", "quota": 2},
    {"name": "selling", "game": "travel", "quota": 2, "role": "agent"},
    {"name": "pairs", "game": "travel", "quota": 2, "partner": "human"},
]


def test_simulated_workers_finish_and_are_reported_on(make_study, client, researcher):
    study = make_study(games=2, conditions=ARMS)
    report = simulate(study, "--workers=6", "--seed=1")
    assert report["finished"] == 6
    assert report["outcomes"]["deal"] >= 5
    assert report["intents"]["Negotiate price decrease"] > 0
    client.force_login(researcher)
    pages, query = f"/p/default/studies/{study.slug}", {"pilot": study.participants.first().cohort}
    dashboard = client.get(f"{pages}/dashboard/results/", query).text
    assert "reached the front" in dashboard and "Negotiate price decrease" in dashboard
    assert "Pareto rate" in client.get(f"{pages}/report/", query).text
