"""From a design's plain data to the controls of the designer's form."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from importlib.resources import files
from operator import getitem
from typing import Any, get_args

import yaml
from django.utils.text import slugify
from pydantic.fields import FieldInfo

from collection.models import WayOut
from collection.studies.design import Condition, Design, kind_of_game
from collection.studies.form_data import NOT_IN_FORM, entry_type, name_of, shape_of
from collection.studies.mistakes import Mistake, Path, bare

_PROSE_LENGTH = 5000
_PROSE_ROWS = 7


@dataclass(slots=True)
class Control:
    """`widget` names the branch of templates/studies/control.html that draws it."""

    widget: str
    name: str
    label: str
    help: str = ""
    value: Any = ""
    options: list[tuple[str, str]] = field(default_factory=list)
    children: list["Control"] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    noun: str = ""
    rows: int = 4
    opened: bool = False
    unused: bool = False

    @property
    def key(self) -> str:
        return self.name.rpartition(".")[2]

    def walk(self) -> Iterator["Control"]:
        yield self
        for child in self.children:
            yield from child.walk()


@cache
def _catalogue() -> dict[str, Any]:
    text = files("collection.studies").joinpath("form_fields.yaml").read_text(encoding="utf-8")
    return dict(yaml.safe_load(text))


def sections(
    data: Mapping[str, Any], menus: Mapping[str, Sequence[str]], opened: Collection[str] = ()
) -> list[Control]:
    """The whole form. `menus` holds the valid names of the controls that pick from a list."""
    top = {
        key: _control((key,), info, data[key], menus)
        for key, info in Design.model_fields.items()
        if key not in NOT_IN_FORM
    }
    found = []
    for title, keys in _catalogue()["sections"].items():
        children = [top.pop(key) for key in keys]
        found.append(Control("section", f"section-{slugify(title)}", title, children=children))
        if len(children) == 1 and children[0].widget in ("group", "list"):
            children[0].label = ""
    found[0].children += top.values()
    for control in (control for section in found for control in section.walk()):
        control.opened = any(f"{name}.".startswith(f"{control.name}.") for name in opened)
    return found


def mark(form: Sequence[Control], mistakes: Sequence[Mistake]) -> list[tuple[str, str, str]]:
    """Put each mistake on its control. Returns the control's name, its place and the message."""
    by_name = {control.name: control for section in form for control in section.walk()}
    marked = []
    for mistake in mistakes:
        names = (name_of(mistake.path[:depth]) for depth in range(1, len(mistake.path) + 1))
        trail = [by_name[name] for name in names if name in by_name]
        for control in trail:
            control.opened = True
        if not trail or trail[-1].widget == "hidden":
            marked.append((form[0].name, "Study file", str(mistake)))
            continue
        trail[-1].errors.append(mistake.message)
        labels = [c.label for c in trail if c.label and (c.widget != "list" or c is trail[-1])]
        marked.append((trail[-1].name, " › ".join(labels) or trail[-1].key, mistake.message))
    return marked


def hide_unused(form: Sequence[Control], data: Mapping[str, Any]) -> None:
    """Hide the settings that a condition's game has no use for, unless one has been changed."""
    by_name = {control.name: control for section in form for control in section.walk()}
    usual = Condition(name="usual").model_dump(mode="json")
    for index, condition in enumerate(data["conditions"]):
        for key, games in _catalogue()["only_for"].items():
            control = by_name[f"conditions.{index}.{key}"]
            default = reduce(getitem, key.split("."), usual)
            if kind_of_game(condition["game"]) not in games:
                control.unused = _is_untouched(control, default)


def _is_untouched(control: Control, default: Any) -> bool:
    if control.widget == "group":
        return all(_is_untouched(child, default[child.key]) for child in control.children)
    return not control.errors and _shown(control.value or "") == _shown(default or "")


def _control(
    path: Path, info: FieldInfo, value: Any, menus: Mapping[str, Sequence[str]]
) -> Control:
    pattern = ".".join("*" if isinstance(step, int) else step for step in path)
    words = _catalogue()["fields"].get(pattern, {})
    label = words.get("label", info.title or str(path[-1]).replace("_", " ").capitalize())
    control = Control(
        "text", name_of(path), label, words.get("help", info.description or ""), value
    )
    kind, menu = bare(info.annotation), menus.get(control.name)
    match shape_of(path, kind):
        case "record":
            control.widget, control.children = "group", _fields(path, kind, value, menus)
        case "records":
            control.widget, control.noun = "list", words.get("noun", "entry")
            for index, entry in enumerate(value):
                at, title = (*path, index), f"{control.noun.capitalize()} {index + 1}"
                summary = entry.get("text") or entry.get("name", "")
                children = _fields(at, entry_type(kind), entry, menus)
                control.children.append(
                    Control("entry", name_of(at), title, value=summary, children=children)
                )
        case "codes":
            control.widget = "entry"
            control.value, control.children = (
                "",
                [
                    Control("text", f"codes.{way}", str(way.label), value=value.get(way, ""))
                    for way in WayOut
                ],
            )
        case "names" if menu is not None:
            control.widget = "several"
            control.options = [(name, name) for name in dict.fromkeys([*menu, *value])]
        case "names":
            control.widget, control.value = "area", "\n".join(value)
        case "flag":
            control.widget = "flag"
        case "opaque":
            control.widget, control.value = "hidden", json.dumps(value)
        case "value":
            control.value = _shown(value)
            if names := menu or get_args(kind):
                labels = words.get("choices", {})
                offered = dict.fromkeys([*map(str, names), control.value])
                control.widget, control.options = "select", [(n, labels.get(n, n)) for n in offered]
            elif any(_longest(rule) > _PROSE_LENGTH for rule in info.metadata):
                control.widget, control.rows = "area", words.get("rows", _PROSE_ROWS)
    return control


def _fields(
    path: Path, record: Any, data: Mapping[str, Any], menus: Mapping[str, Sequence[str]]
) -> list[Control]:
    """A record's controls, with its own settings ahead of its groups and lists."""
    fields = record.model_fields.items()
    controls = [_control((*path, key), info, data[key], menus) for key, info in fields]
    return sorted(controls, key=lambda control: control.widget in ("group", "list"))


def _longest(rule: object) -> int:
    return getattr(rule, "max_length", None) or 0


def _shown(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else str(value)
