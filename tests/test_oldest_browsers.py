"""The check that keeps the site working from Safari 15.4 on can fail."""

import pytest

from tools import browsers

pytestmark = pytest.mark.skipif(not browsers.DATA.exists(), reason="npm ci has not been run")

TOO_NEW = {
    "colour.css": (".a { --ink: light-dark(#000, #fff); }", "light-dark()"),
    "mix.css": (".a { color: color-mix(in srgb, red, blue); }", "color-mix()"),
    "nested.css": (".a { color: red; .b { color: blue; } }", "a nested rule"),
    "container.css": ("@container (min-width: 1px) { .a { top: 0; } }", "@container"),
    "unit.css": (".a { height: 2lh; width: 3cqw; }", "a container unit, lh"),
    "subgrid.css": (".a { grid-template-rows: subgrid; }", "grid-template-rows: subgrid"),
    "range.css": ("@media (width < 3em) { .a { top: 0; } }", "a range in a media query"),
    "selector.css": (".a:popover-open { top: 0; }", ":popover-open"),
    "array.js": ("list.toSorted().with(0, 1);", ".toSorted, .with"),
    "timeout.js": ("AbortSignal.timeout(5);", "AbortSignal.timeout_static"),
    "inert.js": ("node.inert = true;", ".inert"),
    "idle.js": (
        "requestIdleCallback(new OffscreenCanvas());",
        "OffscreenCanvas, requestIdleCallback",
    ),
    "regex.js": ("/(?<!a)b/.test(text);", "lookbehind"),
    "wait.js": ("const words = await fetch(path);", "top-level await in an imported module"),
    "menu.html": ('<nav id="menu" popover>', "popover"),
}
OLD_ENOUGH = {
    "old.css": "@media (min-width: 1px) { .a:has(b) { height: min(9dvh, 1px); translate: 0; } }",
    "old.js": "list.findLast(Object.hasOwn).at(-1); // not list.toSorted()",
    "entry.js": 'import "./wait.js";\nawait start();',
    "old.html": '<dialog class="inert">',
}


def test_each_kind_of_new_feature_is_named_and_old_ones_pass(tmp_path, capsys):
    for name, source in (OLD_ENOUGH | {name: new for name, (new, _) in TOO_NEW.items()}).items():
        (tmp_path / name).write_text(source)
    assert browsers.main(tmp_path) == 1
    told = dict(line.split(": too new: ") for line in capsys.readouterr().err.splitlines())
    assert told == {name: named for name, (_, named) in TOO_NEW.items()}
