"""Check that no platform needs a compiler to install: ``python -m tools.wheels``."""

import subprocess
import sys

from tools.environment import ROOT, uv

PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
PYTHONS = ("3.11", "3.13")


def main() -> None:
    for platform in PLATFORMS:
        target = ("--all-extras", "--python-platform", platform)
        # ./run installs what is locked.
        locked = ("--frozen", "--no-default-groups", "--no-install-project")
        _uv("sync", "--dry-run", "--no-build", *locked, *target)
        # pip takes the newest version of each package, whether or not it has a wheel.
        for python in PYTHONS:
            resolve = ["pip", "compile", "pyproject.toml", "--no-header", "--no-annotate"]
            resolve += [*target, "--python-version", python]
            if unbuilt := _uv(*resolve) - _uv(*resolve, "--no-build"):
                sys.exit(
                    f"No wheel for Python {python} on {platform}: {', '.join(sorted(unbuilt))}"
                )
        print(f"{platform}: every package has a wheel", flush=True)


def _uv(*arguments: str) -> set[str]:
    """The lines that uv prints."""
    done = subprocess.run([uv(), *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"uv {' '.join(arguments)} failed:\n{done.stderr}")
    return set(done.stdout.splitlines())


if __name__ == "__main__":
    main()
