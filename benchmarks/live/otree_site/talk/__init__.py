"""A chat in oTree: store the message and the reply, and send both to the worker and the wizard.

It does less than negolab's turn does: no labels, no panel, no deadlines and no check for resends.
"""

from collections import defaultdict
from typing import Any

from otree.api import (
    BaseConstants,
    BaseGroup,
    BasePlayer,
    BaseSubsession,
    ExtraModel,
    Page,
    models,
)

from agents.dialogue import Turn, turn_rng
from agents.games import new_game
from agents.memory import remembering
from agents.policies import agent_of
from agents.policies.rephrase import rephrase_link
from agents.understanding import understander_of
from agents.wording import realiser_of

# Each group's turns and the agent's memory stay in this process, so oTree never reads them back.
_talks: dict[int, tuple[list[Turn], dict[str, Any]]] = defaultdict(lambda: ([], {}))


class C(BaseConstants):
    NAME_IN_URL = "talk"
    PLAYERS_PER_GROUP = 2
    NUM_ROUNDS = 1


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    pass


class Player(BasePlayer):
    pass


class Message(ExtraModel):
    group = models.Link(Group)
    speaker = models.StringField()
    text = models.LongStringField()


def real_reply(group_id: int, text: str) -> str:
    game, (turns, memory) = new_game("job"), _talks[group_id]
    with remembering(memory):
        acts = understander_of(None).read(game, turns, "employer", text).acts
        turns.append(Turn("employer", text, acts, meta=rephrase_link(turns)))
        agent = agent_of(game, "candidate", solicit=True, rephrase=True)
        rng = turn_rng(group_id, len(turns), "move")
        move = agent.move(game.view("candidate"), turns, rng)
        reply = realiser_of().wordings(game, turns, "candidate", move, rng)[0].text
    turns.extend(move.turns("candidate", reply))
    return reply


class Talk(Page):
    @staticmethod
    def live_method(player: Player, data: dict[str, str]) -> dict[int, dict[str, str]]:
        group, text = player.group, data["text"]
        real = player.session.config["name"] == "real"
        reply = real_reply(group.id, text) if real else "Let me think about that."
        Message.create(group=group, speaker="employer", text=text)
        Message.create(group=group, speaker="candidate", text=reply)
        return {0: {"text": text, "reply": reply}}


page_sequence = [Talk]
