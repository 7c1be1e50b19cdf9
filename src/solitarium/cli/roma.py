"""``solitarium roma``: deal, puzzle, check, replay, solve, bot and play."""

import functools
import textwrap
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from solitarium import roma
from solitarium.cli.failures import Status
from solitarium.cli.files import Answer, answer_each, line_of_play, only_record, read_start, report
from solitarium.cli.language import language
from solitarium.cli.options import DataOption, NumberOption, deal_number, folder
from solitarium.cli.output import JsonOption, note, words
from solitarium.cli.playing import FromOption, NewOption, PlainOption, play_game
from solitarium.cli.replaying import replayed
from solitarium.core.errors import UnreadableError
from solitarium.core.game import check_level
from solitarium.core.records import read_records
from solitarium.core.session import Status as GameStatus
from solitarium.core.words import Phrase, counted, phrase
from solitarium.games.roma.deals import DEFAULT_LEVEL
from solitarium.games.roma.drawing import printed
from solitarium.games.roma.game import Roma, create
from solitarium.games.roma.goals import SHEET_GOAL, read_goal
from solitarium.games.roma.puzzles.puzzle import DEFAULT_EQUALITIES
from solitarium.games.roma.text import MAX_TABLE_LENGTH
from solitarium.terminal.roma.plain import marked
from solitarium.terminal.saved_game import standing

_LEVELS = "From 1 to 4, or the level of a deck in the data folder."
_GOALS = "How many equalities a win takes: 3, 5, 7 or the rule sheet's 10."
_Goal = Annotated[int, typer.Option(help=_GOALS)]
_File = Annotated[Path, typer.Argument(metavar="FILE", help="Deals, as JSON. - is standard input.")]


def deal(
    level: Annotated[int, typer.Option(help=_LEVELS)] = DEFAULT_LEVEL,
    number: NumberOption = None,
    goal: _Goal = SHEET_GOAL,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a deal: each pile, from the top. The four decks are ours, not the publisher's.

    Examples:
        solitarium roma deal --level 3 --number 7
        solitarium roma deal --level 3 --number 7 --goal 5 --json > deal.jsonl
    """
    chosen = deal_number(number)
    table = _with_own_decks(data).with_goal(goal).deal(level, chosen)
    lines = (
        phrase("Level {level}, deal {number}", level=level, number=chosen),
        phrase("Numbers: {cards}", cards=" ".join(map(str, table.numbers))),
        phrase("Operations: {cards}", cards=" ".join(printed(c.value) for c in table.operations)),
        phrase("Equals signs: {count}", count=table.equals),
        *([] if goal == SHEET_GOAL else [phrase("Goal: {count} equalities", count=goal)]),
    )
    wrapped = [textwrap.fill(words(line), 80, subsequent_indent="  ") for line in lines]
    record = (
        roma.write_deal(table) | {"goal": goal} | ({"number": chosen} if number is None else {})
    )
    Answer(record, wrapped).show(as_json)


def puzzle(
    level: Annotated[int, typer.Option(help=_LEVELS)] = DEFAULT_LEVEL,
    equalities: Annotated[int, typer.Option(help="From 1 to 15.")] = DEFAULT_EQUALITIES,
    gaps: Annotated[int | None, typer.Option(help="Up to twice the equalities.")] = None,
    number: NumberOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a fill-the-gap crossword that has exactly one solution, and then the solution.

    Examples:
        solitarium roma puzzle --level 2 --equalities 3
        solitarium roma puzzle --level 4 --equalities 8 --gaps 10 --number 7 --json
    """
    chosen, decks = deal_number(number), _with_own_decks(data).decks
    made = roma.puzzle(decks[check_level(level, decks)], equalities, gaps, chosen)
    lines: list[Phrase | str] = [
        phrase("Level {level}, crossword {number}", level=level, number=chosen),
        f"\n{made}\n",
        phrase("Cards: {cards}", cards=" ".join(map(str, made.cards))),
        "",
        phrase("Solution:"),
        f"\n{made.solution}",
    ]
    Answer(made.to_dict() | ({"number": chosen} if number is None else {}), lines).show(as_json)


def check(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="One table, as text. - is standard input.")
    ],
    goal: _Goal = SHEET_GOAL,
    as_json: JsonOption = False,
) -> None:
    """Judge a table by the rules. It may come from a text editor or a spreadsheet.

    The exit status is 0 if the table would win, and 1 if it breaks a rule.

    Examples:
        solitarium roma check table.txt
        solitarium roma check table.csv --json --language es
    """
    try:
        layout = roma.read_table(read_start(file, MAX_TABLE_LENGTH))
    except UnreadableError as error:
        report(error, as_json)
        raise typer.Exit(Status.UNREADABLE) from None
    found = roma.check(layout, goal)
    lines: list[Phrase | str] = [str(layout), "", *map(_line, found.lines), ""]
    lines += (fault.detail for fault in found.faults)
    if found.valid:
        lines.append(phrase("The table wins, with {count} equalities.", count=found.equalities))
    else:
        lines.append(
            counted(
                "The table does not win. It has {count} true equality.",
                "The table does not win. It has {count} true equalities.",
                found.equalities,
            )
        )
    Answer(found.to_dict(language()), lines).show(as_json)
    raise typer.Exit(Status.DONE if found.valid else Status.BREAKS_RULES)


def replay(file: _File, as_json: JsonOption = False) -> None:
    """Play each deal's moves through the rules, and print where they lead.

    Examples:
        solitarium roma replay games.jsonl
        solitarium roma replay --json - < games.jsonl
    """
    game = create()

    def work(record: dict[str, Any]) -> Answer:
        session = replayed(game, roma.read_deal(record), record)
        table = session.position
        return Answer(
            {"status": session.status, "score": table.score, "moves_used": table.moves_used},
            [
                standing(session.status, table.score),
                phrase("Moves used: {count}", count=table.moves_used),
                str(table),
            ],
        )

    answer_each(file, read_records, work, as_json)


def solve(file: _File, as_json: JsonOption = False) -> None:
    """Look for the best crossword of each deal, knowing the order of the piles.

    Examples:
        solitarium roma deal --level 4 --number 7 --json | solitarium roma solve -
        solitarium roma solve deals.jsonl --json
    """
    _let_play(roma.solve, file, as_json)


def bot(file: _File, as_json: JsonOption = False) -> None:
    """Let the bot play each deal. It sees only the top cards, and never undoes.

    Examples:
        solitarium roma deal --level 4 --number 7 --json | solitarium roma bot -
        solitarium roma bot deals.jsonl --json
    """
    _let_play(roma.bot, file, as_json)


def play(
    level: Annotated[int | None, typer.Option(help=_LEVELS)] = None,
    number: NumberOption = None,
    goal: Annotated[int | None, typer.Option(help=_GOALS)] = None,
    file: FromOption = None,
    new: NewOption = False,
    plain: PlainOption = False,
    data: DataOption = None,
) -> None:
    """Play in the terminal, going on with the last game unless you ask for another.

    With no terminal attached, it reads typed moves, one on each line.

    Examples:
        solitarium roma play
        solitarium roma play --level 2 --number 7 --goal 3 --language it
        solitarium roma play --number 7 < moves.txt
    """
    game = _with_own_decks(data)
    given = roma.read_deal(only_record(file, read_records)) if file else None
    if given and goal is not None:
        given = replace(given, goal=read_goal(goal))
    play_game(game, folder(data), level, number, given, new=new, plain=plain, goal=goal)


def _with_own_decks(data: Path | None) -> Roma:
    game = create(folder(data))
    for problem in game.problems:
        note(problem.reason)
    return game


def _line(line: roma.Line) -> str:
    return f"{line.cells[0]!s:>7}  {marked(line)}"


def _let_play(player: Callable[[roma.Table], "roma.Result"], file: Path, as_json: bool) -> None:
    def work(record: dict[str, Any]) -> Answer:
        table = roma.read_deal(record)
        game = player(table)
        verdict = standing(GameStatus.WON if game.won else GameStatus.LOST, game.score)
        data = {"won": game.won, "score": game.score}
        answer = line_of_play(data, verdict, game.moves, game.seconds)
        if as_json:
            return answer
        crossword = functools.reduce(roma.Table.play, game.moves, table)
        return Answer(answer.data, [*answer.lines, "", str(crossword)])

    answer_each(file, read_records, work, as_json)
