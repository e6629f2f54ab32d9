import pytest

from collection.formats.dialogue_file import dialogue_lines


@pytest.fixture
def imported(command, tmp_path):
    """Imports dialogues as a corpus, and returns their file."""

    def run(name, dialogues):
        path = tmp_path / f"{name}.jsonl"
        path.write_text("".join(dialogue_lines(dialogues)), encoding="utf-8")
        command("import", path, "--corpus", name, "--json")
        return path

    return run
