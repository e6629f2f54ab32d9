"""Study files: a design as YAML, and the presets that ship as such files."""

import codecs
import re
from importlib.resources import files
from typing import Any

import yaml

from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.studies.design import Design
from collection.studies.mistakes import parse_design

MAX_BYTES = 500_000
# Aliases can make a small file expand without bound.
_MAX_NODES = 100_000
# What copying from a web page brings along: a code fence, and no-break spaces in the layout.
_FENCE = re.compile(r"\A```\w*|^```(?=\s*\Z)", re.MULTILINE)
_LAYOUT = re.compile(r"^[ \xa0-]*(?:\w+:[ \xa0]+)?", re.MULTILINE)
_PRESETS = files("collection.studies") / "presets"


class _Loader(yaml.SafeLoader):
    """Reads every scalar but null as text, and leaves its type to the field.

    YAML's own guesses would turn the options “Yes” and “No” into booleans, and the code 0123
    into 83.
    """

    yaml_implicit_resolvers = {
        first: [(tag, form) for tag, form in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """A setting that is left empty keeps its default."""
        settings = super().construct_mapping(node, deep)
        return {key: value for key, value in settings.items() if value is not None}


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(str, _Dumper.represent_str)


def decoded(content: bytes, source: str) -> str:
    """The text of a file as editors save it: UTF-8, or UTF-16 with its mark."""
    if len(content) > MAX_BYTES:
        raise InputError(f"{source}: a study file has at most {MAX_BYTES // 1000} kB.")
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}, line {line}: this is not UTF-8. Save it as UTF-8.") from None


def read_design(text: str, source: str = "The study file") -> Design:
    """Raises InputError with the line of a YAML mistake, or DesignError with the fields."""
    if len(text) > MAX_BYTES:
        raise InputError(f"{source}: a study file has at most {MAX_BYTES // 1000} kB.")
    text = _LAYOUT.sub(lambda match: match[0].replace("\xa0", " "), _FENCE.sub("", text))
    try:
        loader = _Loader(text)
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            raise InputError(f"{source}: expected settings such as “title:” and “conditions:”.")
        _inspect(root, source)
        return parse_design(loader.construct_document(root), source)
    except yaml.MarkedYAMLError as error:
        where = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        cause = ", ".join(filter(None, (error.context, error.problem)))
        if "'\\t'" in cause:
            cause = "indent with spaces, not tabs"
        raise InputError(f"{source}{where}: this is not valid YAML ({cause}).") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(
            f"{source}, line {line}: a control character is not allowed. Save it as UTF-8 text."
        ) from None
    except RecursionError:
        raise InputError(f"{source}: the settings are nested too deeply.") from None


def _inspect(root: yaml.Node, source: str) -> None:
    """Refuse a repeated key, of which YAML would silently keep the last, and type tags."""
    pending = [root]
    for _ in range(_MAX_NODES):
        if not pending:
            return
        node = pending.pop()
        where = f"{source}, line {node.start_mark.line + 1}"
        if not node.tag.endswith((":str", ":null", ":merge", ":seq", ":map")):
            raise InputError(f"{where}: a study file takes no “!” tags.")
        if isinstance(node, yaml.SequenceNode):
            pending += node.value
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if (name := str(key.value)) in seen:
                    line = key.start_mark.line + 1
                    raise InputError(f"{source}, line {line}: “{name}” is given twice.")
                seen.add(name)
                pending += (key, value)
        if len(pending) > _MAX_NODES:
            break
    raise InputError(f"{source}: a study file has at most {_MAX_NODES:,} values.")


def design_text(design: Design) -> str:
    """Every setting, defaults included, so that a published file says all that was run."""
    return yaml.dump(
        design.to_json(), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=96
    )


def preset_names() -> list[str]:
    names = (file.name for file in _PRESETS.iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def preset(name: str) -> Design:
    if name not in preset_names():
        raise InputError(unknown_name("preset", name, preset_names()))
    return read_design((_PRESETS / f"{name}.yaml").read_text(encoding="utf-8"), name)
