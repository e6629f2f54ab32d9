"""Whether the text of a travel turn says what its plan holds, and nothing else."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from agents.games.game import Game
from agents.games.travel.acts import AGENT, AMENITIES
from agents.games.travel.catalogue import built_in_catalogue, money
from agents.games.travel.game import TravelGame
from agents.grounding.cues import cue, heard, plain
from agents.grounding.faults import (
    COPY,
    INTENT,
    INVENTED,
    ITEMS,
    PRICE,
    SPEAKER,
    Fault,
    form_faults,
    invented_faults,
    is_copy,
    voice_faults,
)
from agents.grounding.mentions import (
    AMOUNT,
    FACT,
    PACKAGE,
    Masked,
    Phrase,
    masked,
    names_of,
    package_names,
    phrase_of,
)
from agents.synthesis.plan import Plan
from agents.understanding.words import stem

_CURRENCIES = {"$": "$", "usd": "$", "dollar": "$", "€": "€", "eur": "€", "euro": "€"}
_CURRENCIES |= {"£": "£", "gbp": "£", "pound": "£"}
# Any smaller number without a currency is a count.
_SMALLEST_PRICE = 100

# For the steps that a group names: what the text is to do, the cue that shows it, and those that
# show the opposite.
_DUTIES: dict[str, tuple[str, str, tuple[str, ...]]] = {
    "greet_ask": ("greet and ask", "greets question", ()),
    "greet_inform": ("greet", "greets", ("refuses",)),
    "ask ask_about": ("ask a question", "question", ()),
    "ask_price": ("ask the price", "question asks_price", ()),
    "bid counter": ("make an offer", "", ("closes",)),
    "traveler_hold agent_hold": ("stay at the price", "", ("closes", "concedes")),
    "propose_add propose_remove propose_swap": ("ask for consent", "question", ("closes",)),
    "add remove swap confirm_yes": ("confirm the change", "", ("refuses",)),
    "consent_yes traveler_accept agent_accept": ("agree", "agrees", ("refuses",)),
    "consent_no": ("decline", "declines", ("closes",)),
    "traveler_reject agent_reject": ("turn the deal down", "refuses", ("closes",)),
    "traveler_acknowledge agent_acknowledge": ("welcome the deal", "thanks", ("refuses",)),
    "traveler_farewell agent_farewell": ("part without a deal", "parts_ways", ("closes",)),
}
_DUTY_OF = {step: duty for steps, duty in _DUTIES.items() for step in steps.split()}


def faults_in(
    text: str, plan: Plan, game: Game, earlier: Iterable[str] = (), shots: Iterable[Phrase] = ()
) -> list[Fault]:
    """Every check. `earlier` are the dialogue's turns so far, and `shots` come from `frame_of`."""
    reading = _Reading(text, plan, travel_game(game))
    faults = [
        *reading.price_faults(),
        *reading.item_faults(),
        *reading.invented_faults(),
        *reading.speaker_faults(),
        *reading.intent_faults(),
        *form_faults(text),
    ]
    frame = frame_of(text, game, plan.facts.values())
    if is_copy(frame, shots):
        faults.append(Fault(COPY, "It copies a shot of its prompt."))
    elif is_copy(frame, (frame_of(turn, game, plan.facts.values()) for turn in earlier)):
        faults.append(Fault(COPY, "It repeats an earlier turn."))
    return list(dict.fromkeys(faults))


def broken_terms(text: str, plan: Plan, game: Game) -> list[Fault]:
    """Only the prices and the items: what a post-editor must leave as planned."""
    reading = _Reading(text, plan, travel_game(game))
    return list(dict.fromkeys([*reading.price_faults(), *reading.item_faults()]))


def frame_of(text: str, game: Game, facts: Iterable[str] = ()) -> Phrase:
    """Its words without names and amounts, so that a copy is one whatever fills its slots."""
    names = package_names(travel_game(game).package) | dict.fromkeys(map(phrase_of, facts), FACT)
    words = masked(re.sub(r" [^\w\s]+(?!\S)", "", f" {plain(text)}"), names).words
    kept = (AMOUNT if word[0].isdecimal() else word for word in words)
    frame = re.sub(r"(the )?<part>( (and )?(the )?<part>)*", "<part>", " ".join(kept))
    return tuple(frame.split())


def travel_game(game: Game) -> TravelGame:
    if not isinstance(game, TravelGame):
        raise TypeError(f"Only travel dialogues have plans, not those of “{game.name}”.")
    return game


@cache
def _elsewhere() -> dict[Phrase, str]:
    """What other packages offer, which is what a model that has seen their shots makes up."""
    packages = built_in_catalogue().packages
    names = names_of(amenity for package in packages for amenity in package.amenities)
    return names | {phrase_of(package.name): package.name for package in packages}


class _Reading:
    def __init__(self, text: str, plan: Plan, game: TravelGame) -> None:
        self.text, self.plan, self.package = text, plan, game.package
        self.currency = game.setting.currency
        self.words = plain(text)
        held = {*plan.items, *plan.facts, *plan.table.get(AMENITIES, ())}
        self.allowed = held | {p.name for p in (*self.package.aspects, *self.package.services)}
        parts = [part for part in self.package.parts if part.name in self.allowed]
        self.facts = plain(" . ".join([self.package.name, *plan.facts.values()]))
        told = (f"{p.name} {p.spoken} {p.description} {' '.join(p.synonyms)}" for p in parts)
        self.sources = " ".join(
            [self.facts, plain(f"{self.package.description} {self.currency}"), *map(plain, told)]
        )
        self.masked = self._masked(package_names(self.package))

    def _masked(self, names: Mapping[Phrase, str]) -> Masked:
        """A word of a fact is no mention of an amenity that goes by the same word."""
        given = " ".join(map(stem, f" {self.facts} {plain(self.package.description)} ".split()))
        kept = {
            phrase: name
            for phrase, name in names.items()
            if name in (*self.allowed, PACKAGE) or f" {' '.join(phrase)} " not in f" {given} "
        }
        return masked(self.words, kept)

    def numbers(self) -> Iterator[tuple[float, str | None, str]]:
        """Each number, its currency if it is an amount, and the words round it."""
        words = ["", *self.masked.words, ""]
        signs = _CURRENCIES | {self.currency.lower(): self._own_currency()}
        for at, word in enumerate(words):
            if not re.fullmatch(r"\d[\d.e+]*", word):
                continue
            sign = signs.get(words[at - 1]) or signs.get(stem(words[at + 1]))
            bare = "" if float(word) >= _SMALLEST_PRICE and word not in self.facts.split() else None
            around = [*words[:at], AMOUNT, *words[at + 1 :]]
            yield float(word), sign or bare, " ".join(w for w in around if stem(w) not in signs)

    def _own_currency(self) -> str:
        """Of a sign such as "R$", plain words keep only the "$" beside the number."""
        return _CURRENCIES.get(self.currency.lower()) or _CURRENCIES.get(
            self.currency[-1], self.currency
        )

    def price_faults(self) -> Iterator[Fault]:
        price, named = self.plan.price, set()
        for amount, sign, around in self.numbers():
            if sign is None and amount != price:
                continue
            named.add(amount)
            shown = money(amount, sign or self.currency)
            if amount != price and amount not in self.plan.prices:
                yield Fault(PRICE, f"It names {shown}, which is not in the plan.")
            elif sign and sign != self._own_currency():
                yield Fault(PRICE, f"It names {shown}, but prices are in {self.currency}.")
            elif amount == price and (
                heard("partial_before", around) or heard("partial_after", around)
            ):
                yield Fault(PRICE, f"It does not give {shown} as the total.")
        if price is not None and price not in named:
            yield Fault(PRICE, f"It does not name the price, {money(price, self.currency)}.")

    def item_faults(self) -> Iterator[Fault]:
        plan = self.plan
        stances = list(zip(self.masked.parts, self.masked.against(), strict=True))
        for name in plan.items:
            against = [out for part, out in stances if part == name]
            if not against and name in plan.required:
                yield Fault(ITEMS, f"It does not name “{name}”.")
            elif name in (*plan.remove, *plan.dislikes) and against and not any(against):
                yield Fault(ITEMS, f"It does not say that “{name}” is unwanted or taken out.")
            elif name in (*plan.add, *plan.likes) and any(against):
                yield Fault(ITEMS, f"It speaks against “{name}”, which is wanted or put in.")
        for name, out in stances:
            if name not in self.allowed:
                yield Fault(ITEMS, f"It names “{name}”, which is not in this turn or in the deal.")
            elif out and name in self.package.prices and name not in (*plan.items, *plan.facts):
                yield Fault(ITEMS, f"It takes out “{name}”, which stays in the deal.")

    def invented_faults(self) -> Iterator[Fault]:
        yield from invented_faults(self.text, self.words, self.sources)
        known = set(map(stem, self.sources.split()))
        foreign = {p: " ".join(p) for p in _elsewhere() if not known.issuperset(p)}
        for name in masked(" ".join(self.masked.words), foreign).parts:
            yield Fault(INVENTED, f"It brings up “{name}”, which is not in the plan.")
        for number, sign, around in self.numbers():
            # "One more thing" counts nothing.
            counted = number != 1 or re.search(rf"{AMOUNT} (night|day|week|hour|%)", around)
            unknown = f"{number:g}" not in known or f"{AMOUNT} %" in around
            if sign is None and counted and unknown and number != self.plan.price:
                yield Fault(INVENTED, f"It gives the number {number:g}, which no fact holds.")

    def speaker_faults(self) -> Iterator[Fault]:
        agent = self.plan.speaker == AGENT
        yield from voice_faults(self.words, machine=agent, given=self.facts)
        other = "traveler" if agent else "agent"
        for found in cue(f"{other}_talk").finditer(self.words):
            if found[0] not in self.facts:
                yield Fault(SPEAKER, f"It sounds like the {other} (“{found[0]}”).")
                break

    def intent_faults(self) -> Iterator[Fault]:
        duty, needed, opposites = _DUTY_OF.get(self.plan.step, ("", "", ()))
        if not all(heard(name, self.words) for name in needed.split()):
            yield Fault(INTENT, f"It was to {duty}, and does not.")
        for name in opposites:
            if phrase := heard(name, self.words):
                yield Fault(INTENT, f"It was to {duty}, but says “{phrase}”.")
