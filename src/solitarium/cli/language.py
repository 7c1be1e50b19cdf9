"""The reader's language: the one asked for with ``--language``, or else the system's."""

import locale
import os
import sys
from contextvars import ContextVar
from typing import Annotated

import typer

from solitarium.core.words import LANGUAGES

# In gettext's order of precedence.
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")

#: The language asked for. Only this, never the system's, says what a typed suit letter means.
chosen_language: ContextVar[str | None] = ContextVar("chosen_language", default=None)


def language() -> str:
    """The language to speak."""
    return chosen_language.get() or _system_language()


def _system_language() -> str:
    setting = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if sys.platform == "win32" and not setting:
        import ctypes

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return next((code for code in map(_code, setting.split(":")) if code in LANGUAGES), "en")


def _code(name: str) -> str:
    """``es`` for ``es``, ``ES``, ``es-MX`` and ``es_ES.UTF-8``."""
    return locale.normalize(name.replace("-", "_")).lower().partition("_")[0]


def _choose(name: str | None) -> None:
    if name is not None:
        if _code(name) not in LANGUAGES:
            raise typer.BadParameter(f"choose from {', '.join(LANGUAGES)}.")
        chosen_language.set(_code(name))


LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--language",
        "--lang",
        metavar="|".join(LANGUAGES),
        help="The language of messages and of typed suit letters.",
        callback=_choose,
        autocompletion=lambda: list(LANGUAGES),
        is_eager=True,
    ),
]
