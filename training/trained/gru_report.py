"""A GRU negotiator's figures, for its page and for the command line."""

from collections.abc import Mapping
from typing import Any

from negolab.charts import bar_chart, line_chart

PLAYERS = {
    "likelihood": "Likelihood",
    "rl": "RL",
    "rollouts": "Rollouts",
    "rl_rollouts": "RL with rollouts",
}
FIGURES = {
    "score": "Score",
    "partner_score": "Partner's score",
    "agreed_score": "Score when agreed",
    "agreed_partner_score": "Partner's when agreed",
    "agreement": "Agreed",
    "pareto": "Pareto-optimal",
}
_RATES = ("agreement", "pareto")
_CURVES = {
    "epochs": ("epoch", "perplexity", "Validation perplexity"),
    "self_play": ("games", "score", "Score on held-out practice scenarios"),
}


def play_rows(metrics: Mapping[str, Any]) -> list[tuple[str, int, list[tuple[str, str]]]]:
    """Each player, its number of games, and each figure with its interval."""
    return [
        (title, played["games"], [_cell(name, played[name]) for name in FIGURES])
        for title, played in _players(metrics).items()
    ]


def _players(metrics: Mapping[str, Any]) -> dict[str, Any]:
    return {title: metrics["play"][key] for key, title in PLAYERS.items() if key in metrics["play"]}


def _cell(name: str, figure: Mapping[str, float] | None) -> tuple[str, str]:
    if figure is None:
        return "–", ""
    style = ".1%" if name in _RATES else ".2f"
    return f"{figure['value']:{style}}", f"{figure['low']:{style}}–{figure['high']:{style}}"


def play_lines(metrics: Mapping[str, Any]) -> list[str]:
    lines = [f"Perplexity {metrics['perplexity']:.2f} on {metrics['dialogues']:,} test dialogues"]
    if "supervised" in metrics:
        lines[0] += f" ({metrics['supervised']['perplexity']:.2f} before self-play)"
    for title, games, cells in play_rows(metrics):
        lines.append(f"{title} against the supervised model, {games:,} games (95% intervals)")
        for name, (value, interval) in zip(FIGURES.values(), cells, strict=True):
            lines.append(f"  {name:<22}{value:>7}  {interval}".rstrip())
    return lines


def page_figures(metrics: Mapping[str, Any]) -> dict[str, Any]:
    players = _players(metrics)
    scores = {
        side: [played[name] and played[name]["value"] for played in players.values()]
        for side, name in (("Player", "score"), ("Supervised partner", "partner_score"))
    }
    curves = []
    for stage, (x, y, title) in _CURVES.items():
        if history := metrics.get(stage):
            points = {y.capitalize(): [(row[x], row[y]) for row in history]}
            chart = line_chart(title, points, x_label=x.capitalize(), y_label=y.capitalize())
            curves.append((title, chart, next(row for row in reversed(history) if row["best"])))
    return {
        "columns": FIGURES.values(),
        "rows": play_rows(metrics),
        "score_chart": bar_chart("Mean score of 10", list(players), scores),
        "curves": curves,
    }
