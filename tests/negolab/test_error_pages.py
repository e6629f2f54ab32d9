import json
import logging
import sys

import pytest
from django.test import Client

from negolab.logs import JsonLines, WithoutTokens


def test_a_role_is_told_why_it_may_not(client, wizard):
    client.force_login(wizard)
    page = client.get("/p/default/team/")
    assert page.status_code == 403
    assert "ask a researcher" in page.text


@pytest.mark.django_db
def test_the_other_errors_say_what_to_do(client):
    assert "copied the whole link" in client.get("/nowhere/").text
    assert "NEGOLAB_PUBLIC_URL" in client.get("/", headers={"Host": "lab.example.org"}).text
    assert "reload the page" in Client(enforce_csrf_checks=True).post("/sign-in/").text


def test_a_crash_is_logged_without_the_token_in_its_address(db, monkeypatch, caplog):
    monkeypatch.setattr("negolab.accounts.views.find_link", lambda token: 1 / 0)
    page = Client(raise_request_exception=False).get(f"/sign-in/{'t' * 43}/")

    assert page.status_code == 500
    assert "Reload the page" in page.text
    logged = WithoutTokens().format(caplog.records[0])
    assert "/sign-in/…/" in logged
    assert "ZeroDivisionError" in logged
    assert "t" * 43 not in logged


def test_a_log_line_is_json_and_an_error_does_not_quote_what_caused_it():
    text = " ".join(["planted", "words"])
    try:
        try:
            int(text)
        except ValueError as error:
            raise OSError("No space left on device") from error
    except OSError:
        record = logging.makeLogRecord({"msg": "A turn\nfailed", "exc_info": sys.exc_info()})
    for formatter in (WithoutTokens(), JsonLines()):
        assert text not in formatter.format(record)
    line = json.loads(JsonLines().format(record))
    assert line["message"] == "A turn\nfailed"
    assert all(part in line["error"] for part in ("int(text)", "ValueError", "No space left"))
