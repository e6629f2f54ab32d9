"""The natural, the paper's and the adaptive policy, on the same simulated workers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice
from statistics import fmean, stdev

from agents.balance import intent_counts, total_variation
from agents.dialogue import MAIN_INTENTS, OFFER, Act, Dialogue
from agents.games import game_of
from agents.games.board import REPHRASE
from agents.policies import agent_of
from agents.policies.adaptive.bandit import Beliefs
from agents.policies.simulated import SimulatedWorker
from agents.selfplay import Player, play
from agents.wording import realiser_of
from agents.wording.sloppy import SloppyRealiser

AGENT, WORKER = "candidate", "employer"
POLICIES = ("natural", "paper", "adaptive")


def study(policy: str, seed: int) -> Iterator[Dialogue]:
    """One game after another. The adaptive policy starts each study knowing nothing."""
    game, beliefs, paper = game_of("job"), Beliefs(), policy == "paper"
    worker = Player(SimulatedWorker(), SloppyRealiser())
    for number in count():
        given = beliefs if policy == "adaptive" else None
        agent = agent_of(game, AGENT, solicit=paper, rephrase=paper, beliefs=given)
        players = {AGENT: Player(agent, realiser_of()), WORKER: worker}
        dialogue = play(game, players, seed * 1_000_000 + number)
        beliefs = beliefs.after(dialogue.turns, WORKER)
        yield dialogue


def balance(seeds: range, workers: int) -> list[str]:
    """Prints the table, and returns the targets that were missed."""
    print(
        f"| Policy | {' | '.join(MAIN_INTENTS)} | Total variation | Deals | Rephrases | Messages |"
    )
    found = {}
    for policy in POLICIES:
        studies = [list(islice(study(policy, seed), workers)) for seed in seeds]
        counts = [intent_counts((t for d in own for t in d.turns), WORKER) for own in studies]
        games, pooled = [d for own in studies for d in own], sum(counts, Counter[str]())
        variations = list(map(total_variation, counts))
        deals = fmean(d.outcome.status == "deal" for d in games)
        asked = [sum(t.meta.get("move") == REPHRASE for t in d.turns) for d in games]
        messages = fmean(sum(t.speaker == WORKER and not t.event for t in d.turns) for d in games)
        total = sum(pooled[intent] for intent in MAIN_INTENTS)
        print(
            f"| {policy} | {' | '.join(f'{pooled[i] / total:.0%}' for i in MAIN_INTENTS)} "
            f"| {fmean(variations):.3f} ± {stdev(variations):.3f} | {deals:.1%} "
            f"| {fmean(asked):.2f}, at most {max(asked)} | {messages:.1f} |",
            flush=True,
        )
        found[policy] = fmean(variations), deals, fmean(asked), max(asked)
    paper, ours = found["paper"], found["adaptive"]
    print(f"The adaptive policy's total variation is {ours[0] / paper[0]:.2f} times the paper's.")
    targets = {
        "0.7 times the paper's total variation": ours[0] <= 0.7 * paper[0],
        "a deal rate within 5 points": abs(ours[1] - paper[1]) <= 0.05,
        "no more rephrase requests": ours[2] <= paper[2] and ours[3] <= paper[3],
    }
    return [target for target, met in targets.items() if not met]


def rates(dialogues: Sequence[Dialogue]) -> None:
    """What real people answered, by what the agent had offered since their last message."""
    view = game_of("job").view(WORKER)
    worths = {issue.name: view.scorecard.worths(issue) for issue in view.issues}
    answers: dict[str, Counter[str]] = defaultdict(Counter)
    for dialogue in dialogues:
        heard: list[Act] | None = None
        for turn in dialogue.turns:
            if turn.speaker == AGENT:
                heard = [*(heard or ()), *(turn.acts or ())]
                continue
            offered = [
                (own[act.value], min(own.values()), max(own.values()))
                for act in heard or ()
                if act.intent == OFFER and act.value in (own := worths.get(act.issue or "", {}))
            ]
            if offered:
                worth, low, high = map(sum, zip(*offered, strict=True))
                place = (worth - low) / (high - low)
                kind = "good" if place >= 0.75 else "bad" if place <= 0.25 else "other"
                answers[kind].update(turn.intents)
            elif heard is not None:
                answers["no_offer"].update(turn.intents)
            heard = None
    for kind, counts in sorted(answers.items()):
        print(f"{kind}: {', '.join(f'{intent}: {counts[intent]}' for intent in MAIN_INTENTS)}")
