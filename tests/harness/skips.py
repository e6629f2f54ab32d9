"""With NEGOLAB_FORBID_SKIPS=1, as in CI, only a test marked `gpu` may be skipped."""

import os

import pytest


def _forbid(report):
    if os.environ.get("NEGOLAB_FORBID_SKIPS") == "1" and report.skipped:
        reason = report.longrepr[-1] if isinstance(report.longrepr, tuple) else "expected to fail"
        report.outcome, report.longrepr = "failed", f"No test may be skipped here. {reason}"
        # pytest does not count a failure that carries this mark.
        vars(report).pop("wasxfail", None)
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    report = yield
    return report if item.get_closest_marker("gpu") else _forbid(report)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid((yield))
