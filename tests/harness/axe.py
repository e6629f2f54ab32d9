"""axe-core's serious findings on a page, in light and dark."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from django.urls import Resolver404, resolve

_SERIOUS = ("serious", "critical")
_OPTIONS = {"resultTypes": ["violations"], "iframes": False}
_audited = set()


def route_of(url):
    try:
        return resolve(urlsplit(url).path).route
    except Resolver404:
        return None


def barriers(page):
    found = []
    by_colour = {"runOnly": ["color-contrast", "link-in-text-block"]}
    for scheme, rules in (("light", {}), ("dark", by_colour)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        for rule in Axe().run(page, options=_OPTIONS | rules).response["violations"]:
            if rule["impact"] in _SERIOUS:
                first = rule["nodes"][0]
                where = f"{urlsplit(page.url).path} ({scheme})"
                found.append(f"{where}: {rule['id']} in {first['html']} {first['failureSummary']}")
    return found


def barriers_once(page, site):
    """Many tests end on the same screen, and an audit takes about a second."""
    from playwright.sync_api import Error

    if not page.url.startswith(site) or (route := route_of(page.url)) is None:
        return []
    try:
        if page.evaluate("document.contentType") != "text/html":
            return []
        screen = (route, page.title().partition(" · ")[0], page.viewport_size["width"])
        if screen in _audited:
            return []
        _audited.add(screen)
        return barriers(page)
    except Error as error:
        # The test has left the page on its way to another.
        if "context was destroyed" not in error.message:
            raise
        return []
