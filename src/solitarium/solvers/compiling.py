"""Numba, as every search here uses it. Importing this module loads Numba.

Compiled code is kept in ``NUMBA_CACHE_DIR`` if that is set, else beside the source, else in the
user's cache folder. Where none of them can be written, each process compiles for itself.
Numba notices changes to a kernel's own file only, so each module's kernels get a folder named by
a digest of the other source that goes into them.
"""

import functools
import hashlib
import inspect
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from llvmlite.binding import parse_assembly, parse_bitcode
from numba.core import event, ir
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typed_passes import AnnotateTypes, NopythonRewrites
from numba.extending import intrinsic, overload

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Casts for kernels. Numba compiles a function anew for each integer type that it is called with.
int64 = cast("Callable[[object], int]", np.int64)
uint8 = cast("Callable[[object], int]", np.uint8)

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_CONFIG_LOCK = threading.Lock()


def kernel(function: _Function) -> _Function:
    """Compile a function on its first call, to run without the GIL, and keep it on disk."""
    return cast("_Function", _cached(function))


def lean_kernel(function: _Function) -> _Function:
    """A :func:`kernel` that makes no arrays, and so need not count references to them.

    That is faster both to compile and to run. It cannot assign one slice to another.
    """
    return cast("_Function", _cached(function, _nrt=False))


def inner(function: _Function) -> _Function:
    """A part of a kernel, which makes no arrays. Only kernels may call it: Python would crash.

    An index must not be negative, unless it is a constant.
    """
    options = {"_nrt": False, "no_cpython_wrapper": True, "pipeline_class": _PartCompiler}
    return cast("_Function", numba.njit(function, **options, **_OPTIONS))


class _PartLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Code that is linked, optimised and assembled only inside the kernel that it is part of.

    Numba would do all three at each level of calls, which doubles the wait for the first hint, and
    would keep each level's copy of the code below it.
    """

    _final_module: Any

    def __init__(self, codegen: object, name: str) -> None:
        super().__init__(codegen, name)
        self._called: list[Any] = []

    def add_linking_library(self, library: object) -> None:
        self._called.append(library)

    def _optimize_final_module(self) -> None:
        own = self._final_module
        self._bitcode = own.as_bitcode()
        # What is assembled: only the variables in which Numba keeps each function's environment.
        variables = (str(each) for each in own.global_variables if "NumbaEnv" in each.name)
        self._final_module = parse_assembly("\n".join(variables))

    def _get_module_for_linking(self) -> Any:
        whole = parse_bitcode(self._bitcode)
        for library in dict.fromkeys(self._called):
            whole.link_in(library._get_module_for_linking(), preserve=True)
        for function in whole.functions:
            if not function.is_declaration:
                function.linkage = "linkonce_odr"
        return whole


class _UnsignedIndices(FunctionPass):  # type: ignore[misc]
    """Numba tests each signed index, in case it counts from the end. That slows every search."""

    _name = "unsigned_indices"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for step, call in list(state.calltypes.items()):
            if isinstance(step, ir.SetItem) or getattr(step, "op", "") == "getitem":
                array, index, *value = call.args
                if isinstance(array, numba.types.Array) and isinstance(index, numba.types.Integer):
                    del state.calltypes[step]
                    state.calltypes[step] = call.replace(args=(array, numba.uintp, *value))
        return True


register_pass(mutates_CFG=False, analysis_only=False)(_UnsignedIndices)


class _PartCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        (passes,) = super().define_pipelines()
        passes.add_pass_after(_UnsignedIndices, NopythonRewrites)
        # Annotations are for debugging, and would keep each function's whole syntax tree.
        passes.passes = [each for each in passes.passes if each[0] is not AnnotateTypes]
        passes.finalize()
        return [passes]

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _PartLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


@contextmanager
def while_compiling(show: Callable[[], AbstractContextManager[object]]) -> Iterator[None]:
    """If anything in the block must be compiled, be inside ``show()`` from then to its end."""
    with ExitStack() as shown, event.install_listener("numba:compile", _Once(shown, show)):
        yield


class _Once(event.Listener):  # type: ignore[misc]
    def __init__(
        self, stack: ExitStack, show: Callable[[], AbstractContextManager[object]]
    ) -> None:
        self._stack, self._waiting = stack, [show]

    def on_start(self, _event: object) -> None:
        if self._waiting:
            self._stack.enter_context(self._waiting.pop()())

    def on_end(self, _event: object) -> None:
        pass


def _cached(function: Callable[..., Any], **options: bool) -> Any:
    folder = _cache_folder(sys.modules[function.__module__])
    if not folder or numba.config.DISABLE_JIT:
        return numba.njit(function, **options, **_OPTIONS)
    with _CONFIG_LOCK:  # Numba reads the setting here, and other libraries share it
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher = numba.njit(function, cache=True, **options, **_OPTIONS)
        finally:
            numba.config.CACHE_DIR = usual
    load_or_compile = dispatcher.compile

    def compile_despite_damage(signature: object) -> object:
        try:
            return load_or_compile(signature)
        except numba.NumbaError:
            raise
        except Exception:  # a full disk, or a damaged file, whose unpickling can raise anything
            shutil.rmtree(folder, ignore_errors=True)
            return load_or_compile(signature)

    dispatcher.compile = compile_despite_damage
    return dispatcher


@functools.cache
def _cache_folder(module: ModuleType) -> Path | None:
    digest = hashlib.sha256(b"".join(_sources(module, set()))).hexdigest()[:16]
    beside = Path(inspect.getfile(module)).with_name("__pycache__")
    users = platformdirs.user_cache_dir("solitarium", appauthor=False)
    for place in filter(None, (os.environ.get("NUMBA_CACHE_DIR"), str(beside), users)):
        folder = Path(place, f"compiled-{digest}")
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "module").write_text(module.__name__, "utf-8")  # fails if it is read-only
            return folder
    return None


def _sources(module: ModuleType, met: set[ModuleType]) -> Iterator[bytes]:
    """The source and constants of a module, and of each whose compiled functions it imports."""
    met.add(module)
    yield Path(inspect.getfile(module)).read_bytes()
    for name, value in vars(module).items():
        if isinstance(value, np.ndarray):
            yield value.tobytes()
        elif (
            isinstance(value, int | float | str | tuple | np.generic | np.dtype) and name.isupper()
        ):
            yield f"{name}={value!r}".encode()
        elif isinstance(value, ModuleType) or callable(value):
            home = inspect.getmodule(value)
            if home and home not in met and _is_compiled(home):
                yield from _sources(home, met)


def _is_compiled(module: ModuleType) -> bool:
    """Whether a module, other than Numba's own, imports what it takes to write compiled code."""
    marks = (kernel, lean_kernel, inner, numba, numba.types, intrinsic, overload)
    imported = set(map(id, vars(module).values()))
    return not module.__name__.startswith("numba") and any(id(mark) in imported for mark in marks)
