"""The writer that an order names."""

from pathlib import Path

from agents import llm
from agents.errors import InputError
from agents.synthesis.llm_writer import LlmWriter
from agents.synthesis.templates import TemplateWriter
from agents.synthesis.writer import Writer
from collection.shots.bank import bank_of
from collection.synthesis.orders import LLM
from negolab.models import Project


def check_writer(name: str) -> None:
    """Refuse at once what the job would refuse later. It loads no model."""
    if name == LLM and (reason := llm.missing()):
        raise InputError(reason)


def writer_named(project: Project, name: str, journals: Path | None = None) -> Writer:
    """Only for a job's process: an LLM may be loaded into it."""
    if name == LLM:
        return LlmWriter(llm.language_model(), bank_of(project), journals)
    return TemplateWriter()
