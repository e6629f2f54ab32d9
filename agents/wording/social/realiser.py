"""The social realiser: the eligible strategies for a move, beside its plain wording."""

import itertools
import random
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from agents.dialogue import Turn, intents_of
from agents.games.division import GREETING, SELECT, DivisionGame
from agents.games.game import Game
from agents.policies.agent import Move
from agents.wording.realiser import Realiser, Wording
from agents.wording.social.chooser import Line, ranked
from agents.wording.social.memory import GameMemory, remember
from agents.wording.social.readback import misstatement
from agents.wording.social.repertoire import SLOT, Repertoire, Templates, repertoire_of
from agents.wording.social.situation import Situation, situation_of
from agents.wording.social.vocabulary import EMOTICONS, NOT
from agents.wording.templates import TemplateRealiser

SOCIAL = "social"

# With the plain wording, as many as a wizard can take in at a glance.
SOCIAL_WORDINGS = 7
# Bounds the time spent on a file whose lines the rules keep misreading.
MOST_TRIED = 40
MOST_FILLERS = 3
# A lead-in rests for this many messages.
RECENT = 4

_SENTENCE_START = re.compile(r"(^|[.!?] (?:[^\w\s] )?)([a-z])")


@dataclass(frozen=True)
class SocialRealiser:
    """`earlier` is this worker's earlier games, in order.

    The templates in `seen` have been shown to a wizard who asked for others, so they come last.
    """

    plain: Realiser = field(default_factory=TemplateRealiser)
    repertoire: Repertoire = field(default_factory=repertoire_of)
    earlier: Sequence[GameMemory] = ()
    human_claims: bool = False
    seen: Collection[str] = ()
    name: str = SOCIAL

    def wordings(
        self, game: Game, turns: Sequence[Turn], speaker: str, move: Move, rng: random.Random
    ) -> list[Wording]:
        """Grouped by strategy, with the automatic choice first and the plain wording last."""
        plain = self.plain.wordings(game, turns, speaker, move, rng)
        if not isinstance(game, DivisionGame):
            return plain
        now = remember(game.view(speaker), turns, None)
        said = [text for memory in (*self.earlier, now) for text in memory.agent.texts]
        situation = situation_of(self.earlier, now, turns, move)
        greets = GREETING in intents_of(move.acts)
        # A line that greets by itself wraps the rest of the move only.
        bare = replace(move, acts=tuple(act for act in move.acts if act.intent != GREETING))
        cores = self.plain.wordings(game, turns, speaker, bare, rng) if greets else plain

        fresh = replace(self, repertoire=_without_worn_lead_ins(self.repertoire, said[-RECENT:]))
        found: dict[str, Wording] = {}
        for number, line in enumerate(self._lines(now, situation, rng)[:MOST_TRIED]):
            core = cores[number % len(cores)].text if bare.acts or not greets else ""
            text = fresh.filled(line, situation.move, situation.slots, move, core, rng)
            if not _among(text, said) and not misstatement(game, turns, speaker, move, text):
                found[text] = Wording(text, line.group.strategy, line.group.kind, line.template)
            if len(found) == SOCIAL_WORDINGS:
                break
        groups = [wording.group for wording in found.values()]
        social = sorted(found.values(), key=lambda wording: groups.index(wording.group))
        return [*social, self._unsaid(plain, [*said, *found], rng)]

    def _lines(self, now: GameMemory, situation: Situation, rng: random.Random) -> list[Line]:
        spent = frozenset().union(*(memory.agent.templates for memory in (*self.earlier, now)))
        fillable = {"plain", "but", "entering", *EMOTICONS, *situation.slots}
        lines = [
            Line(template, group)
            for group in self.repertoire.templates
            if (self.human_claims or not group.human) and _applies(group, situation)
            for template in group.say
            if template not in spent and fillable.issuperset(SLOT.findall(template))
            if "{plain}" in template or not situation.needs_plain
        ]
        best_first = ranked(lines, now.agent.strategies, rng)
        return sorted(best_first, key=lambda line: line.template in self.seen)

    def filled(
        self,
        line: Line,
        kind: str | None,
        known: Mapping[str, str],
        move: Move,
        core: str,
        rng: random.Random,
    ) -> str:
        """The line with its slots filled, and with whatever part of the move it leaves out."""
        lead = {name: rng.choice(texts) for name, texts in self.repertoire.lead_ins.items()}
        faces = {name: rng.choice(texts) for name, texts in self.repertoire.emoticons.items()}
        template, group = line.template, line.group
        whole = "{plain}" in template
        refuses = kind == "counter" and not whole and "counter" not in group.moves
        if refuses and "{but}" not in template:
            template = f"{{refusal}} {template}"
        opens = group.strategy == "greeting" or "first turn" in group.when
        if GREETING in intents_of(move.acts) and not opens:
            template = f"{{greeting}} {template}"
        if "{entering}" not in template:
            template += " {entering}"
        slots = {**known, **faces, **lead, "plain": core}
        if not refuses:
            slots["but"] = ""
        if whole or move.event != SELECT:
            slots["entering"] = ""
        text = " ".join(SLOT.sub(lambda slot: slots[slot[1]], template).split())
        return _SENTENCE_START.sub(lambda start: start[1] + start[2].upper(), text)

    def _unsaid(self, plain: list[Wording], said: list[str], rng: random.Random) -> Wording:
        """A plain wording that this worker has not had, with a filler if they have had them all."""
        fillers = list(self.repertoire.lead_ins["filler"])
        rng.shuffle(fillers)

        def texts() -> Iterator[str]:
            for length in range(MOST_FILLERS + 1):
                for lead in itertools.permutations(fillers, length):
                    yield from (" ".join((*lead, wording.text)) for wording in plain)

        return Wording(next((text for text in texts() if not _among(text, said)), plain[0].text))


def _without_worn_lead_ins(repertoire: Repertoire, recent: Sequence[str]) -> Repertoire:
    lately = " ".join(recent)
    fresh = {
        name: tuple(text for text in texts if text not in lately) or texts
        for name, texts in repertoire.lead_ins.items()
    }
    return repertoire.model_copy(update={"lead_ins": fresh})


def _applies(group: Templates, situation: Situation) -> bool:
    moves = {*group.moves, *(["counter"] if "proposal" in group.moves else [])}
    return (not moves or situation.move in moves) and all(
        (name.removeprefix(NOT) in situation.facts) != name.startswith(NOT) for name in group.when
    )


def _among(text: str, said: Sequence[str]) -> bool:
    """True too if it was said with one emoticon more."""
    return any(text in (other, other.rpartition(" ")[0]) for other in said)
