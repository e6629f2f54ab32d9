"""Large language models. This file imports no torch, so any process may ask what there is."""

from functools import lru_cache
from importlib.util import find_spec

from agents.errors import InputError
from agents.llm.client import Client
from agents.llm.model import LanguageModel
from agents.llm.operator import llm_server, local_model


def missing() -> str:
    """Why no language model can write, or nothing if one can. It calls no server."""
    try:
        server = llm_server()
    except InputError as error:
        return str(error)
    if server or all(map(find_spec, ("torch", "transformers"))):
        return ""
    return (
        "There is no language model. Set NEGOLAB_LLM_URL to an OpenAI-compatible server, "
        'or run: pip install ".[neural]"'
    )


def described() -> str:
    """The model that `language_model` would give, in words for a page."""
    if reason := missing():
        return reason
    if server := llm_server():
        return f"{server.model or 'The model'} on the operator's LLM server"
    return f"{local_model()}, run by negolab itself"


def language_model() -> LanguageModel:
    """The operator's server, or else a model that transformers runs in this process."""
    if reason := missing():
        raise InputError(reason)
    server = llm_server()
    return Client(server) if server else _local(local_model())


@lru_cache(maxsize=1)
def _local(name: str) -> LanguageModel:
    from agents.neural.causal import CausalModel

    return CausalModel(name)
