"""The tree of commands."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from solitarium.cli import players, roma, site, spider, survey, train, verify, warm_up
from solitarium.cli.failures import plain_failures
from solitarium.cli.language import LanguageOption
from solitarium.cli.output import say

_Command = Callable[..., None]


def _group(description: str, *commands: _Command) -> typer.Typer:
    group = typer.Typer(
        **_help(description),
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for command in commands:
        group.command(**_help(command.__doc__ or ""))(_with_manners(command))
    return group


def _help(docstring: str) -> dict[str, Any]:
    """A docstring's closing ``Examples:`` go below the options, with their lines kept."""
    text, title, examples = inspect.cleandoc(docstring).partition("Examples:")
    lines = (f"  {line.strip()}" for line in examples.strip().splitlines())
    return {"help": text, "epilog": "\n".join(("\b", title, *lines)) if title else None}


def _with_manners(command: _Command) -> _Command:
    """Give a command the ``--language`` option, and plain messages for its failures."""

    @functools.wraps(command)
    def run(*, language: str | None, **arguments: object) -> None:
        with plain_failures():
            command(**arguments)

    signature = inspect.signature(command, eval_str=True)
    option = inspect.Parameter(
        "language", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=LanguageOption
    )
    signature = signature.replace(parameters=[*signature.parameters.values(), option])
    vars(run)["__signature__"] = signature
    run.__annotations__ = {name: each.annotation for name, each in signature.parameters.items()}
    return run


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"solitarium {version('solitarium')}")
        raise typer.Exit


app = _group(
    """Spider and EQUALIS "Roma" solitaire: host the site, play in the terminal, solve deals.

    Examples:
        solitarium serve
        solitarium spider play
        solitarium spider deal --number 7 | solitarium spider solve -
    """,
    site.serve,
    warm_up.warm_up,
    site.backup,
    site.restore,
    site.admin,
    site.clean_up,
    site.check,
    players.invitation,
    players.reset_password,
    verify.verify,
)
app.add_typer(
    _group(
        """Spider, at one, two or four suits.

        Examples:
            solitarium spider play --suits 1
            solitarium spider deal --suits 4 --number 7 | solitarium spider solve -
        """,
        spider.play,
        spider.deal,
        spider.replay,
        spider.solve,
        spider.hint,
        spider.review,
        spider.bot,
        survey.survey,
        train.train,
    ),
    name="spider",
)
app.add_typer(
    _group(
        """EQUALIS "Roma", a crossword of true equalities.

        Examples:
            solitarium roma play
            solitarium roma check table.txt
        """,
        roma.play,
        roma.deal,
        roma.puzzle,
        roma.check,
        roma.replay,
        roma.solve,
        roma.bot,
    ),
    name="roma",
)


@app.callback()
def _options(
    language: LanguageOption = None,
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    pass
