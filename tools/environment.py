"""Make a clone ready to run, with nothing but Python. Silent on standard output."""

import hashlib
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_VENV = ROOT / ".venv"
_TOOLS = ROOT / ".tools"

# Debian's Python comes with neither pip nor ensurepip. This wheel runs without being installed.
_PIP = "pip-25.2-py3-none-any.whl"
_PIP_SHA256 = "6d67a2b4e7f14d8b31b8b52648866fa717f45a1eb70e83002f4331d07e953717"


def program(name: str, venv: Path = _VENV) -> Path:
    """Where a virtual environment keeps a program."""
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def set_up(*command: str | Path) -> None:
    """Run one step of the set-up, and stop with a plain message if it fails."""
    if subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(f"Set-up failed at: {' '.join(map(str, command))}")


def install(groups: Sequence[str] = ()) -> None:
    """Install the locked packages and those dependency groups, unless that is already done."""
    stamps = [_VENV / f".installed-{name}" for name in ("project", *groups)]
    wanted = _fingerprint()

    def is_done() -> bool:
        stamped = all(stamp.is_file() and stamp.read_text("ascii") == wanted for stamp in stamps)
        return stamped and program("python").exists()

    if is_done():
        return
    print("Setting up. This happens once.", file=sys.stderr)
    try:
        with _one_at_a_time():
            if not is_done():
                _sync(groups)
                for stamp in stamps:
                    stamp.write_text(wanted, "ascii")
    except OSError as error:
        sys.exit(f"Set-up failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def uv() -> str:
    """The uv program, which is fetched into the clone if the machine has none."""
    if found := shutil.which("uv", path=_TOOLS / "bin") or shutil.which("uv"):
        return found
    # pip fills the folder step by step, so it gets its name only when it is whole.
    draft = _TOOLS / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    os.environ["PIP_REQUIRE_VIRTUALENV"] = "false"
    quiet = ("--quiet", "--quiet", "--disable-pip-version-check")
    set_up(sys.executable, *_pip(), "install", *quiet, "--no-user", "--target", draft, "uv")
    fetched = next(path for path in draft.glob("*/uv*") if path.stem == "uv" and path.is_file())
    (_TOOLS / "bin").mkdir(exist_ok=True)
    return str(fetched.replace(_TOOLS / "bin" / fetched.name))


def _sync(groups: Sequence[str]) -> None:
    os.environ["UV_PROJECT_ENVIRONMENT"] = str(_VENV)
    os.environ.pop("VIRTUAL_ENV", None)
    set_up(
        uv(),
        *("sync", "--quiet", "--frozen", "--inexact", "--all-extras", "--compile-bytecode"),
        *("--no-default-groups", *(f"--group={name}" for name in groups)),
        *(() if program("python").exists() else ("--python", sys.executable)),
    )
    del os.environ["UV_PROJECT_ENVIRONMENT"]
    # uv leaves out the clone's own source, and Python may be set never to keep what it compiles.
    set_up(program("python"), "-m", "compileall", "-q", "--", ROOT / "src")


def _fingerprint() -> str:
    digest = hashlib.sha256(os.fsencode(ROOT))
    catalogs = sorted((ROOT / "src" / "solitarium" / "locale").rglob("*.po"))
    for path in (ROOT / "pyproject.toml", ROOT / "uv.lock", *catalogs):
        digest.update(path.read_bytes())
    return digest.hexdigest()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Wait for any other set-up of this clone. The system frees the lock if its holder dies."""
    _TOOLS.mkdir(exist_ok=True)
    with (_TOOLS / "set-up.lock").open("ab") as lock:
        if sys.platform == "win32":
            import msvcrt

            while True:
                try:
                    msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                except PermissionError:
                    time.sleep(0.2)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _pip() -> tuple[str, ...]:
    """The arguments with which this Python runs pip."""
    if importlib.util.find_spec("pip"):
        return "-m", "pip"
    from urllib.parse import urljoin
    from urllib.request import urlopen

    index = os.environ.get("PIP_INDEX_URL", "https://pypi.org/simple")
    with urlopen(f"{index.rstrip('/')}/pip/", timeout=60) as page:
        link = re.search(rf'href="([^"#]*{re.escape(_PIP)})', page.read().decode())
    if not link:
        sys.exit(f"Set-up failed: {index} has no {_PIP}. Install uv or pip, and try again.")
    with urlopen(urljoin(page.url, link[1]), timeout=60) as reply:
        wheel = reply.read()
    if hashlib.sha256(wheel).hexdigest() != _PIP_SHA256:
        sys.exit(f"Set-up failed: {_PIP} arrived damaged.")
    (_TOOLS / _PIP).write_bytes(wheel)
    return (str(_TOOLS / _PIP / "pip"),)
