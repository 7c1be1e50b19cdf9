"""Refusing an argument of the wrong class, such as a table where a view is wanted."""

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase


def require_type(given: object, *wanted: type) -> None:
    if isinstance(given, wanted):
        return
    names = {"wanted": " | ".join(map(_name, wanted)), "given": _name(type(given))}
    if isinstance(getattr(given, "view", None), wanted):
        reason = phrase("This takes {wanted}, not {given}. Give it table.view.", **names)
    else:
        reason = phrase("This takes {wanted}, not {given}.", **names)
    raise UnreadableError("wrong_type", reason)


def _name(kind: type) -> str:
    """As the library names it, since each game has a ``Table``: ``spider.Table``."""
    match kind.__module__.split("."):
        case ["solitarium", "games", game, *_]:
            return f"{game}.{kind.__name__}"
    return kind.__name__
