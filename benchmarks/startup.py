"""How long commands take from start to exit, beside a Python that does nothing."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 15
TARGET = 0.3

_SOLITARIUM = (sys.executable, "-m", "solitarium")
_COMMANDS = {
    "python": (sys.executable, "-c", ""),
    "spider deal": (*_SOLITARIUM, "spider", "deal", "--suits", "4", "--number", "7", "--json"),
    "roma deal": (*_SOLITARIUM, "roma", "deal", "--level", "4", "--number", "7", "--json"),
    "--help": (*_SOLITARIUM, "--help"),
}


def main() -> None:
    times: dict[str, list[float]] = {name: [] for name in _COMMANDS}
    with tempfile.TemporaryDirectory() as cache:
        # An installed package has its bytecode. Here the first run writes it, and is not counted.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        for _ in range(RUNS + 1):
            for name, command in _COMMANDS.items():
                started = time.perf_counter()
                subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
                times[name].append(time.perf_counter() - started)
    medians = {name: statistics.median(runs[1:]) for name, runs in times.items()}
    for name, median in medians.items():
        print(f"{name:12} {median:.3f} s")
    if medians["spider deal"] >= TARGET:
        sys.exit(f"spider deal misses its target of {TARGET} s.")


if __name__ == "__main__":
    main()
