"""The route that checks a table written as text."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import get_language
from ninja import Router
from pydantic import BaseModel, Field

from solitarium.games.roma.text import read_table
from solitarium.web.http.api import PROBLEMS, Body
from solitarium.web.roma.pictures import view_of

router = Router(tags=["roma"])


class TypedTable(Body):
    table: str = Field(description="A row on each line, from a text editor or a spreadsheet.")


class Verdict(BaseModel):
    """What `solitarium roma check` prints, and the cards as they were read."""

    valid: bool
    equalities: int
    faults: list[dict[str, Any]]
    lines: list[dict[str, Any]]
    cards: list[dict[str, Any]]


@router.post("/roma/check", auth=None, response={200: Verdict, **PROBLEMS})
def check_table(request: HttpRequest, body: TypedTable) -> Verdict:
    """Judge a table by the rules of Roma. Nothing is stored."""
    view = view_of(read_table(body.table))
    return Verdict(cards=view.to_dict()["cards"], **view.report.to_dict(get_language()))
