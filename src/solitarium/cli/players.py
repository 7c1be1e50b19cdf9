"""Commands by which a host helps a player."""

import secrets
from typing import Annotated

import typer

from solitarium.cli.options import DataOption
from solitarium.cli.output import note, say
from solitarium.cli.site import opened_site
from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that could be misread on a slip of paper


def invitation(data: DataOption = None) -> None:
    """Print a private site's invitation link. With no SOLITARIUM_URL, only its path.

    Examples:
        solitarium invitation
    """
    with opened_site(data):
        from django.conf import settings

        from solitarium.web.http.invitations import invited

        if not settings.PRIVATE:
            reason = phrase("This site is public. SOLITARIUM_PRIVATE=on makes it private.")
            raise UnreadableError("not_private", reason)
        say(settings.PUBLIC_URL + invited("/"))


def reset_password(
    name: Annotated[str, typer.Argument(help="The player's name.")], data: DataOption = None
) -> None:
    """Give a player a new password, and print it.

    The player is signed out everywhere, and is no longer locked out.

    Examples:
        solitarium reset-password Ana
    """
    with opened_site(data):
        from solitarium.web.accounts.models import Player
        from solitarium.web.accounts.passwords import replace_password

        player = Player.objects.named(name).first()
        if player is None:
            reason = phrase("No player is called {name}.", name=quoted(name))
            raise UnreadableError("unknown_player", reason)
        password = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
        replace_password(player, password)
    note(phrase("The new password of {name}, who can change it on the Account page:", name=player))
    say(password)
