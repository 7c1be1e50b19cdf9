"""Make a clone ready to run, with nothing but Python. Silent on standard output."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_VENV = ROOT / ".venv"
_TOOLS = ROOT / ".tools"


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
    if all(stamp.is_file() and stamp.read_text("ascii") == wanted for stamp in stamps):
        return
    print("Setting up. This happens once.", file=sys.stderr)
    os.environ["UV_PROJECT_ENVIRONMENT"] = str(_VENV)
    os.environ.pop("VIRTUAL_ENV", None)
    set_up(
        _uv(),
        *("sync", "--quiet", "--frozen", "--inexact", "--all-extras", "--compile-bytecode"),
        *("--no-default-groups", *(f"--group={name}" for name in groups)),
        *(() if program("python").exists() else ("--python", sys.executable)),
    )
    for stamp in stamps:
        stamp.write_text(wanted, "ascii")


def _fingerprint() -> str:
    digest = hashlib.sha256(os.fsencode(ROOT))
    catalogs = sorted((ROOT / "src" / "solitarium" / "locale").rglob("*.po"))
    for path in (ROOT / "pyproject.toml", ROOT / "uv.lock", *catalogs):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _uv() -> str | Path:
    own = program("uv", _TOOLS)
    if own.exists():
        return own
    if found := shutil.which("uv"):
        return found
    set_up(sys.executable, "-m", "venv", _TOOLS)
    set_up(program("python", _TOOLS), "-m", "pip", "install", "--quiet", "uv")
    return own
