"""Numba, as every search here uses it. Importing this module loads Numba.

Compiled code is kept in ``NUMBA_CACHE_DIR`` if that is set, else beside the source, else in the
user's cache folder. Where none of them can be written, each process compiles for itself.
"""

import hashlib
import inspect
import pickle
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, event

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Casts for kernels. Numba compiles a function anew for each integer type that it is called with.
int64 = cast("Callable[[object], int]", np.int64)
uint8 = cast("Callable[[object], int]", np.uint8)

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Compile a function on its first call, to run without the GIL, and keep it on disk."""
    return cast("_Function", _cached(numba.njit(function, **_OPTIONS)))


def lean_kernel(function: _Function) -> _Function:
    """A :func:`kernel` that makes no arrays, and so need not count references to them.

    That is faster both to compile and to run. It cannot assign one slice to another.
    """
    return cast("_Function", _cached(numba.njit(function, _nrt=False, **_OPTIONS)))


def inner(function: _Function) -> _Function:
    """A part of a kernel, which makes no arrays. Only kernels may call it: Python would crash."""
    return cast("_Function", numba.njit(function, _nrt=False, no_cpython_wrapper=True, **_OPTIONS))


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


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """Numba's cache watches a kernel's own file alone, and raises if a file of its is damaged."""

    def load_overload(self, signature: object, context: object) -> object:
        # Only now are the functions defined that follow the kernel in its file.
        stamp = hashlib.sha256(b"".join(_ingredients(self._py_func, set()))).digest()
        self._cache_file = caching.IndexDataCacheFile(
            self._cache_path, self._impl.filename_base, stamp
        )
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            super().save_overload(signature, compiled)


def _cached(dispatcher: Any) -> Any:
    if not numba.config.DISABLE_JIT:
        with suppress(RuntimeError):  # no folder can be written
            dispatcher._cache = _Cache(dispatcher.py_func)
    return dispatcher


def _ingredients(function: FunctionType, met: set[object]) -> Iterator[bytes]:
    """The source of a function and of all that it calls, and the constants that they use."""
    if function in met:
        return
    met.add(function)
    yield Path(inspect.getfile(function)).read_bytes()
    names = sorted(_names(function.__code__))
    modules = [value for name in names if _is_ours(value := function.__globals__.get(name))]
    for scope in (function.__globals__, *map(vars, modules)):
        for value in (scope[name] for name in names if name in scope):
            if isinstance(called := getattr(value, "__wrapped__", None), FunctionType):
                if not called.__module__.startswith(("numba", "numpy")):
                    yield from _ingredients(called, met)
            elif isinstance(value, np.ndarray):
                yield value.tobytes()
            elif isinstance(value, int | float | str | tuple | np.generic):
                yield repr(value).encode()


def _names(code: CodeType) -> set[str]:
    nested = (_names(part) for part in code.co_consts if isinstance(part, CodeType))
    return set(code.co_names).union(*nested)


def _is_ours(value: object) -> bool:
    return isinstance(value, ModuleType) and value not in (numba, np)
