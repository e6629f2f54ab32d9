"""What a simulated worker reads on one of the study's pages."""

from collections import defaultdict
from html.parser import HTMLParser


class Screen(HTMLParser):
    """`data` holds the page's `data-` attributes. The rest describes its form `#step`."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.data: dict[str, str] = {}
        self.hidden: dict[str, str] = {}
        self.choices: dict[str, list[str]] = defaultdict(list)
        self.boxes: list[str] = []
        self._in_form = False
        self._menu = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        for attribute, setting in given.items():
            if attribute.startswith("data-"):
                self.data.setdefault(attribute.removeprefix("data-"), setting)
        if tag == "form":
            self._in_form = given.get("id") == "step"
        if not self._in_form:
            return
        name, value, kind = given.get("name", ""), given.get("value", ""), given.get("type", tag)
        if kind == "hidden":
            self.hidden[name] = value
        elif kind == "radio":
            self.choices[name].append(value)
        elif kind == "select":
            self._menu = name
        elif kind == "option" and value:
            self.choices[self._menu].append(value)
        elif kind == "textarea":
            self.boxes.append(name)

    def handle_endtag(self, tag: str) -> None:
        if tag == "form":
            self._in_form = False
