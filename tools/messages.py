"""Find the source's messages that lack a translation: ``python -m tools.messages [PATH ...]``.

It prints them as ``.po`` entries, ready to be filled in and added to the subject's file.
"""

import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.extract import extract
from django.utils.translation.template import templatize

from tools.catalogs import DOMAINS, LOCALE, languages, subjects

#: A message's English form, and its plural if it has one.
Message = tuple[str, ...]

_PYTHON_CALLS = {
    **dict.fromkeys(("phrase", "gettext", "gettext_lazy", "_")),
    **dict.fromkeys(("counted", "ngettext"), (1, 2)),
}
_JAVASCRIPT_CALLS = {"phrase": None, "counted": (1, 2)}


def in_source(domain: str) -> dict[Message, Path]:
    """Each message of a domain, with a file that uses it."""
    suffixes = {".js"} if domain == "djangojs" else {".py", ".html", ".txt", ".svg"}
    return {
        message: path
        for path in sorted(LOCALE.parent.rglob("*"))
        if path.suffix in suffixes
        for message in _in_file(path)
    }


def translated(language: str, domain: str) -> Iterator[tuple[Message, tuple[str, ...], Path]]:
    """Each entry of a language's catalogs: the message, its translations and the file."""
    for path, catalog in subjects(language, domain).items():
        for entry in catalog:
            if entry.id:
                yield _forms(entry.id), _forms(entry.string), path


def _in_file(path: Path) -> Iterator[Message]:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".js":
        options = {"template_string": True, "parse_template_string": True}
        found = extract("javascript", io.BytesIO(text.encode()), _JAVASCRIPT_CALLS, (), options)
    else:
        if path.suffix != ".py":
            text = "\n".join(line.strip() for line in templatize(text).splitlines())
        found = extract("python", io.BytesIO(text.encode()), _PYTHON_CALLS)
    return (_forms(message) for _, message, _, _ in found)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ())


def _print_missing(folders: list[Path]) -> None:
    for domain, pattern in DOMAINS.items():
        done = [{entry[0] for entry in translated(code, domain)} for code in languages()]
        for message, path in in_source(domain).items():
            if any(map(path.is_relative_to, folders)) and not all(message in d for d in done):
                print(f"# {path.name}, for {pattern}")
                for key, form in zip(("msgid", "msgid_plural"), message, strict=False):
                    print(key, json.dumps(form, ensure_ascii=False))
                print('msgstr ""\n' if len(message) == 1 else 'msgstr[0] ""\nmsgstr[1] ""\n')


if __name__ == "__main__":
    _print_missing([Path(name).resolve() for name in sys.argv[1:]] or [LOCALE.parent])
