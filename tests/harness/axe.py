"""axe-core's serious findings on a page, in light and dark."""

from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from django.urls import Resolver404, resolve

_SERIOUS = ("serious", "critical")
_OPTIONS = {"resultTypes": ["violations"], "iframes": False}
# The rest of a result takes longer to bring over than the audit does.
_RUN = "options => axe.run(options).then(result => result.violations)"
_audited = set()


def route_of(url):
    try:
        return resolve(urlsplit(url).path).route
    except Resolver404:
        return None


def barriers(page):
    found = []
    by_colour = {"runOnly": ["color-contrast", "link-in-text-block"]}
    page.evaluate(AXE_SCRIPT)
    for scheme, rules in (("light", {}), ("dark", by_colour)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        for rule in page.evaluate(_RUN, _OPTIONS | rules):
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
