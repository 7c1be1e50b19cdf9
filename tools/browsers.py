"""Check that the site's styles, scripts and templates use nothing that its oldest browsers lack.

Names in the source are looked up in MDN's compatibility data. The types of a script's values are
not known here, so a member counts as lacking only if nothing old enough has one of that name.
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools.environment import ROOT

OLDEST = {"safari": "15.4", "safari_ios": "15.4", "chrome": "105", "firefox": "121"}
DATA = ROOT / "node_modules/@mdn/browser-compat-data/data.json"

#: A browser that ignores these loses only polish.
OPTIONAL = {
    *("cursor", "forced-color-adjust", "overscroll-behavior", "print-color-adjust", "resize"),
    *("break-after", "font-family", "text-wrap", "user-select", "@page", "size"),
    *("autocapitalize", "autofocus", "title"),
}

#: Syntax, which has no name to look up.
_NEW_CSS = {
    "a nested rule": r"(?:^|[{};])\s*[^@{};\s][^{};]*\{[^{}]*\{",
    "a range in a media query": r"@media[^{]*[<>]",
    "a container unit": r"\dcq(?:[whib]|min|max)\b",
}
_NEW_SCRIPT = {
    "lookbehind": r"\(\?<[=!]",
    "a static block": r"\bstatic\s*\{",
    "an import attribute": r"\b(?:with|assert)\s*\{\s*type\b",
}
_COMMENT = r"/\*.*?\*/|(?<![:\\])//[^\n]*"
_STRING = r'"(?:[^"\\\n]|\\.)*"'

_Feature = dict[str, Any]


class Browsers:
    """What the oldest browsers lack of a piece of source."""

    def __init__(self) -> None:
        data = json.loads(DATA.read_bytes())
        self._css, self._html = data["css"], data["html"]
        self._globals = data["api"] | data["javascript"]["builtins"]
        self._functions = _by_name(self._css["types"], depth=3)
        self._members = _by_name(self._globals, depth=2)
        for name, feature in self._css["properties"].items():  # as members of a style
            self._members[re.sub(r"-(.)", lambda dash: dash[1].upper(), name)].append(feature)
        self._attributes = _by_name(self._html["elements"], depth=2)

    def lack_in_css(self, source: str) -> Iterator[str]:
        code = re.sub(rf"{_STRING}|/\*.*?\*/", "", source, flags=re.S)
        yield from (name for name, syntax in _NEW_CSS.items() if re.search(syntax, code))
        for prelude in re.findall(r"([^{};]*)\{", code):
            yield from _lacking(self._css["at-rules"], re.findall(r"@([\w-]+)", prelude), "@")
            if "@" not in prelude:
                yield from _lacking(self._css["selectors"], re.findall(r":([\w-]+)", prelude), ":")
        for name, value in re.findall(r"([\w-]+)\s*:([^{};]*)[;}]", code):
            if name not in OPTIONAL and not name.startswith("-"):
                yield from _lacking(self._css["properties"], [name])
                words = re.findall(r"(?<![\w-])[a-z][\w-]*(?![\w(-])", value)
                yield from _lacking(self._css["properties"].get(name, {}), words, f"{name}: ")
            yield from _lacking(self._css["types"]["length"], re.findall(r"\d([a-z]+)\b", value))
            calls = re.findall(r"([\w-]+)\(", value)
            yield from (f"{call}()" for call in calls if _all_lack(self._functions.get(call)))

    def lack_in_script(self, source: str, own_names: set[str]) -> Iterator[str]:
        code = re.sub(rf"{_STRING}|{_COMMENT}", "", source, flags=re.S)
        yield from (name for name, syntax in _NEW_SCRIPT.items() if re.search(syntax, code))
        yield from _lacking(self._globals, set(re.findall(r"\bnew (\w+)", code)) - own_names)
        yield from _lacking(
            self._globals["Window"], re.findall(r"(?<![.\w#])(\w+[A-Z]\w*)\(", code)
        )
        for owner, name in re.findall(r"\b([A-Z]\w+)\.(\w+)", code):
            statics = [name, f"{name}_static"]
            yield from _lacking(self._globals.get(owner, {}), statics, f"{owner}.")
        for name in set(re.findall(r"(?<!\.)\.(\w+)", code)) - own_names:
            if _all_lack(self._members.get(name)):
                yield f".{name}"
        yield from self._lack_in_attributes(re.findall(r'setAttribute\("(\w+)"', source))

    def lack_in_html(self, source: str) -> Iterator[str]:
        for tag, rest in re.findall(r"<([a-z]\w*)([^<>]*)>", re.sub(r"\{%.*?%\}", " ", source)):
            yield from _lacking(self._html["elements"], [tag], "<")
            yield from self._lack_in_attributes(re.sub(r'="[^"]*"', "", rest).split())

    def _lack_in_attributes(self, names: list[str]) -> Iterator[str]:
        for name in set(names) - OPTIONAL:
            yield from _lacking(self._html["global_attributes"], [name])
            if _all_lack(self._attributes.get(name)):
                yield name


def names_declared(source: str) -> set[str]:
    """The names that a script uses as its own: not after a dot, or as a field in a JSDoc type."""
    code = re.sub(rf"{_STRING}|`[^`]*`|{_COMMENT}", "", source, flags=re.S)
    fields = re.findall(r"@property \{.*\} \[?(\w+)", source) + re.findall(r"(\w+)\??: ", source)
    return {
        *re.findall(r"(?<![.\w])(?<!new )\w+", code),
        *re.findall(r"this\.(\w+)", code),
        *fields,
    }


def awaits_at_top_level(source: str) -> bool:
    """Safari runs a module too early if one that it imports is waiting on behalf of another."""
    code, changed = re.sub(rf"{_STRING}|{_COMMENT}", "", source, flags=re.S), 1
    while changed:
        code, changed = re.subn(r"\{[^{}]*\}", ";", code)
    return any(re.search(r"\bawait\b", part) and "async" not in part for part in code.split(";"))


def _by_name(tree: _Feature, depth: int) -> dict[str, list[_Feature]]:
    found = defaultdict(list)
    for name, feature in tree.items():
        if name != "__compat":
            found[name.removesuffix("_static")].append(feature)
            for inner, features in (_by_name(feature, depth - 1) if depth > 1 else {}).items():
                found[inner] += features
    return found


def _lacking(features: _Feature, names: list[str] | set[str], sign: str = "") -> Iterator[str]:
    for name in names:
        if name in features and sign + name not in OPTIONAL and _all_lack([features[name]]):
            yield sign + name


def _all_lack(features: list[_Feature] | None) -> bool:
    supports = [
        feature["__compat"]["support"] for feature in features or [] if "__compat" in feature
    ]
    return bool(supports) and not all(
        any(_has(support.get(browser, []), oldest) for support in supports)
        for browser, oldest in OLDEST.items()
    )


def _has(statements: _Feature | list[_Feature], oldest: str) -> bool:
    return any(
        re.fullmatch(r"≤?[\d.]+", str(told["version_added"]))
        and _version(told["version_added"]) <= _version(oldest)
        and not told.keys() & {"flags", "prefix", "alternative_name"}
        for told in (statements if isinstance(statements, list) else [statements])
    )


def _version(text: str) -> list[int]:
    return [int(part) for part in text.lstrip("≤").split(".")]


def main(folder: Path = ROOT / "src/solitarium/web") -> int:
    browsers = Browsers()
    paths = sorted(path for kind in ("css", "js", "html") for path in folder.rglob(f"*.{kind}"))
    sources = {path: path.read_text("utf-8") for path in paths}
    own = {name for path in paths if path.suffix == ".js" for name in names_declared(sources[path])}
    checks = {
        ".css": browsers.lack_in_css,
        ".js": lambda source: browsers.lack_in_script(source, own),
        ".html": browsers.lack_in_html,
    }
    found = {path: sorted(set(checks[path.suffix](sources[path]))) for path in paths}
    imported = {
        (path.parent / address).resolve()
        for path in paths
        for address in re.findall(r'^(?:import|.* from) "(.*)";', sources[path], flags=re.M)
    }
    for path, names in found.items():
        if path.resolve() in imported and awaits_at_top_level(sources[path]):
            names.append("top-level await in an imported module")
        if names:
            print(f"{path.relative_to(folder)}: too new: {', '.join(names)}", file=sys.stderr)
    return int(any(found.values()))


if __name__ == "__main__":
    raise SystemExit(main())
