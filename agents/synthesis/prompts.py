"""The few-shot prompt of a planned turn: a task, and for each shot a summary and an utterance."""

import random
import re
from collections.abc import Mapping
from dataclasses import dataclass

from agents.games.travel.acts import AGENT, TRAVELER
from agents.games.travel.catalogue import Package, built_in_catalogue, money
from agents.games.travel.game import TravelGame
from agents.games.travel.scenario import TravelScenario, price_step
from agents.grounding.cues import plain
from agents.grounding.faults import invented_faults
from agents.grounding.mentions import Phrase, masked, names_of, title_of
from agents.llm.model import Message
from agents.llm.shots import SLOT, StepPrompt, filled, slots_in
from agents.synthesis.grounding import faults_in, frame_of
from agents.synthesis.plan import Plan
from agents.wording.phrases import listed

SHOTS = 3
_ROLES = {
    TRAVELER: "You are a traveler, writing to a travel agent.",
    AGENT: "You are a travel agent, writing to a traveler.",
}
_MANNER = "Be brief, and vary your words."
# For a slot that a step's own summary leaves out.
_SUMMARY = {
    "about": "Mention: {about}.",
    "likes": "You love: {likes}.",
    "dislikes": "You dislike: {dislikes}.",
    "remove": "To remove: {remove}.",
    "add": "To add: {add}.",
    "fact": "Fact: {fact}.",
    "price": "Price: {price}.",
}


@dataclass(frozen=True, slots=True)
class Opening:
    """All of a prompt but its last summary. `frames` are its shots, for the copy check."""

    messages: tuple[Message, ...]
    frames: tuple[Phrase, ...]


def slots_of(plan: Plan, game: TravelGame) -> dict[str, str]:
    package = game.package
    names = {
        "add": plan.add,
        "remove": plan.remove,
        "about": plan.about,
        "likes": [name for name in plan.likes if name not in plan.add],
        "dislikes": [name for name in plan.dislikes if name not in plan.remove],
    }
    slots = {
        slot: listed(package.part(name).spoken for name in parts)
        for slot, parts in names.items()
        if parts
    }
    if plan.price is not None:
        slots["price"] = money(plan.price, game.setting.currency)
    if facts := [plan.facts[name] for name in plan.about if plan.facts.get(name)]:
        slots["fact"] = listed(facts)
    return slots | {"package": title_of(package)}


def summary_of(prompt: StepPrompt, slots: Mapping[str, str]) -> str:
    sentences = [each for each in prompt.summary if slots_in(each) <= slots.keys()]
    told = slots_in(" ".join(sentences))
    sentences += [each for slot, each in _SUMMARY.items() if slot in slots.keys() - told]
    # Without an order before it, a small model answers the summary as if the partner had said it.
    order = f"Write a message to {prompt.title[0].lower()}{prompt.title[1:]}."
    return " ".join([order, *(filled(sentence, slots) for sentence in sentences)])


def opening_of(
    prompt: StepPrompt, slots: frozenset[str], game: TravelGame, rng: random.Random
) -> Opening:
    """For turns with these slots. Shots that have just the same ones come first."""
    messages = [Message("system", f"{_ROLES[prompt.speaker]} {prompt.task} {_MANNER}")]
    frames = []
    for whole in rng.sample(prompt.whole, min(SHOTS, len(prompt.whole))):
        messages += [Message("user", f"{whole.task} {whole.summary}")]
        messages += [Message("assistant", whole.utterance)]
        frames.append(frame_of(whole.utterance, game))
    misfit = {shot: len((slots_in(shot) ^ slots) - {"package"}) for shot in prompt.shots}
    fitting = [shot for shot, off in misfit.items() if off == min(misfit.values())]
    shots = [] if prompt.whole else rng.sample(fitting, min(SHOTS, len(fitting)))
    for shot in shots:
        package = rng.choice(built_in_catalogue().packages)
        example = _example(package, game.setting.currency, slots_in(shot), rng)
        utterance = filled(shot, example)
        messages += [Message("user", summary_of(prompt, example)), Message("assistant", utterance)]
        other = TravelGame(TravelScenario(package=package))
        frames.append(frame_of(utterance, other, [example["fact"]] if "fact" in example else []))
    return Opening(tuple(messages), tuple(frames))


def _example(
    package: Package, currency: str, slots: frozenset[str], rng: random.Random
) -> dict[str, str]:
    """Made-up values for a shot's slots."""
    first, second, *others = rng.sample(package.amenities, len(package.amenities))
    step = price_step(package.price)
    # Without a fact, a turn that is about parts lists what the package includes.
    about = [first] if "fact" in slots else others[: rng.randint(1, 3)]
    values = {
        "price": money(round(package.price * rng.uniform(0.8, 1.2) / step) * step, currency),
        "about": listed(part.spoken for part in about),
        "fact": first.description,
        **dict.fromkeys(("add", "likes"), first.spoken),
        **dict.fromkeys(("remove", "dislikes"), second.spoken),
    }
    return {slot: values[slot] for slot in slots - {"package"}} | {"package": title_of(package)}


def shot_from(text: str, plan: Plan, game: TravelGame) -> str | None:
    """A turn's text with slots for what was planned. None if it is not grounded, or if it names a
    price, an amenity or a fact of its package in a way that no slot stands for."""
    if faults_in(text, plan, game):
        return None
    slots = sorted(slots_of(plan, game).items(), key=lambda slot: -len(slot[1]))
    for slot, value in slots:
        text = re.sub(rf"(?i)(?<!\w){re.escape(value)}(?!\w|[.,]\d)", f"{{{slot}}}", text)
    rest = SLOT.sub("it", text)
    words = plain(rest)
    named = masked(words, names_of(game.package.amenities)).parts
    # Plain words have digits for numbers in words too. "One more thing" counts nothing.
    counted = re.search(r"\d", text) or set(re.findall(r"\d+", words)) - {"1"}
    return None if named or counted or any(invented_faults(rest, words, "")) else text


def sample_prompt(prompt: StepPrompt, rng: random.Random) -> tuple[Message, ...]:
    """The whole prompt of a made-up turn, to show on a page."""
    package = rng.choice(built_in_catalogue().packages)
    slots = slots_in(prompt.shots[0] if prompt.shots else " ".join(prompt.summary))
    game = TravelGame(TravelScenario(package=package))
    summary = summary_of(prompt, _example(package, game.setting.currency, slots, rng))
    return (*opening_of(prompt, slots, game, rng).messages, Message("user", summary))
