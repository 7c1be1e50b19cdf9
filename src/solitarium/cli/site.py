"""Commands for whoever hosts the site."""

import os
from pathlib import Path
from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8000,
    data: Annotated[Path | None, typer.Option(help="The data folder.")] = None,
    workers: Annotated[int, typer.Option(min=1)] = 1,
    browser: Annotated[bool, typer.Option(help="Open the site in a browser.")] = True,
) -> None:
    """Serve the site."""
    from solitarium.web import folder, serving

    if data is not None:
        os.environ[folder.DATA_VARIABLE] = str(data.resolve())
    serving.serve(host, port, workers, browser=browser)
