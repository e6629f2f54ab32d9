"""Domains in the XML format of Genius, the platform of the ANAC competitions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from agents.errors import InputError
from agents.games.domain import Domain, Issue
from agents.games.domainfile import parse_domain
from agents.games.genius_profile import scorecard_data
from agents.games.genius_xml import XmlFile, parse_xml


@dataclass(frozen=True, slots=True)
class FoundDomain:
    """A domain as it was read. If it cannot be played, `domain` is None and `refusal` says why."""

    name: str
    issues: tuple[Issue, ...]
    profiles: int
    domain: Domain | None
    refusal: str = ""
    notes: tuple[str, ...] = ()


def read_genius(name: str, texts: Mapping[str, str]) -> FoundDomain:
    """Read one domain from its files' texts, by file name. Raises InputError for a broken file."""
    files = [parse_xml(file, text) for file, text in sorted(texts.items())]
    templates = [file for file in files if file.root.tag == "negotiation_template"]
    profiles = [file for file in files if file.root.tag == "utility_space"]
    if len(templates) > 1:
        found = ", ".join(file.name for file in templates)
        raise InputError(f"These are several domains: {found}. Give each a folder of its own.")
    if not templates and not profiles:
        raise InputError(
            f"{', '.join(texts) or name}: no Genius file here. "
            "A domain starts with <negotiation_template>, and a profile with <utility_space>."
        )
    source = (templates or profiles)[0]
    issues, name = source.issues(), name or _own_name(source)
    notes: list[str] = []
    try:
        cards = [scorecard_data(file, issues, notes) for file in profiles]
        if len(cards) < 2:
            raise source.refusal(f"a game needs a profile for each side, but {len(cards)} came.")
        roles = _roles(source, profiles, notes)
        data = {
            "name": name,
            "story": " ".join(source.root.findtext("description", "").split()),
            "roles": list(dict.fromkeys(roles)),
            "issues": issues,
            "scorecards": [
                {"name": file.stem, "role": role, **card}
                for file, role, card in zip(profiles, roles, cards, strict=True)
            ],
        }
        domain = parse_domain(data, source.name)
    except InputError as error:
        return FoundDomain(name, issues, len(profiles), None, str(error))
    if any(card.time_effect or card.discount < 1 for card in domain.scorecards):
        notes.append("Time effects and discounts were read. They apply once time pressure is on.")
    return FoundDomain(name, issues, len(profiles), domain, notes=tuple(notes))


def _own_name(file: XmlFile) -> str:
    return re.sub(r"(?i)[-_ ]*(domain|template)$", "", file.stem) or file.stem


def _roles(template: XmlFile, profiles: Sequence[XmlFile], notes: list[str]) -> list[str]:
    """The side of each profile: from the template's agents, or else from the files' names."""
    agents = {
        PurePosixPath(agent.get("utility_space", "").replace("\\", "/")).stem.lower(): side
        for agent in template.root.iter("agent")
        if (side := (agent.get("owner") or agent.get("name", "")).strip())
    }

    def side_of(file: XmlFile) -> str:
        words = re.split(r"[\W_]+", file.stem.lower())
        named = {side for side in agents.values() if side.lower() in words}
        return agents.get(file.stem.lower()) or (named.pop() if len(named) == 1 else "")

    sides = [side_of(file) for file in profiles]
    if all(sides) and len(set(sides)) == 2:
        return sides
    if len(profiles) > 2:
        notes.append("The files do not say which profile is whose, so they alternate by name.")
        return [f"side {'AB'[index % 2]}" for index in range(len(profiles))]
    first, second = (re.split(r"[\W_]+", file.stem) for file in profiles)
    own = [" ".join(w for w in a if w not in b) for a, b in ((first, second), (second, first))]
    # "util1" and "util2" name no sides.
    bare = {name.rstrip("0123456789 ").lower() for name in own}
    return own if len(bare) == 2 and all(len(name) > 1 for name in bare) else ["side A", "side B"]
