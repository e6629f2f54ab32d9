import pytest

from agents.errors import InputError
from negolab.jobs.foreground import run_and_wait
from negolab.models import Job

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
