import signal
import subprocess

import psutil
import pytest

from agents.errors import InputError
from negolab import processes
from negolab.jobs.foreground import run_and_wait
from negolab.models import Job
from tests.harness.server import is_alive, wait_for

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_command_gets_the_result_without_a_server(project, capsys):
    result = run_and_wait(project, "sample-echo", {"text": "hi"})

    assert result == {"text": "hi", "score": None, "url": "/"}
    assert Job.objects.get().log_path.read_text() == "about to echo\nprinted by a library\n"
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "% Echo" in printed.err


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("input", r"^deals.csv, line 3: the price is missing.$"),
        ("bug", r"unexpected ZeroDivisionError.*log\.txt"),
        ("killed", "memory ran out"),
    ],
)
def test_a_failure_is_told_plainly(project, how, message):
    with pytest.raises(InputError, match=message):
        run_and_wait(project, "sample-fault", {"how": how})
    job = Job.objects.get()
    assert job.state == "failed"
    assert ("Traceback" in job.log_path.read_text()) == (how == "bug")


def test_ctrl_c_cancels_the_job_and_ends_its_process(project):
    script = (
        # A shell starts a background command, such as this suite, with Ctrl-C ignored.
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from negolab.jobs.foreground import run_and_wait;"
        "run_and_wait(Project.objects.get(), 'sample-wait', {})"
    )
    command = processes.module_command("negolab", "shell", "-c", script)
    with subprocess.Popen(command, env=processes.environment(), stderr=subprocess.PIPE) as shell:
        try:
            job = wait_for(Job.objects.filter(message="Half-way").first)
            work = psutil.Process(int((job.folder / "work" / "pids").read_text()))
            shell.send_signal(signal.SIGINT)
            assert b"Traceback" not in shell.communicate(timeout=30)[1]
        finally:
            shell.kill()
    assert shell.returncode != 0
    assert Job.objects.get().state == "cancelled"
    assert not is_alive(work)
