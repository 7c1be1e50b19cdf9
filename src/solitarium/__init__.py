"""Spider and EQUALIS "Roma" solitaire.

The public library is this module, :mod:`solitarium.spider` and :mod:`solitarium.roma`. Every other
module is private, and may change in any release.
"""

from solitarium.core.errors import IllegalMoveError, SolitariumError, UnreadableError

__all__ = ["IllegalMoveError", "SolitariumError", "UnreadableError"]
