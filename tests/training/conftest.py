import io
import json

import pytest
from django.core.management import call_command

from collection.formats.dialogue_file import dialogue_lines
from tests.training.samples import job_dialogues, plain_talk


@pytest.fixture
def command(project):
    """Runs a command, and returns each line of its output as JSON."""

    def run(*words):
        output = io.StringIO()
        call_command(*map(str, words), stdout=output)
        return [json.loads(line) for line in output.getvalue().splitlines()]

    return run


@pytest.fixture
def labelled(command, tmp_path):
    """Imports the corpora "jobs", which has acts, and "camp", which is plain talk with tactics."""
    for name, dialogues in (("jobs", job_dialogues()), ("camp", plain_talk())):
        path = tmp_path / f"{name}.jsonl"
        path.write_text("".join(dialogue_lines(dialogues)), encoding="utf-8")
        command("import", path, "--corpus", name, "--json")
