"""The command that checks a shuffle."""

from pathlib import Path
from typing import Annotated, Any

import typer

from solitarium.cli.failures import Status
from solitarium.cli.files import Answer, answer_each
from solitarium.cli.options import DataOption
from solitarium.cli.output import JsonOption, words
from solitarium.core.fairness import fault_in
from solitarium.core.records import read_records
from solitarium.core.words import phrase
from solitarium.games import load_games


def verify(
    file: Annotated[Path, typer.Argument(help="Proofs as JSON, or - for standard input.")],
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check that a finished game was shuffled fairly.

    A game's proof is on its "Check the shuffle" page. Exit status 1 means that one does not hold.
    --data is needed only for a deck that the host added.

    Examples:
        solitarium verify proof.json
    """
    games, faults = load_games(data), []

    def check(proof: dict[str, Any]) -> Answer:
        if fault := fault_in(proof, games):
            faults.append(fault)
            return Answer({"fair": False, "detail": words(fault)}, [fault])
        verdict = phrase("The proof holds: the secret and the randomness give exactly these cards.")
        return Answer({"fair": True, "detail": words(verdict)}, [verdict])

    try:
        answer_each(file, read_records, check, as_json)
    except typer.Exit as done:
        raise typer.Exit(max(done.exit_code, Status.BREAKS_RULES if faults else 0)) from None
