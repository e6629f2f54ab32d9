"""The `negolab` command."""

import ast
import difflib
import io
import os
import sys
from importlib import metadata, resources

from negolab.checks import name_clash

_USAGE = """\
usage: negolab COMMAND [OPTIONS]

Collect negotiation dialogues, annotate them, and turn them into models.

{commands}

`negolab COMMAND --help` lists a command's options.
All data is kept in {home} (set NEGOLAB_HOME to move it)."""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "negolab.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names and quotation marks must not crash a command in an ASCII locale.
        sys.stdout.reconfigure(errors="backslashreplace")
    # Checked before anything from `agents` is imported, since that import is what would break.
    if clash := name_clash():
        sys.exit(f"{clash[0].msg} {clash[0].hint}")
    from agents.errors import InputError

    try:
        _run(sys.argv[1:])
    except InputError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def _run(arguments: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line, get_commands

    if arguments in (["--version"], ["version"]):
        print(_version())
        return
    django.setup()
    if arguments in ([], ["-h"], ["--help"], ["help"]):
        print(_usage())
        return
    if arguments[0] == "help":
        arguments = [arguments[1], "--help"]
    # People type hyphens; a command's module has underscores.
    name = arguments[0].replace("-", "_")
    if name not in get_commands():
        near = difflib.get_close_matches(arguments[0], _own_commands(), n=1)
        advice = f"Did you mean “{near[0]}”?" if near else "`negolab --help` lists them."
        sys.exit(f"There is no command “{arguments[0]}”. {advice}")
    execute_from_command_line(["negolab", name, *arguments[1:]])


def _own_commands() -> dict[str, str]:
    """Each command's help. Django's own commands still work, but are for developers."""
    from django.core.management import get_commands

    return {
        name.replace("_", "-"): _help_of(app, name)
        for name, app in sorted(get_commands().items())
        if not app.startswith("django")
    }


def _help_of(app: str, name: str) -> str:
    """From the source, since importing every command takes over a second."""
    source = resources.files(f"{app}.management.commands").joinpath(f"{name}.py").read_bytes()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Assign([ast.Name("help")], ast.Constant(str(text))):
                return text
    return ""


def _usage() -> str:
    from django.conf import settings

    commands = _own_commands()
    width = max(map(len, commands))
    lines = [
        f"  {name:{width}}  {text.split('. ')[0].rstrip('.')}" for name, text in commands.items()
    ]
    return _USAGE.format(commands="\n".join(lines), home=settings.HOME)


def _version() -> str:
    try:
        return metadata.version("negolab")
    except metadata.PackageNotFoundError:
        return "a checkout that is not installed"
