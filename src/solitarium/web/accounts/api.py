"""Routes that make players and tokens."""

from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse
from ninja import Router, Status
from pydantic import BaseModel

from solitarium.web.accounts.auth import issue_token
from solitarium.web.accounts.models import Player
from solitarium.web.api import PROBLEMS

router = Router(tags=["accounts"])


class NewToken(BaseModel):
    token: str


@router.post("/guests", auth=None, response={201: NewToken, **PROBLEMS})
def create_guest(request: HttpRequest, response: HttpResponse) -> Status[NewToken]:
    """Start playing with no sign-up."""
    guest = Player.objects.create(password=make_password(None))
    return Status(201, NewToken(token=issue_token(request, response, guest)))
