"""The command line, run in this process."""

import contextvars
import json
import sys

from typer.main import get_command
from typer.testing import CliRunner

from solitarium.cli.app import app

#: The command, for tests that need a real process.
SOLITARIUM = (sys.executable, "-m", "solitarium")


def run(*arguments, given=None, **environment):
    """Run a command in English. ``given`` is its input: text, bytes or a list of records."""
    if isinstance(given, list):
        given = "".join(f"{json.dumps(record)}\n" for record in given)
    return contextvars.copy_context().run(
        CliRunner().invoke,
        app,
        [str(argument) for argument in arguments],
        input=given,
        env={"LANGUAGE": "en", **environment},
        catch_exceptions=False,
    )


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def commands(group=None, prefix=""):
    """Every command, by its full name."""
    found = {}
    for name, command in (group or get_command(app)).commands.items():
        is_group = hasattr(command, "commands")
        found |= commands(command, f"{prefix}{name} ") if is_group else {prefix + name: command}
    return found


def flags(command):
    """Each spelling of a command's options."""
    names = (name for each in command.params for name in (*each.opts, *each.secondary_opts))
    return [name for name in names if name.startswith("--")]
