"""Fuzz a parser: ``uv run --group fuzz python -m tools.fuzz TARGET -max_total_time=60``.

A parser may refuse with a ``SolitariumError``. Anything else that it raises is a fault, and so is
accepting something that does not read back the same once it has been written.
"""

import importlib
import json
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import NamedTuple

from solitarium import SolitariumError, roma, spider
from solitarium.core.records import read_records
from solitarium.core.session import History
from solitarium.core.text import decode
from solitarium.core.words import LANGUAGES
from solitarium.games import load_games
from tools.environment import ROOT

_DATA = ROOT / "tests" / "data"
_GAMES = load_games()


class Target(NamedTuple):
    parse: Callable[[bytes], None]
    seeds: Callable[[], list[str]]

    def run(self, data: bytes) -> None:
        try:
            self.parse(data)
        except SolitariumError as error:
            for language in LANGUAGES:
                error.words(language).encode()


def _records(data: bytes) -> None:
    """However the text is cut into blocks, the same records come of it."""
    text = decode(data)

    def read(size: int) -> Iterator[str]:
        blocks = (text[at : at + size] for at in range(0, len(text), size))
        with suppress(SolitariumError):
            for record in read_records(blocks):
                good = isinstance(record.content, dict)
                yield f"{record.line} {record.content if good else 'bad'}"

    assert list(read(len(data) + 1)) == list(read(7))


def _position(data: bytes) -> None:
    table = spider.read_text(decode(data), (None, *LANGUAGES)[len(data) % 4])
    written = spider.write_position(table)
    assert spider.write_position(spider.read_text(str(table))) == written
    assert spider.write_position(spider.read_position(written)) == written


def _deal(data: bytes) -> None:
    for record in read_records([decode(data)]):
        table = roma.read_deal(record.read())
        assert roma.read_deal(roma.write_deal(table)) == table


def _table(data: bytes) -> None:
    layout = roma.read_table(decode(data))
    json.dumps(roma.check(layout).to_dict("es"))
    assert roma.read_table(str(layout)) == layout


def _deck(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "deck.toml").write_bytes(data)
        deck = roma.read_deck(Path(folder, "deck.toml"))
    roma.deal(deck, 1).view.to_dict()


def _moves(name: str, data: bytes) -> None:
    game = _GAMES[name]
    history = History(game, game.deal(1, 1))
    for line in decode(data).split("\n"):
        with suppress(SolitariumError):
            history.act(line)
    position = history.session.position
    assert History(game, game.deal(1, 1), history.actions).session.position == position
    assert game.unpack(game.pack(position)) == position


def _read(folder: Path, pattern: str) -> list[str]:
    return [path.read_text("utf-8") for path in sorted(folder.glob(pattern))]


def _edges() -> list[str]:
    return _read(_DATA, "spider-edges.jsonl")[0].splitlines()


def _typed() -> list[str]:
    tables = [spider.read_text(edge) for edge in _edges()]
    spanish = str.maketrans("♠♥♦♣", "PCDT")
    typed = [str(table) for table in tables]
    return [*_edges(), *typed, *(f"{text.translate(spanish)}\nMoves: 1-2 deal" for text in typed)]


def _tables() -> list[str]:
    tables = _read(_DATA / "roma", "*.txt")
    rows = [line.split() for line in tables[0].splitlines()]
    return [*tables, *("\n".join(map(mark.join, rows)).replace(".", "") for mark in ",;\t")]


TARGETS = {
    "records": Target(
        _records,
        lambda: ['{"a": [1, "b"]}\n{"c": {}}\n', '[{"a": 1.5},\n {\n  "b": null\n }\n]', *_edges()],
    ),
    "spider-position": Target(_position, _typed),
    "spider-moves": Target(
        partial(_moves, "spider"), lambda: ["deal\n1-2\n3-7x2, 4-5\nundo 2\nredo\nrestart\nresign"]
    ),
    "roma-deal": Target(_deal, lambda: [json.dumps(roma.write_deal(roma.deal(4, 1)))]),
    "roma-table": Target(_table, _tables),
    "roma-deck": Target(_deck, lambda: _read(ROOT, "src/solitarium/games/roma/levels/*.toml")),
    "roma-moves": Target(
        partial(_moves, "roma"),
        lambda: ["\n".join(json.loads(_read(_DATA / "roma", "game.jsonl")[0])["moves"])],
    ),
}


def main(name: str = "", *flags: str) -> None:
    if name not in TARGETS:
        sys.exit(f"Name a target: {', '.join(TARGETS)}. Further arguments go to libFuzzer.")
    atheris = importlib.import_module("atheris")
    for module in [each for key, each in sys.modules.items() if key.startswith("solitarium.")]:
        for function in _functions(vars(module), module.__name__):
            atheris.instrument_func(function)
    corpus = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
    for number, seed in enumerate(TARGETS[name].seeds()):
        (corpus / str(number)).write_bytes(seed.encode())
    findings = f"-artifact_prefix={corpus / 'found-'}"
    atheris.Setup([sys.argv[0], str(corpus), findings, "-timeout=10", *flags], TARGETS[name].run)
    atheris.Fuzz()


def _functions(scope: Mapping[str, object], module: str) -> Iterator[FunctionType]:
    """A module's own functions and methods. Instrumenting every library too takes minutes."""
    for value in scope.values():
        if getattr(value, "__module__", None) == module:
            if isinstance(value, type):
                yield from _functions(vars(value), module)
            elif isinstance(function := getattr(value, "__wrapped__", value), FunctionType):
                yield function


if __name__ == "__main__":
    main(*sys.argv[1:])
