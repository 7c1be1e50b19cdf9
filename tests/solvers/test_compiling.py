"""Compiled code is kept between runs, wherever the package lies."""

import os
import subprocess
import sys

import numpy as np
import pytest
from numba import njit

from solitarium.solvers.compiling import inner
from solitarium.solvers.spider.coach.vectors import plus, put, row

KERNEL = """
from helper import step
from solitarium.solvers.compiling import lean_kernel

@lean_kernel
def twice(value):
    return step(step(value))
"""
HELPER = """
from plain import EXTRA, describe
from solitarium.solvers.compiling import inner

@inner
def step(value):
    return value + EXTRA + {}
"""
PLAIN = """
EXTRA = {}

def describe():
    return "{}"
"""
PROGRAM = """
from contextlib import nullcontext
from kernel import twice
from solitarium.solvers.compiling import while_compiling

with while_compiling(lambda: nullcontext(print("compiling"))):
    print(twice(0))
"""


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "package"
    folder.mkdir()
    (folder / "kernel.py").write_text(KERNEL)
    (folder / "helper.py").write_text(HELPER.format(1))
    (folder / "plain.py").write_text(PLAIN.format(0, "first"))
    return folder


def printed(package):
    home = str(package.parent / "home")
    environment = {**os.environ, "HOME": home, "XDG_CACHE_HOME": home, "LOCALAPPDATA": home}
    environment.pop("NUMBA_CACHE_DIR", None)
    command = [sys.executable, "-B", "-c", PROGRAM]
    return subprocess.check_output(command, cwd=package, env=environment, text=True).split()


def test_a_folder_that_cannot_be_written_uses_the_users_cache(package):
    (package / "__pycache__").write_text("A file in its place stops even root.")
    assert printed(package) == ["compiling", "2"]
    assert printed(package) == ["2"]


def test_a_change_in_another_file_or_a_damaged_cache_compiles_again(package):
    assert printed(package) == ["compiling", "2"]
    (package / "helper.py").write_text(HELPER.format(5))
    assert printed(package) == ["compiling", "10"]
    for file in (package / "__pycache__").rglob("*.nb[ic]"):
        file.write_bytes(file.read_bytes()[:40])
    assert printed(package) == ["compiling", "10"]
    assert printed(package) == ["10"]


def test_of_a_file_with_no_compiled_code_only_the_constants_count(package):
    assert printed(package) == ["compiling", "2"]
    (package / "plain.py").write_text(PLAIN.format(0, "second"))
    assert printed(package) == ["2"]
    (package / "plain.py").write_text(PLAIN.format(3, "second"))
    assert printed(package) == ["compiling", "8"]


def test_with_no_folder_to_write_each_run_compiles(package):
    for blocked in (package / "__pycache__", package.parent / "home"):
        blocked.write_text("A file in its place stops even root.")
    assert printed(package) == ["compiling", "2"]


def test_a_part_indexes_by_any_integer_type_and_by_constants_from_the_end():
    @inner
    def swap_with_last(values, at):
        values[at], values[-1] = values[-1], values[at]

    values, swap = np.arange(200), njit(lambda values, at: swap_with_last(values, at))
    swap(values, np.int8(3))
    swap(values, np.uint8(150))
    assert values[[3, 150, 199]].tolist() == [199, 3, 150]


def test_sums_of_short_integers_stop_at_their_limits():
    @njit
    def double(record):
        put(record.values, 0, plus(row(record.values, 0), row(record.values, 0)))

    record = np.zeros(1, [("values", np.int16, (32,))])[0]
    record["values"][:3] = 20_000, -20_000, 7
    double(record)
    assert record["values"][:4].tolist() == [32_767, -32_768, 14, 0]
