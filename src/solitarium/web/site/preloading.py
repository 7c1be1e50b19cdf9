"""The files that a table needs for its first move, so that a browser asks for them all at once."""

import posixpath
import re
from functools import cache

from solitarium.web.http.static import static_files

_IMPORT = re.compile(r'^(?:import|export) (?:[^";]* from )?"(\.[^"]+)";', re.MULTILINE)
_STYLES = re.compile(r'^await loadStyles\(new URL\("([^"]+)"', re.MULTILINE)


@cache
def first_files(game: str, is_for_copy: bool = False) -> list[str]:
    """The table's and the board's scripts, all that they import at once, and the board's styles.

    A page of the offline copy downloads nothing, so it also gets ready to deal on the device.
    """
    names = ["site/page.js", "table/main.js", f"games/{game}/board.js", f"games/{game}/board.css"]
    if is_for_copy:
        names += ["table/whole-game.js", f"games/{game}/dealing.js"]
    for name in names:
        text = static_files()[name].read_text("utf-8")
        for relative in (*_IMPORT.findall(text), *_STYLES.findall(text)):
            if (found := posixpath.normpath(f"{name}/../{relative}")) not in names:
                names.append(found)
    return names
