"""Realisers: from a move to the words that say it."""

from collections.abc import Callable

from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.wording.llm import LLM
from agents.wording.realiser import Realiser
from agents.wording.social.realiser import SOCIAL, SocialRealiser
from agents.wording.templates import TemplateRealiser

REALISERS: dict[str, Callable[[], Realiser]] = {
    "templates": TemplateRealiser,
    SOCIAL: SocialRealiser,
    # A language model cannot be waited for here. A live chat has it reword these afterwards.
    LLM: TemplateRealiser,
}


def realiser_of(name: str = "templates") -> Realiser:
    if name not in REALISERS:
        raise InputError(unknown_name("realiser", name, REALISERS))
    return REALISERS[name]()
