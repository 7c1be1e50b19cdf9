"""Decks and their TOML files. Our four are levels, and so is each that a host adds."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any

from solitarium.core.errors import UnreadableError
from solitarium.core.text import decode
from solitarium.core.words import LANGUAGES, Phrase, phrase, quoted, verbatim
from solitarium.games.roma.cards import Card, in_order
from solitarium.games.roma.deals import MAX_PILE, read_deal, require, whole_number

MAX_DECK_BYTES = 64_000
MAX_NAME_LENGTH = 60

# These join emoji, spell flags, and shape the letters of some scripts.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_KEYS = ("level", "name", "numbers", "operations", "equals")
# tomllib's memory grows with the square of the number of parts in a dotted key.
_MAX_DOTS_ON_A_LINE = 2 * MAX_PILE


@dataclass(frozen=True)
class _Name(Phrase):
    """A deck's name, which brings its own translations: its facts are its text by language."""

    def words(self, language: str = "en") -> str:
        return str(self.facts.get(language, self.template))


@dataclass(frozen=True)
class Deck:
    """The cards of a level, sorted, so that their order in the file does not change its deals."""

    level: int
    name: Phrase
    numbers: tuple[Card, ...]
    operations: tuple[Card, ...]
    equals: int


@cache
def own_decks() -> Mapping[int, Deck]:
    """Our four decks, by level."""
    paths = sorted(Path(__file__).with_name("levels").glob("*.toml"))
    return MappingProxyType({deck.level: deck for deck in map(read_deck, paths)})


def load_decks(folder: Path | None) -> tuple[dict[int, Deck], list[UnreadableError]]:
    """Our decks and those in the host's ``decks`` folder, and an error for each one left out."""
    decks, problems = dict(own_decks()), []
    for path in sorted((folder / "decks").glob("[!.]*.[tT][oO][mM][lL]")) if folder else ():
        try:
            deck = read_deck(path)
        except UnreadableError as error:
            problems.append(error)
            continue
        if deck.level in decks:
            taken = phrase("Level {level} has a deck already. Choose another.", level=deck.level)
            problems.append(_broken(taken).at(verbatim(str(path))))
        else:
            decks[deck.level] = deck
    return dict(sorted(decks.items())), problems


def read_deck(path: str | PathLike[str]) -> Deck:
    """The deck in a TOML file. Raises ``UnreadableError``, which names the file and the place."""
    try:
        return deck_in_file(_contents(Path(path)))
    except UnreadableError as error:
        raise error.at(verbatim(str(path))) from None


def write_deck(deck: Deck) -> str:
    """The text of a file that :func:`read_deck` reads."""
    import tomli_w

    names = dict(deck.name.facts)
    return tomli_w.dumps(
        {
            "level": deck.level,
            "name": names if len(names) > 1 else str(deck.name),
            "equals": deck.equals,
            "numbers": Counter(map(str, deck.numbers)),
            "operations": Counter(map(str, deck.operations)),
        }
    )


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_DECK_BYTES + 1)
    except OSError as error:
        raise _broken(phrase("The deck cannot be opened: {cause}.", cause=error.strerror)) from None


def deck_in_file(data: bytes) -> Deck:
    """The deck in a TOML file's contents."""
    if len(data) > MAX_DECK_BYTES:
        raise _broken(phrase("A deck's file has at most {limit} bytes.", limit=MAX_DECK_BYTES))
    return deck_of(_toml(decode(data).replace("\N{NO-BREAK SPACE}", " ")))


def _toml(text: str) -> dict[str, Any]:
    too_deep = _broken(phrase("The file is nested too deeply to be a deck."))
    lines = text.split("\n")
    if any(line.count(".") > _MAX_DOTS_ON_A_LINE for line in lines):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        raise _broken(
            phrase(
                "Line {line} is not valid TOML: {cause}.",
                line=int(place[1]) if place else len(text.rstrip().split("\n")),
                cause=str(error).partition(" (")[0],
            )
        ) from None


def deck_of(document: Mapping[str, Any]) -> Deck:
    """The deck with the fields that its file would have."""
    fields: dict[str, Any] = {}
    for key, item in document.items():
        if key.lower() not in _KEYS or key.lower() in fields:
            raise _broken(
                phrase(
                    "{key} is not expected here. A deck has one each of: {keys}.",
                    key=quoted(key),
                    keys=", ".join(_KEYS),
                )
            )
        fields[key.lower()] = item
    require(fields, *_KEYS)
    table = read_deal(fields | {key: _listed(fields[key]) for key in ("numbers", "operations")})
    return Deck(
        table.level,
        _name(fields["name"]),
        tuple(sorted(table.numbers, key=in_order)),
        tuple(sorted(table.operations, key=in_order)),
        table.equals,
    )


def _listed(pile: object) -> object:
    """A pile may be a list of cards, or a table of how many there are of each."""
    if not isinstance(pile, dict):
        return pile
    cards = (
        name for name, count in pile.items() for _ in range(whole_number(count, name, 0, MAX_PILE))
    )
    return list(islice(cards, MAX_PILE + 1))  # one too many is enough to have it refused


def _name(source: object) -> Phrase:
    names: dict[str, Any] = source if isinstance(source, dict) else {"en": source}
    if not names or not all(
        language.lower() in LANGUAGES
        and isinstance(name, str)
        and 0 < len(name.strip()) <= MAX_NAME_LENGTH
        and _is_shown_as_written(name)
        for language, name in names.items()
    ):
        raise _broken(
            phrase(
                "The name must be text of up to {limit} characters, or one for each of: "
                "{languages}.",
                limit=MAX_NAME_LENGTH,
                languages=", ".join(LANGUAGES),
            )
        )
    names = {language.lower(): name.strip() for language, name in names.items()}
    return _Name(names.get("en") or next(iter(names.values())), names)


def _is_shown_as_written(name: str) -> bool:
    """No controls or line breaks. ``isprintable`` would refuse emoji newer than this Python too."""
    kinds = {unicodedata.category(character) for character in _JOINERS.sub("", name).strip()}
    return bool(kinds) and kinds.isdisjoint({"Cc", "Cf", "Cs", "Zl", "Zp"})


def _broken(reason: Phrase) -> UnreadableError:
    return UnreadableError("bad_deck", reason)
