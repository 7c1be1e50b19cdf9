"""Compiling ahead of time."""

from contextlib import suppress

from solitarium.cli.output import compiling_noted, say
from solitarium.core.extras import MissingExtraError
from solitarium.core.words import phrase


def warm_up() -> None:
    """Compile the solvers and the coach now, so that no player waits for that.

    Run it after each upgrade, as the user and with the NUMBA_CACHE_DIR that the server has.

    Examples:
        solitarium warm-up
    """
    from solitarium.games import load_games
    from solitarium.solvers.advice import advisor_for

    with compiling_noted():
        for rules in load_games():
            advisor_for(rules.name).warm_up()
        with suppress(MissingExtraError):
            from solitarium.envs import SpiderEnv

            (env := SpiderEnv()).reset()
            env.step(env.action_space.sample())
    say(phrase("Everything is compiled."))
