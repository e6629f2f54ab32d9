"""Real Chromium, through Playwright."""

import asyncio
import functools
import inspect
import os
import shutil
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client

from tests.harness.axe import barriers_once

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_WAIT_MS = 20_000


def _confine_event_loop(loop, patch):
    """Let Playwright's event loop count as running only inside calls to Playwright.

    It otherwise stays set in this thread, where Django then refuses the database and the test
    client, and `asyncio.run` refuses to start.
    """
    from playwright._impl._sync_base import EventContextManager, EventInfo, SyncBase

    def confined(function):
        @functools.wraps(function)
        def call(*args, **kwargs):
            outer = asyncio._get_running_loop()
            asyncio._set_running_loop(loop)
            try:
                return function(*args, **kwargs)
            finally:
                asyncio._set_running_loop(outer)

        return call

    kinds = [SyncBase, EventContextManager]
    for kind in kinds:
        kinds += kind.__subclasses__()
        for name, member in list(vars(kind).items()):
            if inspect.isfunction(member) and name != "__init__":
                patch.setattr(kind, name, confined(member))
    patch.setattr(EventInfo, "value", property(confined(EventInfo.value.fget)))
    asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=_WAIT_MS)
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        program = os.environ.get("NEGOLAB_CHROMIUM") or next(
            filter(None, map(shutil.which, _PROGRAMS)), playwright.chromium.executable_path
        )
        if not Path(program).exists():
            pytest.skip(
                "No Chromium: `apt install chromium`, or `.venv/bin/playwright install chromium`, "
                "or point NEGOLAB_CHROMIUM at one"
            )
        chromium = playwright.chromium.launch(executable_path=program)
        loop = asyncio.get_running_loop()
        _confine_event_loop(loop, patch)
        yield chromium
        chromium.close()
        asyncio._set_running_loop(loop)


@pytest.fixture
def open_page(browser, server):
    """Opens a page in a browser profile of its own: `open_page("/", user=wizard, phone=True)`.

    A script error, a breach of the content security policy or a 500 fails the test, and so does a
    serious finding of axe-core on the page where it ends. Further keywords go to Playwright's
    `new_context`.
    """
    contexts, faults = [], []

    def on_console(message):
        if message.type == "error" and "Content Security Policy" in message.text:
            faults.append(message.text)

    def on_response(response):
        if response.status == 500:
            faults.append(f"500 from {response.url}")

    def open_(path, user=None, phone=False, **options):
        context = browser.new_context(
            base_url=server.url, **(PHONE if phone else DESKTOP) | options
        )
        contexts.append(context)
        context.set_default_timeout(_WAIT_MS)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", on_console)
        context.on("response", on_response)
        if user is not None:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_of(user)}
            context.add_cookies([cookie | {"url": server.url}])
        page = context.new_page()
        page.goto(path)
        return page

    yield open_
    for context in contexts:
        for page in context.pages:
            faults += barriers_once(page, server.url)
        context.close()
    assert not faults


def session_of(user):
    """The session cookie's value for this user, signed in."""
    client = Client()
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value
