import io
import itertools
import json

import pytest
from django.core.management import call_command

from collection.formats.dialogue_file import dialogue_lines
from tests.training.samples import job_dialogues, plain_talk
from training.exports.format import FORMATS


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


@pytest.fixture
def export(command, tmp_path):
    """Exports to a new path, and returns it: `export("jobs", "csv", "--simulated")`."""
    numbers = itertools.count()

    def run(name, format="jsonl", *options):
        out = tmp_path / f"out-{next(numbers)}{FORMATS[format].suffix}"
        command("export", name, "--out", out, "--format", format, *options, "--json")
        return out

    return run


@pytest.fixture
def exported(export):
    """The dialogues of a JSON Lines export."""
    return lambda name, *options: [
        json.loads(line) for line in export(name, "jsonl", *options).read_bytes().splitlines()
    ]


@pytest.fixture
def snapshot(command):
    """Makes a snapshot, and returns the command's report."""
    numbers = itertools.count()

    def make(corpus, *options, name=None):
        name = name or f"frozen-{next(numbers)}"
        return command("snapshot", corpus, "--name", name, *options, "--json")[0]

    return make
