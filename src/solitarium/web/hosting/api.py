"""A route that does nothing but know the player."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from solitarium.web.api import PROBLEMS

router = Router(tags=["accounts"])


class Nothing(BaseModel):
    pass


@router.post("/ping", response={200: Nothing, **PROBLEMS})
def ping(request: HttpRequest) -> Nothing:
    """Learn whether your token is still good. It changes nothing."""
    return Nothing()
