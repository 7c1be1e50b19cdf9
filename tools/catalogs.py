"""Compile the translations: ``python -m tools.catalogs``.

Each language keeps one small ``.po`` file for each subject. Those in ``locale/LANGUAGE/`` serve
Python and the templates, and those in ``locale/LANGUAGE/browser/`` serve JavaScript. Each group is
merged into one ``.mo`` file, under the domain name that Django expects.
"""

import io
import os
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALE = Path(__file__).resolve().parent.parent / "src" / "solitarium" / "locale"
DOMAINS = {"django": "*.po", "djangojs": "browser/*.po"}


def languages() -> list[str]:
    """The codes of the languages that have translations."""
    return sorted({path.parent.name for path in LOCALE.glob("*/*.po")})


def subjects(language: str, domain: str) -> dict[Path, Catalog]:
    """The catalogs that make up one domain, by file."""
    return {
        path: read_po(io.BytesIO(path.read_bytes()), locale=language, abort_invalid=True)
        for path in sorted((LOCALE / language).glob(DOMAINS[domain]))
    }


def compile_catalogs() -> None:
    """Write every ``.mo`` file, each in one step, as a running server may be reading it."""
    for language in languages():
        folder = LOCALE / language / "LC_MESSAGES"
        folder.mkdir(exist_ok=True)
        for domain in DOMAINS:
            merged = Catalog(locale=language, domain=domain, fuzzy=False)
            for catalog in subjects(language, domain).values():
                # Babel's own rule has a form for millions, which our files leave out.
                merged.mime_headers = [("Plural-Forms", catalog.plural_forms)]
                for message in catalog:
                    if message.id:
                        merged[message.id] = message
            draft = folder / f"{domain}.{os.getpid()}.mo"
            with draft.open("wb") as file:
                write_mo(file, merged)
            draft.replace(folder / f"{domain}.mo")


if __name__ == "__main__":
    compile_catalogs()
