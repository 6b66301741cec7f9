"""Proves that a `while` loop will never end, which spares the long wait that would otherwise show it.

A loop is endless if one turn brings everything that it can read back to where it was, and takes nothing in from
outside. Whatever cannot be seen through, such as an iterator, a clock or a second thread, means no proof.
"""

from __future__ import annotations

import builtins
import dis
import inspect
import sys
import threading
import types
from collections import OrderedDict, deque
from collections.abc import Callable
from gc import get_referents
from typing import Any

_MOST_STEPS = 500
_MOST_SNAPSHOTS = 8
_MOST_OBJECTS = 5000
_HEAP_TYPE = 1 << 9

_SCALARS = frozenset({str, bytes, int, float, bool, type(None), range})
_CONTAINERS = frozenset({object, tuple, list, set, frozenset, dict, OrderedDict, deque})
_WRAPPERS = frozenset({types.CellType, types.MethodType, property, staticmethod, classmethod})
_CONSTANTS = frozenset({types.MemberDescriptorType, types.GetSetDescriptorType})
_PURE_NAMES = "abs all any divmod isinstance issubclass iter len max min next ord chr round sorted sum"
_PURE_FUNCTIONS = [getattr(builtins, name) for name in _PURE_NAMES.split()]
_PURE_MODULES = frozenset({"builtins", "collections", "operator"})


def _is_pure(function: Any) -> bool:
    owner = type(function.__self__)
    return function in _PURE_FUNCTIONS or (
        owner is not types.ModuleType and _built_in_base(owner) in _SCALARS | _CONTAINERS
    )


def _built_in_base(kind: type) -> type:
    """Classes written in Python add only attributes, which the garbage collector lists."""
    while kind.__flags__ & _HEAP_TYPE and kind.__base__ and not _is_native(kind):
        kind = kind.__base__
    return kind


def _is_native(kind: type) -> bool:
    return any(
        type(member) in (types.MethodDescriptorType, types.WrapperDescriptorType) for member in vars(kind).values()
    )


def _names_in_loops_around(frame: types.FrameType) -> set[object]:
    """To come back to a place, code stays within the backward jumps that overlap it, and those that overlap them."""
    instructions = list(dis.get_instructions(frame.f_code))
    jumps = [(each.argval, each.offset) for each in instructions if each.opcode in dis.hasjrel + dis.hasjabs]
    first = last = frame.f_lasti
    for _ in jumps:
        for target, source in jumps:
            if target <= source and target <= last and first <= source:
                first, last = min(first, target), max(last, source)
    operands = [
        each.argval for each in instructions if first <= each.offset <= last and each.opcode not in dis.hasconst
    ]
    names = {name for operand in operands for name in (operand if type(operand) is tuple else [operand])}
    # `super()` reads the first argument without naming it.
    return names | set(frame.f_code.co_varnames[:1] if "super" in names else ())


class LoopWatch:
    """Takes over once the steps have run out. `finish` is told whether there is a proof, and never returns."""

    def __init__(self, finish: Callable[[bool], object]) -> None:
        self._report = finish
        self._steps = 0
        self._snapshots = 0
        self._executed: dict[types.CodeType, dict[str, Any]] = {}
        self._states: dict[types.FrameType, tuple[int, object]] = {}

    def on_step(self) -> bool:
        # A `for` loop keeps its place out of sight, so its frame's earlier state proves nothing.
        self._states.pop(sys._getframe(1), None)
        return self._go_on()

    def on_turn(self) -> bool:
        frame = sys._getframe(1)
        sys.setprofile(None)
        self._snapshots += 1
        try:
            state = (frame.f_lasti, self._snapshot(frame))
        except Exception:
            self._finish(False)
        if self._states.get(frame) == state:
            self._finish(threading.active_count() == 1)
        self._states[frame] = state
        sys.setprofile(self._on_call)
        return self._go_on()

    def _finish(self, is_endless: bool) -> None:
        sys.setprofile(None)
        self._report(is_endless)

    def _go_on(self) -> bool:
        self._steps += 1
        if self._steps > _MOST_STEPS or self._snapshots >= _MOST_SNAPSHOTS:
            self._finish(False)
        return True

    def _on_call(self, frame: types.FrameType, event: str, function: Any) -> None:
        if frame.f_globals is globals():
            return
        if event == "call" and self._executed.setdefault(frame.f_code, frame.f_globals) is not frame.f_globals:
            self._finish(False)
        if event == "return":  # Or a `yield`, after which the caller has its own say.
            self._states.pop(frame, None)
        if event == "c_call" and not _is_pure(function):
            self._finish(False)

    def _snapshot(self, frame: types.FrameType) -> list[object]:
        used = _names_in_loops_around(frame)
        spaces = [(space, code.co_names) for code, space in self._executed.items()]
        spaces.append((frame.f_globals, tuple(name for name in frame.f_code.co_names if name in used)))
        names = sorted({name for _, named in spaces for name in named})
        local = {name: value for name, value in frame.f_locals.items() if name in used}
        pending = [*local, *local.values(), *(space.get(name) for space, named in spaces for name in named)]
        words: list[object] = [len(self._executed)]
        seen: dict[int, tuple[int, object]] = {}
        while pending:
            value = pending.pop()
            if type(value) in _SCALARS:
                words.append((type(value), repr(value)))
            elif id(value) in seen:
                words.append(seen[id(value)][0])
            elif len(seen) > _MOST_OBJECTS:
                raise OverflowError
            else:
                seen[id(value)] = (len(seen), value)
                parts = self._parts(value, names)
                is_definition = callable(value) or type(value) is types.ModuleType
                words.append((id(value if is_definition else type(value)), len(parts)))
                pending += parts
        return words

    def _parts(self, value: Any, names: list[str]) -> list[object]:
        """Raises for a value whose state cannot be seen."""
        kind = type(value)
        if kind is types.FunctionType:
            has_run = value.__code__ in self._executed
            return (
                [value.__closure__, value.__defaults__, value.__kwdefaults__, vars(value)] if has_run else [vars(value)]
            )
        if kind is types.ModuleType:
            return [vars(value).get(name) for name in names]
        if issubclass(kind, type) and (_built_in_base(value) is not value):
            members = vars(value).items()
            return [
                *value.__bases__,
                *(member for name, member in members if name in names or inspect.isfunction(member)),
            ]
        if kind is type and value.__module__ in _PURE_MODULES or kind in _CONSTANTS:
            return []
        if kind is types.BuiltinFunctionType and _is_pure(value):
            return [] if value in _PURE_FUNCTIONS else [value.__self__]
        base = _built_in_base(kind)
        if base not in _CONTAINERS and kind not in _WRAPPERS:
            raise TypeError(kind)
        if base in (dict, OrderedDict):  # The garbage collector leaves out keys that are strings.
            return [*base.keys(value), *get_referents(value)]
        # It may also list an object's attributes without their names.
        return [getattr(value, "__dict__", None), *get_referents(value)]
