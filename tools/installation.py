"""Install solitarium as a stranger would, and try it: ``python -m tools.installation``.

It builds a wheel and a git repository from the files that git does not ignore. It installs each,
with pip and with ``uv tool``, outside the checkout, and tries the site, the terminal games, the
solver and the coach. pip gets the newest dependencies, and uv the oldest that are allowed.
"""

import json
import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from solitarium.core.words import LANGUAGES
from tools.environment import ROOT, program, uv

_NOT_SOURCE = shutil.ignore_patterns(
    *(".git", ".venv", ".tools", ".programs", "node_modules"),
    *(
        "__pycache__",
        "*.mo",
        ".*_cache",
        ".hypothesis",
        ".schemathesis",
    ),  # the tests write these
)
_STATIC = ROOT / "src" / "solitarium" / "web" / "static"
_PATIENCE = 600
_SOME_DATE = 1_700_000_000


class Trial:
    """Commands run in a folder of their own, where nothing of the checkout can be found."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder = folder
        self.environment = {
            **{
                name: value
                for name, value in os.environ.items()
                if not name.startswith(("SOLITARIUM_", "DJANGO_", "GIT_DIR", "PYTHONPATH"))
            },
            "LANGUAGE": "en",
            "SOLITARIUM_DATA": str(folder / "data"),
            "SOLITARIUM_WARM_UP": "off",
            # The second install goes to the same place, and so finds the searches compiled.
            "NUMBA_CACHE_DIR": str(folder / "compiled"),
            "UV_TOOL_DIR": str(folder / "tools"),
            "UV_TOOL_BIN_DIR": str(program("solitarium", folder / "venv").parent),
        }
        self.solitarium = program("solitarium", folder / "venv")

    def run(self, *command: str | Path, given: str = "", status: int = 0) -> str:
        """What a command prints: on standard output if it succeeds, and otherwise on error."""
        done = subprocess.run(
            command,
            input=given,
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE,
        )
        _expect(done.returncode == status, f"{command} exited {done.returncode}:\n{done.stderr}")
        return done.stderr if status else done.stdout

    def answer(self, *arguments: str, given: object = None) -> Any:
        """The JSON that a solitarium command prints."""
        return json.loads(self.run(self.solitarium, *arguments, "--json", given=json.dumps(given)))


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        sources = _build(Trial(Path(name, "build")))
        with ThreadPoolExecutor() as pool:
            trials = [
                pool.submit(_try_each, Trial(Path(name, tool)), tool, install, sources)
                for tool, install in (("pip", _with_pip), ("uv-tool", _with_uv_tool))
            ]
        for trial in trials:
            trial.result()


def _build(trial: Trial) -> dict[str, str]:
    clone = Path(shutil.copytree(ROOT, trial.folder / "clone", ignore=_NOT_SOURCE))
    git = ("git", "-C", clone, "-c", "user.name=check", "-c", "user.email=check@localhost")
    trial.run(*git, "init")
    trial.run(*git, "add", "--all")
    trial.run(*git, "commit", "--no-verify", "--no-gpg-sign", "--message", "Check")
    trial.run(uv(), "build", "--python", sys.executable, "--out-dir", "dist", clone)
    wheel = next(trial.folder.glob("dist/*.whl"))
    return {"the wheel": str(wheel), "a git URL": f"git+{clone.as_uri()}"}


def _with_pip(trial: Trial, source: str) -> None:
    pip = (program("python", trial.folder / "venv"), "-m", "pip")
    if pip[0].exists():
        trial.run(*pip, "uninstall", "--yes", "solitarium")
    else:
        trial.run(uv(), "venv", "--seed", "--python", sys.executable, "venv")
    trial.run(*pip, "install", "--no-compile", source)


def _with_uv_tool(trial: Trial, source: str) -> None:
    if trial.solitarium.exists():
        trial.run(uv(), "tool", "uninstall", "solitarium")
    oldest = ("--resolution", "lowest-direct", "--output-file", "oldest.txt")
    python = ("--python", sys.executable)
    trial.run(uv(), "pip", "compile", *python, *oldest, ROOT / "pyproject.toml")
    trial.run(uv(), "tool", "install", *python, "--constraints", "oldest.txt", source)
    # The oldest Numba would compile the same source again for a newer date.
    for path in trial.folder.glob("tools/solitarium/**/site-packages/solitarium/**/*.py"):
        os.utime(path, (_SOME_DATE, _SOME_DATE))


def _try_each(
    trial: Trial, tool: str, install: Callable[[Trial, str], None], sources: dict[str, str]
) -> None:
    trial.environment.pop("PYTHONDONTWRITEBYTECODE", None)
    for kind, source in sources.items():
        started = time.monotonic()
        install(trial, source)
        _try_commands(trial, source)
        if sys.platform != "win32":
            _try_terminal(trial)
        with _serving(trial) as address:
            _try_site(address)
        print(f"{tool}, from {kind}: works ({time.monotonic() - started:.0f} s)", flush=True)


def _try_commands(trial: Trial, source: str) -> None:
    for game, level in (("spider", "--suits"), ("roma", "--level")):
        deal = trial.answer(game, "deal", level, "1", "--number", "1")
        for player in ("solve", "bot"):
            moves = trial.answer(game, player, "-", given=deal)["moves"]
            replayed = trial.answer(game, "replay", "-", given={**deal, "moves": moves})
            _expect(replayed["status"] == "won", f"{game} {player} lost an easy deal")
    survey = ("spider", "survey", "--suits", "1", "--numbers", "1-2", "--out", "survey.jsonl")
    advice = trial.run(trial.solitarium, *survey, status=2)
    origin = source if source.startswith("git+") else Path(source).as_uri()
    _expect(f"solitarium[survey] @ {origin}" in advice, f"no way to the extra in: {advice}")


def _try_terminal(trial: Trial) -> None:
    """Each full-screen game starts, takes a key, lists its keys and quits."""
    for game, move in (("spider", b"d"), ("roma", b"1")):
        screen, terminal = os.openpty()
        with subprocess.Popen(
            [trial.solitarium, game, "play", "--number", "1"],
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            env=trial.environment | {"TERM": "xterm", "COLUMNS": "100", "LINES": "40"},
        ) as playing:
            os.close(terminal)
            try:
                for awaited, keys in ((b"deal 1", move + b"?"), (b"Mouse", b"\x03")):
                    _expect(
                        awaited in (shown := _read_screen(screen, awaited)), repr(shown[-2000:])
                    )
                    os.write(screen, keys)
                shown = _read_screen(screen, b"Traceback")
                _expect(playing.wait(_PATIENCE) == 0, repr(shown[-2000:]))
            finally:
                playing.kill()
                os.close(screen)
        saved = json.loads((trial.folder / "data" / "terminal" / f"{game}.json").read_bytes())
        _expect(saved["actions"], f"{game} play took no move")


def _read_screen(screen: int, awaited: bytes) -> bytes:
    """What a terminal shows, until that text appears or its program ends."""
    shown = b""
    with suppress(OSError):
        while awaited not in shown and select.select([screen], [], [], _PATIENCE)[0]:
            if not (more := os.read(screen, 1 << 16)):
                break
            shown += more
    return shown


@contextmanager
def _serving(trial: Trial) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with subprocess.Popen(
        [trial.solitarium, "serve", "--no-browser", "--port", str(port)],
        cwd=trial.folder,
        env=trial.environment,
        stdout=subprocess.DEVNULL,
    ) as server:
        try:
            deadline = time.monotonic() + _PATIENCE
            while server.poll() is None and time.monotonic() < deadline:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def _try_site(address: str) -> None:
    opener = build_opener(ProxyHandler({}))

    def fetch(path: str, body: object = None, **headers: str) -> bytes:
        data = None if body is None else json.dumps(body).encode()
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        request = Request(address + path, data, {"Content-Type": "application/json", **named})
        with opener.open(request, timeout=_PATIENCE) as reply:
            return bytes(reply.read())

    for path in filter(Path.is_file, _STATIC.rglob("*")):
        _expect(fetch(f"/static/{path.relative_to(_STATIC).as_posix()}"), f"{path} is empty")
    for language in LANGUAGES.keys() - {"en"}:
        words = json.loads(fetch(f"/words/{language}.json"))
        _expect("Undo" in words, f"the scripts have no words in {language}")
    token = f"Bearer {json.loads(fetch('/api/v1/guests', {}))['token']}"
    for game in ("spider", "roma"):
        for language, word in (("en", "Rules"), ("es", "Reglas"), ("it", "Regole")):
            for address_of_page in (f"/{game}", f"/{game}/rules"):
                page = fetch(address_of_page, Accept_Language=language).decode()
                _expect(word in page, f"{address_of_page} in {language} does not say {word}")
        new = {"game": game, "level": 1, "number": 1}
        opened = json.loads(fetch("/api/v1/games", new, Authorization=token))
        hint = json.loads(fetch(f"/api/v1/games/{opened['id']}/hint", {}, Authorization=token))
        _expect(hint["moves"], f"{game} gave no hint")


def _expect(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(f"The installation check failed: {failure}")


if __name__ == "__main__":
    main()
