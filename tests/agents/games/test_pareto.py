import itertools

from hypothesis import assume, given

from agents.games import job_candidate, pareto
from agents.games.domain import Domain
from agents.games.pareto import outcome_count, pareto_front, score_bounds, scores_of
from tests.agents.tables import random_domain, seeds


def test_the_reference_figures_of_job_candidate():
    domain = job_candidate().using(["employer-short-term", "candidate-short-term"])
    front = pareto_front(domain)
    assert (outcome_count(domain.issues), front.outcomes, front.exact) == (1296, 20, True)
    assert score_bounds(domain) == ((170, 620), (60, 635))
    assert max(map(sum, front.points)) == 965


@given(seeds)
def test_agrees_with_trying_every_outcome(seed):
    domain = Domain.model_validate(random_domain(seed))
    assume((outcome_count(domain.issues) or 999) <= 300)
    names = [issue.name for issue in domain.issues]
    deals = itertools.product(*(issue.choices for issue in domain.issues))
    every = [scores_of(domain, dict(zip(names, deal, strict=True))) for deal in deals]
    optimal = [p for p in every if not any(q != p and q[0] >= p[0] and q[1] >= p[1] for q in every)]
    front = pareto_front(domain)
    assert front.exact
    assert front.outcomes == len(optimal)
    assert len(front.points) == len(set(optimal))
    assert [pair for pair in every if front.holds(pair)] == optimal


def test_a_thinned_front_says_so(monkeypatch):
    monkeypatch.setattr(pareto, "CANDIDATES", 12)
    assert not pareto_front(job_candidate()).exact
