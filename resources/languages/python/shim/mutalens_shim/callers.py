"""Tells whether a method was called directly: with no other public method, constructor or module load beneath it."""

from __future__ import annotations

import gc
import inspect
import sys
import weakref
from types import AsyncGeneratorType, CodeType, CoroutineType, FrameType, FunctionType, GeneratorType, ModuleType
from typing import Any

_RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
_FRAME_ATTRIBUTE: dict[type, str] = {
    GeneratorType: "gi_frame",
    CoroutineType: "cr_frame",
    AsyncGeneratorType: "ag_frame",
}
_HOOKS = frozenset(
    {"setUp", "tearDown", "asyncSetUp", "asyncTearDown", "doCleanups", "_callCleanup", "call_fixture_func"}
)
_WRAPPER_SEARCH_DEPTH = 4
_WRAPPER_SEARCH_WIDTH = 200
_WRAPPER_DISTANCE = 8


def _locals_of(frame: FrameType) -> dict[str, Any]:
    snapshot = frame.f_locals
    values = dict(snapshot)
    if sys.version_info < (3, 13) and frame.f_code.co_flags & inspect.CO_OPTIMIZED:
        snapshot.clear()  # The frame would keep these objects alive.
    return values


def _holds(holder: object, code: CodeType) -> bool:
    level = [holder]
    for _ in range(_WRAPPER_SEARCH_DEPTH):
        if any(type(value) is FunctionType and value.__code__ is code for value in level):
            return True
        inner = [value for value in level if not issubclass(type(value), (type, ModuleType, FunctionType))]
        level = gc.get_referents(*inner)[:_WRAPPER_SEARCH_WIDTH]
    return False


def _wraps(frame: FrameType, code: CodeType) -> bool:
    """Whether the frame is a decorator's closure, callable object or descriptor around the function with this code."""
    outer = frame.f_code
    values = _locals_of(frame)
    if outer.co_name in ("__call__", "__get__") and outer.co_argcount:
        return _holds(values.get(outer.co_varnames[0]), code)
    held = [values.get(name) for name in outer.co_freevars]
    return any(type(value) is FunctionType and value.__code__ is code for value in held)


class Callers:
    def __init__(self) -> None:
        # Code objects hash slowly, so they are kept alive here and looked up by id.
        self._barriers: dict[int, CodeType] = {}
        self._origins: dict[int, tuple[weakref.ref[Any], bool]] = {}
        self._wrapped_calls: dict[tuple[int, ...], bool] = {}

    def add_barrier(self, code: CodeType) -> None:
        self._barriers[id(code)] = code

    def forget_calls(self) -> None:
        self._origins = {key: origin for key, origin in self._origins.items() if origin[0]() is not None}
        self._wrapped_calls.clear()

    def note_creation(self, value: object, creator: FrameType | None) -> None:
        """A generator or coroutine belongs to whoever called it, which its own stack will no longer show."""
        attribute = _FRAME_ATTRIBUTE.get(type(value))
        frame = attribute and getattr(value, attribute)
        if frame and self._origin_of(frame) is None:
            self._origins[id(frame)] = (weakref.ref(value), self._is_clear(creator, frame.f_code))

    def note_arguments(self, frame: FrameType) -> None:
        """Tests are not woven, so their generators are first seen when they pass them in."""
        for value in _locals_of(frame).values():
            self.note_creation(value, frame.f_back)

    def is_direct(self, frame: FrameType, method: CodeType | None, is_decorated: bool = False) -> bool:
        if self._is_clear(frame, method):
            return True
        if not is_decorated or method is None or self._origin_of(frame) is not None:
            return False
        beneath: list[FrameType] = []
        outer = frame.f_back
        while outer is not None and len(beneath) < _WRAPPER_DISTANCE:
            beneath.append(outer)
            outer = outer.f_back
        key = (id(method), *[id(caller.f_code) + caller.f_lasti for caller in beneath])
        if key not in self._wrapped_calls:
            wrappers = [caller for caller in beneath if _wraps(caller, method)]
            self._wrapped_calls[key] = bool(wrappers) and self._is_clear(wrappers[-1].f_back, method)
        return self._wrapped_calls[key]

    def _origin_of(self, frame: FrameType) -> bool | None:
        reference, is_direct = self._origins.get(id(frame), (None, None))
        owner = reference and reference()
        return is_direct if owner is not None and getattr(owner, _FRAME_ATTRIBUTE[type(owner)]) is frame else None

    def _is_clear(self, frame: FrameType | None, method: CodeType | None) -> bool:
        while frame is not None:
            code = frame.f_code
            if code is not method and (id(code) in self._barriers or code.co_name in _HOOKS):
                return False
            if code.co_name == "pytest_runtest_call":
                return True
            if code.co_flags & _RESUMABLE and (origin := self._origin_of(frame)) is not None:
                return origin
            frame = frame.f_back
        return True
