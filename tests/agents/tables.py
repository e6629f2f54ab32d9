"""Domains and partners for the tests of games, agents and wording."""

import random
from dataclasses import replace

from hypothesis import strategies as st

from agents.dialogue import ACCEPT, INTENTS, OFFER, REJECT, SIGN, Act, Turn, turn_rng
from agents.games import game_of
from agents.games.board import board_of
from agents.policies import agent_of
from agents.policies.rephrase import rephrase_link
from agents.wording import realiser_of

SALARY, JOB, CAR, PENSION, PROMOTION, HOURS = (i.name for i in game_of("job").domain.issues)


def random_domain(seed):
    """Discrete and numeric issues, defaults, ties, negative points and any reservation value."""
    rng = random.Random(seed)
    issues = []
    for n in range(rng.randint(1, 6)):
        if rng.random() < 0.3:
            low = rng.choice([-5, 0, 1000])
            span = {
                "low": low,
                "high": low + rng.choice([1, 7, 5000]),
                "integer": rng.random() < 0.5,
            }
            issues.append({"name": f"Amount {n}", "range": span})
        else:
            values = [f"v{n}x{k}" for k in range(rng.randint(1, 5))]
            default = rng.choice([None, None, values[-1]])
            issues.append({"name": f"Choice {n}", "values": values, "default": default})

    def card(role):
        points = {}
        for issue in issues:
            keys = issue.get("values") or [issue["range"]["low"], issue["range"]["high"]]
            points[issue["name"]] = {str(key): rng.randint(-3, 10) * 10 for key in keys}
        low, high = (sum(f(p.values()) for p in points.values()) for f in (min, max))
        reservation = low + (high - low) * rng.choice([0, 0.3, 0.6, 0.9, 1])
        return {"name": role, "role": role, "points": points, "reservation": reservation}

    roles = ["buyer", "seller"]
    return {"name": "Random", "roles": roles, "issues": issues, "scorecards": [*map(card, roles)]}


seeds = st.integers(0, 10**6)
games = st.just(game_of("job")) | seeds.map(lambda seed: game_of("issues", random_domain(seed)))


def random_acts(game, rng):
    """Any legal acts, as a wizard might compose them."""
    acts = []
    for _ in range(rng.choice([0, 1, 1, 1, 2, 4])):
        intent = rng.choice([OFFER, OFFER, OFFER, ACCEPT, ACCEPT, REJECT, *INTENTS])
        issue = rng.choice(game.domain.issues)
        value = rng.choice(issue.choices)
        if issue.range and not issue.range.integer and rng.random() < 0.5:
            value = rng.uniform(issue.range.low, issue.range.high)
        detail = 2 if intent == OFFER else rng.randint(0, 2)
        acts.append(game.check_act(Act(intent, *(issue.name, value)[:detail])))
    return tuple(acts)


def random_turn(game, speaker, turns, rng):
    if not game.unsettled(board_of(turns)) and rng.random() < 0.3:
        return Turn(speaker, event=SIGN)
    doubts = [{"unsure": True}, {"unclear": rng.choice(game.domain.issues).name}, *[{}] * 12]
    meta = rng.choice(doubts) | rephrase_link(turns)
    return Turn(speaker, "words", random_acts(game, rng), meta=meta)


class Table:
    """A person plays against an agent, which has opened the game."""

    def __init__(self, game=None, speaker="candidate", seed=0, **options):
        self.game, self.speaker, self.seed = game or game_of("job"), speaker, seed
        self.partner = self.game.partner(speaker)
        self.agent = agent_of(self.game, speaker, **options)
        self.turns = []
        self.opening = self.reply()

    @property
    def board(self):
        return board_of(self.turns)

    @property
    def text(self):
        return next(turn.text for turn in reversed(self.turns) if turn.text)

    def decide(self):
        rng = turn_rng(self.seed, len(self.turns), "move")
        return self.agent.move(self.game.view(self.speaker), self.turns, rng)

    def reply(self, move=None):
        move = move or self.decide()
        rng = turn_rng(self.seed, len(self.turns), "wording")
        text = realiser_of().wordings(self.game, self.turns, self.speaker, move, rng)[0].text
        self.turns += move.turns(self.speaker, text)
        return move

    def type(self, *acts, **meta):
        turn = Turn(self.partner, "words", acts, meta=meta)
        self.turns.append(replace(turn, meta=meta | rephrase_link(self.turns)))

    def say(self, *acts, **meta):
        self.type(*acts, **meta)
        return self.reply()

    def sign(self):
        self.game.check_event(self.partner, SIGN, self.turns)
        self.turns.append(Turn(self.partner, event=SIGN))
        return None if self.game.outcome(self.turns) else self.reply()


def offers(move):
    return {act.issue: act.value for act in move.acts if act.intent == OFFER}
