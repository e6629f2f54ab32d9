"""What the product may import."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from negolab import processes

ROOT = Path(__file__).parent.parent
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
EXTRAS = PYPROJECT["project"]["optional-dependencies"]
BASE = PYPROJECT["project"]["dependencies"]
OPTIONAL = [line for extra, lines in EXTRAS.items() if extra != "dev" for line in lines]
# One extra may bring in another, whose own lines are here already.
RUNTIME = BASE + [line for line in OPTIONAL if Requirement(line).name != "negolab"]


def closure(lines):
    """The names of these requirements and of all that they need."""
    seen, waiting = set(), [Requirement(line) for line in lines]
    while waiting:
        requirement = waiting.pop()
        name = canonicalize_name(requirement.name)
        for extra in ["", *requirement.extras]:
            if (name, extra) not in seen:
                seen.add((name, extra))
                needs = map(Requirement, metadata.requires(name) or [])
                waiting += [n for n in needs if not n.marker or n.marker.evaluate({"extra": extra})]
    return {name for name, _ in seen}


def licence(name):
    fields = metadata.metadata(name)
    classifiers = [c for c in fields.get_all("Classifier", []) if c.startswith("License ::")]
    # The free-text field can hold the licences of whole bundled libraries, so it comes last.
    return fields.get("License-Expression") or " ".join(classifiers) or fields.get("License", "")


def is_gpl(text):
    """The Lesser GPL, under which Django's PostgreSQL driver comes, allows use from MIT code."""
    return bool(re.search(r"(?<!L)GPL|GNU (Affero )?General Public", text))


def imported_modules():
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_no_runtime_dependency_is_gpl():
    assert is_gpl("GPL-3.0-or-later")
    assert is_gpl("License :: OSI Approved :: GNU Affero General Public License v3")
    assert [name for name in closure(RUNTIME) if is_gpl(licence(name))] == []


def test_the_product_imports_only_runtime_dependencies():
    runtime, providers = closure(RUNTIME), metadata.packages_distributions()
    foreign = set(imported_modules()) - set(PACKAGES) - sys.stdlib_module_names
    assert "django" in foreign
    assert {m for m in foreign if runtime.isdisjoint(map(canonicalize_name, providers[m]))} == set()


def test_the_base_needs_no_torch():
    assert "torch" not in closure(BASE)


def test_every_dependency_is_pinned():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    for requirement in map(Requirement, RUNTIME + EXTRAS["dev"]):
        pin = pins.get(canonicalize_name(requirement.name))
        assert pin and pin in requirement.specifier, f"{requirement}: run `make requirements`"


# A finder sees the attempt even where the package is not installed, or the error is caught.
WEB_PROCESS = """
import sys

class Witness:
    def find_spec(self, name, path=None, target=None):
        if name in ("torch", "transformers", "spacy", "django"):
            print(name)

sys.meta_path.insert(0, Witness())
import negolab.asgi, negolab.server.web
from django.urls import reverse
from negolab.discovery import app_modules

reverse("home")
app_modules("jobs"), app_modules("cards")
"""


def test_the_web_process_imports_no_neural_library():
    command = [sys.executable, "-c", WEB_PROCESS]
    printed = subprocess.check_output(command, env=processes.environment(), text=True)
    assert set(printed.split()) == {"django"}
