import subprocess
import sys

import pytest

from negolab import processes

SKIPPED = "import pytest\n{mark}\ndef test_it():\n    pytest.skip('no such program')\n"


@pytest.mark.parametrize(("mark", "status"), [("", 1), ("@pytest.mark.gpu", 0)])
def test_in_ci_only_a_gpu_test_may_skip(tmp_path, mark, status):
    (tmp_path / "test_it.py").write_text(SKIPPED.format(mark=mark))
    variables = {"NEGOLAB_FORBID_SKIPS": "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.harness.skips"],
        cwd=tmp_path,
        env=processes.environment() | variables,
        capture_output=True,
    )
    assert done.returncode == status, done.stdout
