"""The writer that an order names."""

from django.conf import settings

from agents import llm
from agents.errors import InputError
from agents.synthesis.writer import Writer
from collection.shots.bank import bank_of
from collection.synthesis.orders import LLM
from negolab.models import Project


def check_writer(name: str) -> None:
    """Refuse at once what the job would refuse later. It loads no model."""
    if name == LLM and (reason := llm.missing()):
        raise InputError(reason)


def writer_named(project: Project, name: str) -> Writer:
    """Only for a job's process: an LLM may be loaded into it."""
    if name == LLM:
        from agents.synthesis.llm_writer import LlmWriter

        return LlmWriter(llm.language_model(), bank_of(project), settings.HOME / "journals")
    from agents.synthesis.templates import TemplateWriter

    return TemplateWriter()
