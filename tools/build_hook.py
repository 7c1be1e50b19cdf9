"""Compiles the translations into each wheel, which would otherwise be silently English."""

from pathlib import Path
from typing import Any

from babel.messages.frontend import CommandLineInterface
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CatalogsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        locale = Path(self.root, "src", "solitarium", "locale")
        command = ["pybabel", "-q", "compile", "--domain=django djangojs", f"--directory={locale}"]
        CommandLineInterface().run(command)  # type: ignore[no-untyped-call]
