"""What ``./test`` does: the linters, the type checkers and the tests, with what they need."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Sequence

from tools.environment import ROOT, install, program, set_up

_CHECKS = (
    ("ruff", "check", "--quiet", "."),
    ("ruff", "format", "--check", "--quiet", "."),
    ("lint-imports", "--no-cache"),
    ("mypy",),
    ("node", "node_modules/@biomejs/biome/bin/biome", "ci", "--error-on-warnings"),
    ("node", "node_modules/typescript/bin/tsc"),
    ("python", "-m", "tools.browsers"),
)
# One process more than there are cores, as many tests wait for a server or a browser.
_PROCESSES = min((os.cpu_count() or 1) + 1, 4)
_TESTS = ("pytest", "--quiet", f"--numprocesses={_PROCESSES}", "--dist=worksteal")


def set_up_checks() -> None:
    """Install whatever is missing, for the Python that runs this if the clone has none yet."""
    _set_up_pytest()
    _install_node_packages()


def main(pytest_arguments: Sequence[str]) -> int:
    """Run everything, even after a failure, and return the exit status."""
    if pytest_arguments:
        _set_up_pytest()
        return _run("pytest", *pytest_arguments)
    set_up_checks()
    # Otherwise several tests would compile the same searches at once.
    with subprocess.Popen([program("solitarium"), "warm-up"], stdout=subprocess.DEVNULL):
        failed = [command for command in _CHECKS if _run(*command)]
    if _run(*_TESTS):
        failed.append(_TESTS)
    for command in failed:
        print("Failed:", *command, file=sys.stderr)
    return int(bool(failed))


def _set_up_pytest() -> None:
    install(["dev"] if shutil.which("npm") else ["dev", "node"])
    os.environ["PATH"] = os.pathsep.join((str(program("python").parent), os.environ["PATH"]))
    _install_chromium()


def _run(name: str, *arguments: str) -> int:
    print("$", name, *arguments, flush=True)
    return subprocess.call([_find(name), *arguments], cwd=ROOT)


def _find(name: str) -> str:
    return shutil.which(name) or sys.exit(f"Set-up failed: {name} is not on the PATH.")


def _install_node_packages() -> None:
    installed = ROOT / "node_modules" / ".package-lock.json"
    wanted = ROOT / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime:
        set_up(_find("npm"), "ci", "--silent", "--ignore-scripts")


def _install_chromium() -> None:
    """The tests use the Chromium on the PATH, or else Playwright's own."""
    if shutil.which("chromium"):
        return
    if _is_root_on_debian():
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        set_up("apt-get", "update", "-qq")
        set_up("apt-get", "install", "-qq", "--yes", "chromium")
    else:
        set_up(program("playwright"), "install", "chromium")


def _is_root_on_debian() -> bool:
    if sys.platform != "linux" or os.geteuid() != 0:
        return False
    try:
        return platform.freedesktop_os_release()["ID"] == "debian"
    except OSError:
        return False
