"""What every command shares. Pipes, signals and encodings need real processes."""

import json
import os
import signal
import subprocess
import sys
import zipfile
from subprocess import PIPE

import pytest

from solitarium import SolitariumError, spider
from solitarium.core.extras import require_extra
from tests.support.commands import SOLITARIUM, commands, run
from tests.support.samples import spider_deal

LINE = json.dumps(spider_deal(1, 1) | {"moves": []}).encode() + b"\n"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs signals or a pseudo-terminal")


@pytest.mark.parametrize("name", commands())
def test_help_has_examples(name):
    examples = run(*name.split(), "--help").stdout.partition("Examples:")[2]
    assert f"solitarium {name}" in examples


@pytest.mark.parametrize(
    ("flags", "environment", "word"),
    [
        ((), {"LANGUAGE": "it:en"}, "Riserva"),
        ((), {"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "LANG": "es_MX.UTF-8"}, "Mazo"),
        ((), {"LANGUAGE": "", "LC_ALL": "C", "LANG": "es_ES"}, "Stock"),
        ((), {"LANGUAGE": "fr"}, "Stock"),
        (("--language", "ES"), {"LANGUAGE": "it"}, "Mazo"),
        (("--lang", "it-CH"), {}, "Riserva"),
    ],
)
def test_the_language_is_the_flag_or_else_the_system(flags, environment, word):
    assert f"{word}:" in run("spider", "deal", *flags, **environment).stdout


def test_an_unknown_language_is_refused():
    assert "en, es, it" in run("spider", "deal", "--language", "fr").stderr


@pytest.mark.parametrize("name", ["missing", ".", "empty"])
def test_a_file_with_nothing_to_read(tmp_path, name):
    (tmp_path / "empty").touch()
    result = run("spider", "replay", tmp_path / name, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert str(tmp_path) in result.stderr


def test_a_missing_extra_says_how_to_install_it_from_where_this_copy_came():
    require_extra("survey", "json")
    with pytest.raises(SolitariumError, match=r'pip install "solitarium\[survey\] @ file:'):
        require_extra("survey", "json", "not_a_module")


def test_the_shell_can_complete_commands():
    words = {"COMP_WORDS": "solitarium spider re", "COMP_CWORD": "2"}
    environment = os.environ | words | {"_SOLITARIUM_COMPLETE": "complete_bash"}
    assert subprocess.check_output(SOLITARIUM, env=environment).split() == [b"replay", b"review"]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_that_lacks_the_suits_gets_letters(encoding):
    command = [*SOLITARIUM, "spider", "deal", "--suits", "4", "--number", "7"]
    text = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert spider.read_text(text.decode(encoding)) == spider.deal(4, 7)


def test_dealing_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *SOLITARIUM[1:], "spider", "deal"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"django", "numba", "numpy", "pydantic", "rich", "textual"}


@pytest.fixture
def replaying():
    """A command that has answered its first line, and waits for the next."""
    command = [*SOLITARIUM, "spider", "replay", "--json", "-"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0) as process:
        process.stdin.write(LINE)
        assert json.loads(process.stdout.readline())["status"] == "playing"
        yield process
        process.kill()


def test_a_closed_pipe_ends_it_quietly(replaying):
    replaying.stdout.close()
    replaying.stdin.write(LINE)
    assert (replaying.wait(), replaying.stderr.read()) == (141, b"")


@posix_only
def test_ctrl_c_ends_it_quietly(interruptible, replaying):
    replaying.send_signal(signal.SIGINT)
    assert (replaying.wait(), replaying.stderr.read()) == (130, b"")


@pytest.fixture
def interruptible():
    """A shell starts background jobs with Ctrl-C ignored, and their children inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@posix_only
def test_a_progress_bar_goes_to_the_terminal_and_results_to_the_pipe(tmp_path):
    (tmp_path / "games").write_bytes(LINE * 3)
    screen, terminal = os.openpty()
    command = [*SOLITARIUM, "spider", "replay", "--json", tmp_path / "games"]
    results = subprocess.check_output(command, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    assert b"3/3" in os.read(screen, 1 << 16)
    assert [json.loads(line)["score"] for line in results.splitlines()] == [0, 0, 0]
    os.close(screen)
    os.close(terminal)


def test_ctrl_c_while_the_command_is_still_loading_is_quiet():
    script = (
        "import sys\n"
        "class Interrupt:\n"
        "    def find_spec(name, *_):\n"
        "        if name == 'typer':\n"
        "            raise KeyboardInterrupt\n"
        "sys.meta_path.insert(0, Interrupt)\n"
        "from solitarium.cli import main\n"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "")


@pytest.mark.parametrize("command", ["spider replay", "roma replay", "roma check", "verify"])
def test_a_workbook_is_named_as_no_text_file(command, tmp_path):
    with zipfile.ZipFile(tmp_path / "table.xlsx", "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("sheet1.xml", "<row>1 + 1 = 2</row>")
    result = run(*command.split(), tmp_path / "table.xlsx")
    assert (result.exit_code, "not a text file" in result.stderr) == (2, True)
