"""A travel negotiator's figures, for its page, its card and the command line."""

from collections.abc import Mapping, Sequence
from typing import Any

from agents.policies.travel.transcript import PERSONA, PLAIN, PPO
from negolab.charts import Chart, line_chart
from training.ml.trip.weights import REWARDS

SYSTEMS = {PLAIN: "Supervised", PERSONA: "With the persona", PPO: "After PPO"}
GAIN = "PPO's gain"
FIGURES = {
    "reward": "Reward",
    "perplexity": "Perplexity",
    "bleu": "BLEU",
    "meteor": "METEOR",
    "bertscore": "BERTScore",
    "pa": "PA",
    "nsc": "NSC",
    "npa": "NPA",
    "length": "Words",
    "passed": "Passed the game's check",
}
SELF_JUDGED = (
    "The reward, PA, NSC and NPA are scored by the models that PPO learnt to please. "
    "People's ratings are the independent check."
)
_STYLES = {"perplexity": ".2f", "length": ".1f"} | dict.fromkeys(
    ("pa", "nsc", "npa", "passed"), ".1%"
)

Table = tuple[list[str], list[tuple[str, list[tuple[str, str]]]]]


def table_of(metrics: Mapping[str, Any], figures: Mapping[str, str]) -> Table:
    """The systems' titles, and for each figure their values and intervals."""
    systems = metrics["systems"]
    columns = {title: systems[name] for name, title in SYSTEMS.items()} | {GAIN: metrics["gain"]}
    columns |= {f"PPO {name}": own for name, own in systems.items() if name not in SYSTEMS}
    return list(columns), [
        (title, [_cell(key, own[key], signed=name == GAIN) for name, own in columns.items()])
        for key, title in figures.items()
        if key in metrics["gain"]
    ]


def _cell(key: str, figure: Mapping[str, float], *, signed: bool) -> tuple[str, str]:
    style = "+" * signed + _STYLES.get(key, ".3f")
    return f"{figure['value']:{style}}", f"{figure['low']:{style}} to {figure['high']:{style}}"


def verdict_of(metrics: Mapping[str, Any]) -> str:
    gain = metrics["gain"]["reward"]
    value, interval = _cell("reward", gain, signed=True)
    change = (
        "raised"
        if gain["low"] > 0
        else "lowered"
        if gain["high"] < 0
        else "made no clear change to"
    )
    return f"PPO {change} the reward on the test dialogues: {value} (95% interval {interval})."


def negotiator_lines(metrics: Mapping[str, Any]) -> list[str]:
    columns, rows = table_of(metrics, FIGURES)
    lines = [f"On {metrics['turns']:,} turns of {metrics['dialogues']:,} test dialogues:"]
    for n, column in enumerate(columns):
        lines.append(column)
        lines += [f"  {title:<24}{cells[n][0]:>8}  {cells[n][1]}" for title, cells in rows]
    return [*lines, verdict_of(metrics), SELF_JUDGED, *metrics["warnings"]]


def ppo_charts(history: Sequence[Mapping[str, Any]], weights: Mapping[str, float]) -> list[Chart]:
    def chart(title: str, y_label: str, values: Sequence[float]) -> Chart:
        points = [(row["step"], value) for row, value in zip(history, values, strict=True)]
        return line_chart(title, {y_label: points}, x_label="Step", y_label=y_label)

    overall = (
        ("Weighted reward", "Reward", "reward"),
        ("KL to the supervised model", "Nats a token", "kl"),
        ("Clip fraction", "Share of tokens", "clip_fraction"),
        ("Length of a reply", "Words", "length"),
    )
    charts = [(title, label, [row[key] for row in history]) for title, label, key in overall]
    charts += [
        (
            f"{title} (weight {weights[name]:.2g})",
            "Reward",
            [row["rewards"][name] for row in history],
        )
        for name, title in REWARDS.items()
    ]
    return [chart(*parts) for parts in charts] if history else []
