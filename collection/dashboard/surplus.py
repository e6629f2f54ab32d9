"""The deals of the travel game on one chart, though each game has a scenario of its own."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from agents.games import game_of
from agents.games.travel.acts import AGENT, TRAVELER
from agents.games.travel.game import TravelGame
from collection.dashboard.cohorts import Cohort
from collection.domains.space import FRONT
from collection.models import Dialogue
from negolab.charts import Chart, scatter_chart

PLOTTED_DEALS = 300


@dataclass(frozen=True, slots=True)
class Surplus:
    """`traveler` and `agent` are their mean shares of the best joint score, in percent."""

    chart: Chart
    deals: int
    optimal_deals: int
    traveler: float
    agent: float


def surplus(cohort: Cohort) -> Surplus | None:
    chats = cohort.chats.filter(
        dialogue__game="travel", dialogue__status=Dialogue.Status.DEAL, dialogue__excluded=""
    )
    columns = ("dialogue__condition", "dialogue__scenario", "dialogue__outcome")
    series: dict[str, list[tuple[float, float]]] = defaultdict(list)
    optimal = 0
    for condition, scenario, outcome in chats.order_by("-pk").values_list(*columns)[:PLOTTED_DEALS]:
        game, scores = game_of("travel", scenario), outcome["scores"]
        if isinstance(game, TravelGame) and (best := game.best_joint_score) > 0:
            shares = (round(100 * scores[side] / best, 1) for side in (TRAVELER, AGENT))
            series[f"Deals: {condition}"].append((next(shares), next(shares)))
            optimal += game.is_pareto_optimal(outcome["terms"])
    points = [point for each in series.values() for point in each]
    if not points:
        return None
    chart = scatter_chart(
        "Each side's share of the best joint score",
        {FRONT: [(0, 100), (100, 0)], **dict(sorted(series.items()))},
        x_label="Traveler (%)",
        y_label="Agent (%)",
        joined=[FRONT],
    )
    return Surplus(chart, len(points), optimal, *map(fmean, zip(*points, strict=True)))
