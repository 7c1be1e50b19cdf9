"""The examples in the README and in docs/ are run, and their links are followed.

Lines that start with ``>>>`` are doctests. In a ``console`` block, ``$ cat FILE`` makes that file
from the lines under it, and ``$ solitarium …`` must print the lines under it, with ``...`` for
anything. Commands in other blocks start servers or take long, so only their flags are checked.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from solitarium import roma, spider
from tests.support.commands import commands, flags, run

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
COMMANDS = commands()


def pages_with(marker):
    found = [page for page in PAGES if marker in page.read_text("utf-8")]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


def blocks(page, language=r"\w*"):
    found = re.findall(r"(?ms)^ *```(\w*)\n(.*?)^ *```", page.read_text("utf-8"))
    return [text for name, text in found if re.fullmatch(language, name)]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOLITARIUM_DATA", str(tmp_path / "data"))


@pages_with(">>> ")
def test_python_examples(page):
    text = re.sub(r"(?m)^ *```.*$", "", page.read_text("utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=OPTIONS).run(examples).failed == 0


@pytest.mark.parametrize("module", [spider, roma])
def test_examples_in_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, bool(attempted)) == (0, True)


def output_of(pipeline):
    """Run commands joined by ``|``, with ``<`` and ``>``, as any shell would."""
    given = ""
    for command in pipeline.split(" | "):
        command, _, saved_as = command.partition(" > ")
        command, _, source = command.partition(" < ")
        program, *arguments = shlex.split(command, comments=True)
        assert program in ("solitarium", "./run"), "put other programs in an sh block"
        result = run(*arguments, given=Path(source).read_bytes() if source else given)
        given = result.stdout
        if saved_as:
            Path(saved_as).write_text(given, "utf-8")
            given = ""
    return given or result.stderr


@pages_with("```console")
def test_console_examples(page):
    for block in blocks(page, "console"):
        for command, lines in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
            if command.startswith("cat "):
                Path(command.removeprefix("cat ")).write_text(lines, "utf-8")
            else:
                printed = output_of(command)
                assert doctest.OutputChecker().check_output(lines, printed, OPTIONS), printed


def check_flags(text):
    for line in re.findall(
        r"(?m)(?:^ *|\$ |\| |=\S+ )(?:solitarium|\./run|py run) ([a-z][^|#\n]*)", text
    ):
        name = next((name for name in COMMANDS if f"{line} ".startswith(f"{name} ")), None)
        assert name, f"no such command: {line}"
        assert set(re.findall(r"(?<= )--[\w-]+", line)) <= {*flags(COMMANDS[name]), "--help"}, line


@pages_with("```")
def test_commands_in_the_docs_exist(page):
    check_flags("\n".join(blocks(page, "sh|bash|console|powershell|")))


@pytest.mark.parametrize("name", COMMANDS)
def test_commands_in_the_help_exist(name):
    check_flags(COMMANDS[name].epilog)


@pages_with("](")
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in {re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings}
