"""Get uv, with nothing but Python, and have it set up the clone. Silent on standard output."""

import hashlib
import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_VENV = ROOT / ".venv"
_TOOLS = ROOT / ".tools" / "bin"

# Debian's Python comes with neither pip nor ensurepip. This wheel runs without being installed.
_PIP = "pip-25.2-py3-none-any.whl"
_PIP_SHA256 = "6d67a2b4e7f14d8b31b8b52648866fa717f45a1eb70e83002f4331d07e953717"


def program(name: str, venv: Path = _VENV) -> Path:
    """Where a virtual environment keeps a program."""
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def set_up(*command: str | Path, **variables: str) -> None:
    """Run one step of the set-up, and stop with a plain message if it fails."""
    environment = os.environ | variables
    if subprocess.call(
        command, cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr
    ):
        sys.exit(f"Set-up failed at: {' '.join(map(str, command))}")


def install(groups: Sequence[str] = ()) -> None:
    """Have uv install whatever is missing of the locked packages and those dependency groups."""
    is_new = not program("pytest" if groups else "solitarium").exists()
    if is_new:
        print("Setting up. This happens once.", file=sys.stderr)
    try:
        set_up(
            *(uv(), "sync", "--quiet", "--frozen", "--inexact", "--all-extras"),
            *("--no-default-groups", *(f"--group={name}" for name in groups)),
            *(() if program("python").exists() else ("--python", _python())),
            # Python may be set never to keep what it compiles, and would then start slowly.
            *(["--compile-bytecode"] if is_new else []),
            UV_PROJECT_ENVIRONMENT=str(_VENV),
        )
        if is_new:
            set_up(program("python"), "-m", "compileall", "-q", "--", ROOT / "src")
    except OSError as error:
        sys.exit(f"Set-up failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def uv() -> str:
    """The uv program, which is fetched into the clone if the machine has none."""
    if found := shutil.which("uv", path=_TOOLS) or shutil.which("uv"):
        return found
    _TOOLS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=_TOOLS) as name:
        draft = Path(name)
        options = ("--quiet", "--quiet", "--disable-pip-version-check", "--no-user")
        command = (sys.executable, *_pip(draft), "install", *options, "--target", name, "uv")
        set_up(*command, PIP_REQUIRE_VIRTUALENV="false")
        fetched = next(path for path in draft.glob("*/uv*") if path.stem == "uv" and path.is_file())
        return str(fetched.replace(_TOOLS / fetched.name))


def _python() -> str:
    """The Python to install for. Numba's wheels for Intel Macs end at 3.13, which uv can fetch."""
    is_intel_mac = (platform.system(), platform.machine()) == ("Darwin", "x86_64")
    return "3.13" if is_intel_mac and sys.version_info >= (3, 14) else sys.executable


def _pip(folder: Path) -> tuple[str, ...]:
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
    (folder / _PIP).write_bytes(wheel)
    return (str(folder / _PIP / "pip"),)
