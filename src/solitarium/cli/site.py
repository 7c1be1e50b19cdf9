"""Commands for whoever hosts the site."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from solitarium.cli.failures import Status
from solitarium.cli.options import DataOption
from solitarium.cli.output import note, progress, say
from solitarium.core.errors import UnreadableError
from solitarium.core.extras import require_extra
from solitarium.core.words import counted, phrase, quoted


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on: 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8000,
    data: DataOption = None,
    workers: Annotated[
        int, typer.Option(min=1, max=256, help="Server processes: at most one for each core.")
    ] = 1,
    browser: Annotated[bool, typer.Option(help="Open the site in a browser.")] = True,
) -> None:
    """Serve the site.

    Examples:
        solitarium serve
        solitarium serve --host 0.0.0.0 --port 8080 --no-browser
    """
    from solitarium.web import environment
    from solitarium.web.server import ports

    if workers > 1 and sys.platform == "win32":
        note(phrase("On Windows the server runs one worker, whatever --workers says."))
    address = ports.resolve(host)
    if str(address) not in ("127.0.0.1", "::1"):
        os.environ[environment.NETWORK_VARIABLE] = "1"
    with ports.claim(address, port):
        _load_django(data)
        from django.conf import settings

        from solitarium.web.addresses import network_addresses
        from solitarium.web.http.invitations import invited
        from solitarium.web.play.rules import games
        from solitarium.web.server import serving

        for rules in games():
            for problem in rules.problems:
                note(problem.reason)

        def announce() -> None:
            def link(site: str) -> str:
                return site.removesuffix("/") + invited("/")

            url = link(ports.url(ports.reachable(address), port))
            say(phrase("Solitarium is ready at {url}", url=url))
            if settings.PUBLIC_URL:
                say(phrase("Players reach it at {url}", url=link(settings.PUBLIC_URL)))
            elif address.is_unspecified and address.version == 4:
                for shared in network_addresses():
                    say(phrase("Players reach it at {url}", url=link(ports.url(shared, port))))
            note(phrase("Its data is in {path}. Ctrl-C stops it.", path=str(settings.DATA_FOLDER)))
            if browser:
                _open_browser(url)

        serving.serve(address, port, workers, announce)


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The zip file to write.")],
    data: DataOption = None,
) -> None:
    """Save the whole site to one file. The server may keep running.

    Examples:
        solitarium backup monday.zip
    """
    _load_django(data)
    from solitarium.web.ops import backups

    with progress(phrase("Backing up")):
        backups.back_up(file)
    say(phrase("The site is saved in {path}.", path=str(file)))


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup of either database.")],
    data: DataOption = None,
    keep_ranked: Annotated[
        bool,
        typer.Option(
            "--keep-ranked", help="Nobody has played since the backup: running games stay ranked."
        ),
    ] = False,
) -> None:
    """Replace the site by a backup. What it held is first saved in the data folder.

    Examples:
        solitarium restore monday.zip
    """
    _load_django(data)
    from solitarium.web.ops import backups

    with progress(phrase("Restoring")):
        kept = backups.restore(file, keep_ranked=keep_ranked)
    say(phrase("The site is restored. Restart any server that is running."))
    if not keep_ranked:
        say(phrase("Games that were running can be finished, but count on no board."))
    if kept:
        say(phrase("What it held before is in {path}.", path=str(kept)))


def admin(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A registered player.")],
    revoke: Annotated[bool, typer.Option("--revoke", help="Take the right away.")] = False,
    data: DataOption = None,
) -> None:
    """Let a player rename and ban others, at /admin/.

    Examples:
        solitarium admin Ada
    """
    with opened_site(data):
        from solitarium.web.accounts.models import Player

        if not Player.objects.named(name).update(is_staff=not revoke, is_superuser=not revoke):
            reason = phrase("No player is called {name}. Register first.", name=quoted(name))
            raise UnreadableError("unknown_player", reason)
    if revoke:
        say(phrase("{name} is no longer an administrator.", name=name))
    else:
        say(phrase("{name} can now sign in at /admin/.", name=name))


def clean_up(data: DataOption = None) -> None:
    """Delete idle guests, old rooms and old logs now. A running server does this every day.

    Examples:
        solitarium clean-up
    """
    with opened_site(data):
        from solitarium.web.ops.clean_up import clean_up as delete_unwanted

        deleted = delete_unwanted()
    say(counted("{count} idle guest was deleted.", "{count} idle guests were deleted.", deleted))


def check(
    deploy: Annotated[
        bool, typer.Option("--deploy", help="Also check that they are fit for the internet.")
    ] = False,
    data: DataOption = None,
) -> None:
    """Run Django's checks on the site's settings.

    Examples:
        solitarium check --deploy
    """
    _load_django(data)
    from django.conf import settings
    from django.core.management import CommandError, call_command

    from solitarium.web.server import serving

    serving.require_proxy()
    try:
        call_command("check", deploy=deploy, fail_level="WARNING")
    except CommandError as error:
        note(str(error))
        if deploy and not settings.SECURE_SSL_REDIRECT:
            note(phrase("An https address in SOLITARIUM_URL turns on the settings for HTTPS."))
        raise typer.Exit(Status.BREAKS_RULES) from None


@contextmanager
def opened_site(data: Path | None) -> Iterator[None]:
    """For a command that works on a site's database. Import models inside the block."""
    _load_django(data)
    from solitarium.web.ops import database

    database.require_site()
    database.prepare()
    with database.plain_database_errors():
        yield


def _load_django(data: Path | None) -> None:
    import django

    from solitarium.web import environment, folder

    if data is not None:
        os.environ[folder.DATA_VARIABLE] = str(data.expanduser().resolve())
    if environment.setting("DATABASE_URL"):
        require_extra("postgres", "psycopg")
    os.environ["DJANGO_SETTINGS_MODULE"] = "solitarium.web.settings"
    django.setup()


def _open_browser(url: str) -> None:
    import webbrowser

    # With no desktop, Python would start a text browser in the server's own terminal.
    desktop = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    if sys.platform in ("win32", "darwin") or any(map(os.environ.get, desktop)):
        webbrowser.open(url)
