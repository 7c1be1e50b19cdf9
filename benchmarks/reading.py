"""What files cost to read: those past a limit, and those ten times as long as another.

It needs ``os.wait4`` for each command's peak memory, and so does not run on Windows.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from solitarium import roma, spider

MAX_SECONDS, MAX_MEGABYTES, MAX_GROWTH = 1, 200, 10

_SPIDER, _ROMA, _CHECK = ("spider", "replay"), ("roma", "replay"), ("roma", "check")
_TABLE = spider.deal(4, 7)
_RECORD = json.dumps(spider.write_position(_TABLE))
_DEAL = roma.write_deal(roma.deal(1, 7))

#: Each file's command, how it starts, and what fills the rest of its 100 MB.
_PAST_A_LIMIT = {
    "one string": (_SPIDER, '{"suits": "', "x"),
    "one number": (_SPIDER, '{"suits": ', "9"),
    "nesting": (_SPIDER, '{"columns": ', "["),
    "lists": (_SPIDER, '{"columns": [', "[],"),
    "objects": (_ROMA, '{"numbers": [', "{},"),
    "numbers": (_ROMA, '{"numbers": [', "1,"),
    "rubbish lines": (_ROMA, "", "x\n"),
    "Windows-1252": (_ROMA, "", "é"),
    "typed cards": (_SPIDER, "1:", " KS"),
    "typed lines": (_SPIDER, "", "KS\n"),
    "table": (_CHECK, "", "1 + 1 = 2\n"),
}
_GROWING: dict[str, tuple[tuple[str, str], Callable[[int], str]]] = {
    "lines": (_SPIDER, lambda n: f"{_RECORD}\n" * n),
    "array": (_SPIDER, lambda n: f"[{', '.join([_RECORD] * n)}]"),
    "typed": (_SPIDER, lambda n: f"{_TABLE}\n" * n),
    "moves": (_SPIDER, lambda n: f"{_TABLE}\nMoves:{' deal undo' * 5 * n}"),
    "deals": (_ROMA, lambda n: f"{json.dumps(_DEAL)}\n" * n),
}


def _cost(command: tuple[str, str], path: Path, status: int) -> tuple[float, float]:
    """Seconds from start to exit, and peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "solitarium", *command, "--json", path],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, outcome, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(outcome)
    if process.returncode != status:
        sys.exit(f"{path.name}: exit status {process.returncode}, not {status}.")
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return time.perf_counter() - started, usage.ru_maxrss / unit


def main() -> None:
    missed = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for name, (command, start, filling) in _PAST_A_LIMIT.items():
            with path.open("w", encoding="cp1252") as file:
                file.writelines([start, *[filling * (10**6 // len(filling))] * 100])
            seconds, megabytes = _cost(command, path, 2)
            print(f"refused  {name:14} {seconds:5.2f} s {megabytes:4.0f} MB")
            missed += [name] * (seconds > MAX_SECONDS or megabytes > MAX_MEGABYTES)
        for name, (command, text) in _GROWING.items():
            costs = []
            for count in (500, 5000):
                path.write_text(text(count), "utf-8")
                costs.append(_cost(command, path, 0))
            (short, small), (long, large) = costs
            print(
                f"ten times {name:13} {short:5.2f} s to {long:.2f} s, {small:.0f} to {large:.0f} MB"
            )
            missed += [name] * (long > MAX_GROWTH * short or large > MAX_MEGABYTES)
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
