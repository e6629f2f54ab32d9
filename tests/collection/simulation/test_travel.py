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
    assert report["outcomes"]["deal"] >= 8
    assert report["intents"]["Negotiate price decrease"] > 0
    client.force_login(researcher)
    pilot = study.participants.first()
    print(report, vars(pilot))
