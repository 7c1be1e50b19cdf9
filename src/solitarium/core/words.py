"""Things to say, kept as a template and its facts until the reader's language is known."""

import gettext
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

LOCALE_FOLDER = Path(__file__).resolve().parent.parent / "locale"
LANGUAGES = {"en": "English", "es": "Español", "it": "Italiano"}


@dataclass(frozen=True)
class Phrase:
    """An English template with ``{named}`` gaps, and the facts that fill them.

    A fact may itself be a phrase. Make phrases with :func:`phrase` and :func:`counted`, which the
    translation test looks for in the source.
    """

    template: str
    facts: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: tuple[str, int] | None = None

    def words(self, language: str = "en") -> str:
        """The phrase in that language, or in English if we do not have it."""
        catalog = _catalog(language if language in LANGUAGES else "en")
        if self.plural is None:
            template = catalog.gettext(self.template)
        else:
            template = catalog.ngettext(self.template, *self.plural)
        return template.format_map(
            {
                name: fact.words(language) if isinstance(fact, Phrase) else fact
                for name, fact in self.facts.items()
            }
        )

    def __str__(self) -> str:
        return self.words()


def phrase(template: str, /, **facts: object) -> Phrase:
    """A phrase to translate. The template must be a literal: users' text goes in the facts."""
    return Phrase(template, facts)


def counted(singular: str, plural: str, count: int, /, **facts: object) -> Phrase:
    """A phrase whose form depends on ``{count}``."""
    return Phrase(singular, {"count": count, **facts}, (plural, count))


def verbatim(text: str) -> Phrase:
    """Text that is the same in every language, such as a name that a user chose."""
    return Phrase("{text}", {"text": text})


class Quoted(str):
    """A user's input between quotation marks, which are for a message and not for programs."""

    __slots__ = ()


def quoted(value: object, limit: int = 40) -> str:
    """A user's input, made short and printable enough to repeat in a message."""
    text = str(value)
    shown = "".join(char if char.isprintable() else "\ufffd" for char in text[:limit])
    return Quoted(f"“{shown}…”" if len(text) > limit else f"“{shown}”")


@cache
def _catalog(language: str) -> gettext.NullTranslations:
    # The domain is Django's, so that one catalog serves the pages and the command line.
    return gettext.translation("django", LOCALE_FOLDER, [language], fallback=True)
