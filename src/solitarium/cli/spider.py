"""``solitarium spider``: deal, replay, solve, hint, review, bot and play."""

import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from solitarium import spider
from solitarium.cli.files import Answer, answer_each, line_of_play, only_record
from solitarium.cli.language import chosen_language, language
from solitarium.cli.options import DataOption, NumberOption, check_seconds, deal_number, folder
from solitarium.cli.output import JsonOption, compiling_noted, words
from solitarium.cli.playing import FromOption, NewOption, PlainOption, play_game
from solitarium.cli.replaying import history_of, replayed
from solitarium.cli.spider_answers import hint_answer, review_answer, solution_answer
from solitarium.core.records import Record
from solitarium.core.words import Phrase, phrase
from solitarium.games.spider.dealing import DEFAULT_SUITS
from solitarium.games.spider.game import Spider
from solitarium.games.spider.rules import require_known
from solitarium.games.spider.typed import read_positions
from solitarium.solvers.reviews import LOOK_BACK_SECONDS
from solitarium.terminal.saved_game import standing
from solitarium.terminal.spider.plain import STUCK

_LEVELS = "The level: 1, 2 or 4."
_File = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="Positions, as JSON or as typed text. - is standard input."
    ),
]


def deal(
    suits: Annotated[int, typer.Option(help=_LEVELS)] = DEFAULT_SUITS,
    number: NumberOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a deal, face-down cards too. A number gives PySolFC's piles, in other columns.

    Examples:
        solitarium spider deal --suits 4 --number 7
        solitarium spider deal --suits 4 --number 7 --json > deal.jsonl
    """
    chosen = deal_number(number)
    table = spider.deal(suits, chosen)
    title = _comment(phrase("Deal {number}", number=chosen))
    data = spider.write_position(table) | ({"number": chosen} if number is None else {})
    Answer(data, [title, spider.write_text(table, language())]).show(as_json)


def replay(file: _File, as_json: JsonOption = False) -> None:
    """Play each position's moves through the rules, and print where they lead.

    Examples:
        solitarium spider replay games.jsonl
        solitarium spider replay --json - < games.jsonl
    """

    def work(record: dict[str, Any]) -> Answer:
        session = replayed(Spider(), spider.read_position(record), record)
        table = session.position
        legal = [str(move) for move in table.legal_moves]
        data = {
            "status": session.status,
            "score": table.score,
            "position": spider.write_position(table),
            "legal": legal,
            "stuck": table.is_stuck,
        }
        if as_json:
            return Answer(data, ())
        lines: list[Phrase | str] = [
            _comment(standing(session.status, table.score)),
            spider.write_text(table, language()),
        ]
        if table.is_stuck:
            lines.append(_comment(STUCK))
        if legal:
            lines.append(_comment(phrase("Legal moves: {moves}", moves=" ".join(legal))))
        return Answer(data, lines)

    answer_each(file, _positions, work, as_json)


def solve(
    file: _File,
    seconds: Annotated[
        float, typer.Option(help="The time allowed for each position.", callback=check_seconds)
    ] = 10,
    shorten: Annotated[
        bool, typer.Option("--shorten", help="Spend the time left on a shorter line.")
    ] = False,
    memory: Annotated[int, typer.Option(help="The memory allowed, in MB.", min=1)] = 256,
    cores: Annotated[int, typer.Option(help="How many cores to search on.", min=1)] = 1,
    seed: Annotated[int, typer.Option(help="With unknown cards, which sample to try.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Look for a winning line from each position, seeing every card.

    The outcome is winnable (with the line), impossible (proved) or unknown.

    With unknown cards (??), it counts the arrangements of them that can be won: every one if there
    are at most 1,000, and otherwise a sample of 200.

    Examples:
        solitarium spider deal --suits 4 --number 7 | solitarium spider solve -
        solitarium spider solve positions.jsonl --seconds 2 --shorten --json
    """

    def work(record: dict[str, Any]) -> Answer:
        table = spider.read_position(record)
        with compiling_noted():
            found = spider.solve(
                table, seconds=seconds, shorten=shorten, memory_mb=memory, cores=cores, seed=seed
            )
        return solution_answer(found)

    answer_each(file, _positions, work, as_json)


def hint(file: _File, as_json: JsonOption = False) -> None:
    """Ask the coach for its next moves in each position. It sees only what a player sees.

    Examples:
        solitarium spider deal --suits 4 --number 8 | solitarium spider hint -
        solitarium spider hint positions.jsonl --json
    """

    def work(record: dict[str, Any]) -> Answer:
        view = spider.read_position(record).view
        with compiling_noted():
            advice = spider.hint(view)
        return hint_answer(advice)

    answer_each(file, _positions, work, as_json)


def review(
    file: _File,
    seconds: Annotated[
        float, typer.Option(help="The solver's time for each game.", callback=check_seconds)
    ] = LOOK_BACK_SECONDS,
    as_json: JsonOption = False,
) -> None:
    """Judge each position's moves: luck, mistakes, and where the game could last be won.

    Examples:
        solitarium spider review game.txt
        solitarium spider review games.jsonl --json
    """

    def work(record: dict[str, Any]) -> Answer:
        start = spider.read_position(record)
        moves = [move for move, _ in history_of(Spider(), start, record).line()]
        with compiling_noted():
            return review_answer(spider.review(start, moves, seconds=seconds))

    answer_each(file, _positions, work, as_json)


def bot(file: _File, as_json: JsonOption = False) -> None:
    """Let the coach play each position. It sees only what a player sees, and never undoes.

    Examples:
        solitarium spider deal --suits 2 --number 7 | solitarium spider bot -
        solitarium spider bot positions.jsonl --json
    """

    def work(record: dict[str, Any]) -> Answer:
        table = spider.read_position(record)
        with compiling_noted():
            game = spider.bot(table)
        verdict = phrase("The bot won.") if game.won else phrase("The bot lost.")
        return line_of_play({"won": game.won}, verdict, game.moves, game.seconds)

    answer_each(file, _positions, work, as_json)


def play(
    suits: Annotated[int | None, typer.Option(help=_LEVELS)] = None,
    number: NumberOption = None,
    file: FromOption = None,
    new: NewOption = False,
    plain: PlainOption = False,
    data: DataOption = None,
) -> None:
    """Play in the terminal, going on with the last game unless you ask for another.

    With no terminal attached, it reads typed moves, one on each line.

    Examples:
        solitarium spider play
        solitarium spider play --suits 4 --number 7 --language es
        solitarium spider play --suits 1 --number 7 < moves.txt
    """
    given = require_known(spider.read_position(only_record(file, _positions))) if file else None
    play_game(Spider(), folder(data), suits, number, given, new=new, plain=plain)


def _positions(text: Iterable[str]) -> Iterator[Record]:
    return read_positions(text, chosen_language.get())


def _comment(text: Phrase) -> str:
    """Whatever is printed beside a position is a comment, so that it can all be read back."""
    return textwrap.fill(
        words(text), 80, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False
    )
