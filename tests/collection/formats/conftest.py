import io
import json

import pytest
from django.core.management import call_command

from collection.store.dialogues import load_dialogues


@pytest.fixture
def run_import(project, tmp_path):
    """Runs `negolab import` on a path, or on a file made from a name and its content."""

    def run(path, content=None, *options, corpus="c"):
        if content is not None:
            if not isinstance(content, str | bytes):
                content = json.dumps(content)
            path = tmp_path / path
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        out = io.StringIO()
        call_command("import", str(path), "--corpus", corpus, "--json", *options, stdout=out)
        return json.loads(out.getvalue())

    return run


@pytest.fixture
def stored(project):
    return lambda name="c": list(load_dialogues(project.corpora.get(name=name).dialogues.all()))
