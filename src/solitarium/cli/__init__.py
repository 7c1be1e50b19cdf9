"""The ``solitarium`` command. Commands import what they need when they run, so it starts fast."""

import gc
import signal


def main() -> None:
    """Run the command that the arguments name."""
    gc.set_threshold(10_000)  # at the default, a tenth of loading and compiling goes on collecting
    try:  # loading takes long enough for a Ctrl-C to fall in it
        from solitarium.cli.app import app
        from solitarium.cli.output import suit_any_console

        suit_any_console()
        app(prog_name="solitarium")
    except KeyboardInterrupt:
        raise SystemExit(128 + signal.SIGINT) from None
