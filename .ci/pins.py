"""Writes requirements.txt: a pin for everything that pyproject.toml needs, with every extra."""

import argparse
import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "requirements.txt"
HEADER = """\
# Written by `make requirements` from pyproject.toml, with every extra.
# The Makefile uses it as constraints, so the demo installs only the base.
"""


def target() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    return f".[{','.join(project['optional-dependencies'])}]"


def resolve(upgrade: bool) -> dict[str, str]:
    command = [sys.executable, "-m", "pip", "install", "-qq", "--dry-run", "--ignore-installed"]
    if PINS.exists() and not upgrade:
        command += ["--constraint", str(PINS)]
    done = subprocess.run([*command, "--report", "-", target()], cwd=ROOT, stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit("pip found no solution. If an old pin is in the way, delete its line and retry.")
    packages = [item["metadata"] for item in json.loads(done.stdout)["install"]]
    # A local version, such as torch's +cpu, exists only on the index that it came from.
    return {
        re.sub(r"[-_.]+", "-", package["name"]).lower(): package["version"].partition("+")[0]
        for package in packages
        if package["name"] != "negolab"
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upgrade", action="store_true", help="move the existing pins too")
    parser.add_argument("--target", action="store_true", help="only print what pip should install")
    options = parser.parse_args()
    if options.target:
        print(target())
        return
    pins = sorted(resolve(options.upgrade).items())
    PINS.write_text(HEADER + "".join(f"{name}=={version}\n" for name, version in pins))
    print(f"Pinned {len(pins)} packages in {PINS.name}.")


if __name__ == "__main__":
    main()
