"""One XML file of Genius: parsing it safely, and the issues that it lists."""

import math
import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from pydantic import ValidationError

from agents.errors import InputError
from agents.games.domain import Issue
from agents.games.domainfile import mistakes_in

# Genius accepts a declaration after a comment, which XML does not. The text is decoded already.
_DECLARATION = re.compile(r"<\?xml\s[^<>]*\?>")
_NO_AGREEMENT = "no agreement"


@dataclass(frozen=True, slots=True)
class XmlFile:
    name: str
    root: Element

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    def refusal(self, cause: str) -> InputError:
        return InputError(f"{self.name}: {cause}")

    def number(self, element: Element | None, attribute: str, what: str) -> float:
        text = None if element is None else element.get(attribute)
        if text is None:
            raise self.refusal(f"{what} has no “{attribute}”.")
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise self.refusal(f"{what} has “{text}” as its {attribute}, not a number such as 0.5.")
        return number

    def setting(self, tag: str) -> float | None:
        """The number in an element such as <reservation value="0.3"/>, if there is one."""
        element = self.root.find(f".//{tag}")
        return None if element is None else self.number(element, "value", f"<{tag}>")

    def bounds(self, issue: Element) -> tuple[float, float]:
        holder = issue if "lowerbound" in issue.attrib else issue.find("range")
        what = f"the range of “{name_of(issue)}”"
        return self.number(holder, "lowerbound", what), self.number(holder, "upperbound", what)

    def issues(self) -> tuple[Issue, ...]:
        if not (elements := list(self.root.iter("issue"))):
            raise self.refusal("it lists no <issue>.")
        return tuple(self._issue(element) for element in elements)

    def _issue(self, element: Element) -> Issue:
        data: dict[str, object] = {"name": name_of(element)}
        if kind_of(element) == "discrete":
            values = {name.lower(): name for name in map(value_of, element.findall("item"))}
            data |= {"values": list(values.values()), "default": values.get(_NO_AGREEMENT)}
        else:
            low, high = self.bounds(element)
            data["range"] = {"low": low, "high": high, "integer": kind_of(element) == "integer"}
        try:
            return Issue.model_validate(data)
        except ValidationError as error:
            raise self.refusal(f"issue “{data['name']}”: {mistakes_in(error)[0][1]}") from None


def name_of(issue: Element) -> str:
    return " ".join(issue.get("name", "").split())


def value_of(item: Element) -> str:
    return " ".join(item.get("value", "").split())


def kind_of(issue: Element) -> str:
    """Files name the kind under any of three attributes, or not at all."""
    kind = issue.get("type") or issue.get("vtype") or issue.get("etype")
    return (kind or ("discrete" if issue.find("range") is None else "real")).lower()


def parse_xml(name: str, text: str) -> XmlFile:
    blanked = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text, count=1)
    try:
        return XmlFile(name, fromstring(blanked))
    except DefusedXmlException:
        raise InputError(
            f"{name} declares XML entities, which are never expanded. Remove its <!DOCTYPE>."
        ) from None
    except ParseError as error:
        cause = str(error).split(": line ")[0]
        raise InputError(f"{name}, line {error.position[0]}: not valid XML ({cause}).") from None
