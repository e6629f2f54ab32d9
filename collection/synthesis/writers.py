"""The writer that an order names."""

from agents import llm
from agents.errors import InputError
from agents.synthesis.writer import Writer
from collection.synthesis.orders import LLM
from negolab.models import Project


def check_writer(name: str) -> None:
    """Refuse at once what the job would refuse later. It loads no model."""
    if name == LLM and (reason := llm.missing()):
        raise InputError(reason)


def writer_named(project: Project, name: str) -> Writer:
    """Only for a job's process: an LLM may be loaded into it."""
    if name == LLM:
        from agents.synthesis.llm_writer import llm_writer

        return llm_writer()
    from agents.synthesis.templates import TemplateWriter

    return TemplateWriter()
