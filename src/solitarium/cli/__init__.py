"""The ``solitarium`` command. Commands import what they need when they run, so it starts fast."""

from solitarium.cli.app import main

__all__ = ["main"]
