"""Bring the catalogs in step with the source, and compile them: ``python -m tools.translations``.

Babel's commands do the work. Each language has two catalogs: ``django`` for Python and the
templates, and ``djangojs`` for the scripts.
"""

import io
import tempfile
from contextlib import redirect_stderr
from pathlib import Path
from typing import IO, Any

from babel.messages.extract import extract_python
from babel.messages.frontend import CommandLineInterface
from django.utils.translation.template import templatize

LOCALE = Path(__file__).resolve().parent.parent / "src" / "solitarium" / "locale"
DOMAINS = ("django", "djangojs")


def extract(domain: str, template: Path) -> None:
    """Write the source's messages of one domain to a ``.pot`` file."""
    mapping = Path(__file__).parent / "messages" / f"{domain}.toml"
    with redirect_stderr(io.StringIO()):  # Babel warns of each f-string among a phrase's facts
        _pybabel(
            *("extract", "--project=solitarium", "--version=", "--no-location", "--sort-output"),
            *("--keywords=phrase counted:1,2 gettext_lazy", f"--mapping-file={mapping}"),
            *(f"--output-file={template}", str(LOCALE.parent)),
        )


def extract_template(file: IO[bytes], *arguments: Any, **options: Any) -> Any:
    """Babel's extraction method for Django's templates."""
    lines = templatize(file.read().decode()).splitlines()
    as_python = io.BytesIO("\n".join(map(str.strip, lines)).encode())
    return extract_python(as_python, *arguments, **options)


def _pybabel(*arguments: str) -> None:
    CommandLineInterface().run(["pybabel", "--quiet", *arguments])  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in DOMAINS:
            extract(name, pot := Path(folder, f"{name}.pot"))
            _pybabel(
                *("update", f"--domain={name}", f"--input-file={pot}", f"--output-dir={LOCALE}"),
                *("--no-wrap", "--no-fuzzy-matching", "--ignore-obsolete"),
                *("--ignore-pot-creation-date",),
            )
            _pybabel("compile", f"--domain={name}", f"--directory={LOCALE}")
