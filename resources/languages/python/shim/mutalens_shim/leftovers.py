"""Fingerprints what tests leave behind in the project's and the tests' own modules.

The engine compares a surviving mutant's fingerprint with that of the same tests without it. If they differ, a test
that never reaches the mutant could still notice it: through a cache, a registry or a missing clean-up.
"""

from __future__ import annotations

import array
import contextlib
import hashlib
import io
import itertools
import logging
import os
import random
import sys
from collections.abc import Callable, Iterable
from gc import get_referents
from operator import is_
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from . import runtime

_SCALARS = frozenset(map(id, (str, bytes, int, float, complex, bool, type(None))))
_IMMUTABLE = frozenset(map(id, (tuple, frozenset)))
_GROUP_SIZE = 128
_MOST_NEW_OBJECTS = 200_000

# Built-in types whose content the garbage collector does not list.
_HIDDEN_CONTENT: dict[int, Callable[[Any], object]] = {
    id(bytearray): bytes,
    id(array.array): bytes,
    id(itertools.count): repr,
    id(io.StringIO): io.StringIO.getvalue,
    id(io.BytesIO): io.BytesIO.getvalue,
    id(random.Random): random.Random.getstate,
}


# Values that never change, and whose content the garbage collector does not list either.
_OPAQUE_VALUES = frozenset(
    {("builtins", name) for name in ("str", "bytes", "float", "complex", "range")}
    | {("datetime", name) for name in ("date", "time", "datetime", "timedelta", "timezone")}
    | {("decimal", "Decimal"), ("re", "Pattern"), ("zoneinfo", "ZoneInfo")}
)


def _reader_of_value(kind: type) -> Callable[[Any], str] | None:
    """Also for a subclass, such as an enumeration of strings, without running its own `__repr__`."""
    for base in type.__getattribute__(kind, "__mro__"):
        name = (str(type.__getattribute__(base, "__module__")), type.__getattribute__(base, "__name__"))
        if base is int or name in _OPAQUE_VALUES:
            return hex if base is int else base.__repr__
    return None


def _module_name(kind: type) -> str:
    name = type.__getattribute__(kind, "__dict__").get("__module__")
    return name if type(name) is str else ""


def _hidden_content(value: object) -> str:
    read = _HIDDEN_CONTENT.get(id(type(value)))
    with contextlib.suppress(ValueError, TypeError, BufferError):
        return repr(read(value) if read else hashlib.sha1(memoryview(value).tobytes()).digest())  # type: ignore[arg-type]
    return ""


def _has_hidden_content(kind: type) -> bool:
    return id(kind) in _HIDDEN_CONTENT or type.__getattribute__(kind, "__name__") == "ndarray"


def _parts(value: Any) -> list[object]:
    # The garbage collector leaves out keys that are strings.
    return [*value, *value.values()] if type(value) is dict else get_referents(value)


def _are_same(left: list[object], right: list[object]) -> bool:
    return len(left) == len(right) and all(map(is_, left, right))


def _library_settings() -> str:
    """What projects commonly set in the standard library, whose insides are otherwise not walked."""
    loggers = [
        logging.root,
        *(each for each in logging.root.manager.loggerDict.values() if isinstance(each, logging.Logger)),
    ]
    levels = [
        (each.name, each.level, each.disabled, each.propagate, len(each.handlers), len(each.filters))
        for each in loggers
    ]
    decimal = sys.modules.get("decimal")
    return repr([levels, logging.root.manager.disable, decimal and decimal.getcontext(), os.readlink("/proc/self/cwd")])


def _changed_keys(before: list[object], after: list[object]) -> set[object]:
    """Both are a dictionary's parts: its keys, then its values."""
    old, new = (dict(zip(parts, map(id, parts[len(parts) // 2 :]))) for parts in (before, after))
    return {key for key, _ in old.items() ^ new.items()}


def _namespace_of(value: object) -> object:
    """The dictionary of a module's, a class's or an instance's attributes, or None."""
    if issubclass(type(value), type):
        return get_referents(type.__getattribute__(value, "__dict__"))[0]
    with contextlib.suppress(Exception):
        return None if type(value) is FunctionType else object.__getattribute__(value, "__dict__")
    return None


class Leftovers:
    """Made once, before any test. Afterwards only the objects that changed are walked."""

    def __init__(self) -> None:
        modules = list(sys.modules.values())
        self._foreign_globals = {
            id(part)
            for module in modules
            if not runtime.is_project_module(module)
            for part in get_referents(module)
            if type(part) is dict
        }
        self._foreign_globals.add(id(sys.modules))
        self._is_kind_foreign: dict[int, bool] = {}
        self._value_readers: dict[int, Callable[[Any], str] | None] = {}
        self._numbers: dict[int, int] = {}
        self._objects: list[object] = []
        self._namespaces: set[int] = set()
        self._holders: dict[int, list[tuple[object, object]]] = {}
        watched = self._walk([*filter(runtime.is_project_module, modules), sys.path, sys.meta_path, os.environ])
        # The shared generator is seeded anew in each process, so no test can count on its state.
        shared_generator = random.seed.__self__  # type: ignore[attr-defined]
        self._hiding = [
            value for value in watched if _has_hidden_content(type(value)) and value is not shared_generator
        ]
        groups = [watched[start : start + _GROUP_SIZE] for start in range(0, len(watched), _GROUP_SIZE)]
        self._groups = [(group, get_referents(*group), list(map(_parts, group))) for group in groups]
        self._module_names = set(sys.modules)

    def fingerprint(self, extra: object) -> str:
        changed = [
            [self._numbers[id(value)], *parts]
            for group, together, each in self._groups
            if not _are_same(get_referents(*group), together)
            for value, before in zip(group, each)
            if not _are_same(parts := _parts(value), before)
        ]
        new_modules = [sys.modules.get(name) for name in sorted(sys.modules.keys() - self._module_names)]
        hidden = list(map(_hidden_content, self._hiding))
        return self.describe(
            [changed, list(filter(runtime.is_project_module, new_modules)), hidden, _library_settings(), extra]
        )

    def take_changed_names(self) -> list[str]:
        """The names that lead to what has changed since the last call. No fingerprint can be taken after this."""
        names: set[object] = set()
        for index, (group, together, each) in enumerate(self._groups):
            if _are_same(now := get_referents(*group), together):
                continue
            self._groups[index] = (group, now, list(map(_parts, group)))
            for value, before, after in zip(group, each, self._groups[index][2]):
                # Merely looking at a function can give it an empty `__dict__` or `__annotations__`.
                if _are_same(before, after) or (type(value) is FunctionType and not vars(value)):
                    continue
                names |= _changed_keys(before, after) if id(value) in self._namespaces else self._names_of(value)
        return [name for name in names if type(name) is str and not name.startswith("__")]

    def _names_of(self, value: object) -> set[object]:
        """The variables and attributes that hold a value, or a container that it is in."""
        if not self._holders:
            for holder in self._objects:
                if not self._is_foreign(holder):
                    for label, part in self._labelled_parts(holder):
                        self._holders.setdefault(id(part), []).append((label, holder))
        names: set[object] = set()
        pending, seen = [value], {id(value)}
        while pending:
            for label, holder in self._holders.get(id(pending.pop()), ()):
                names.add(label)
                if label is None and id(holder) not in seen:
                    seen.add(id(holder))
                    pending.append(holder)
        return names | ({"environ", "getenv"} if id(os.environ._data) in seen else set())  # type: ignore[attr-defined]

    def _labelled_parts(self, value: Any) -> Iterable[tuple[object, object]]:
        if id(value) in self._namespaces:
            return list(value.items())
        if type(value) is FunctionType:
            code = value.__code__
            defaults = zip(reversed(code.co_varnames[: code.co_argcount]), reversed(value.__defaults__ or ()))
            return [*zip(code.co_freevars, value.__closure__ or ()), *defaults]
        return [(None, part) for part in get_referents(value) if not issubclass(type(part), type)]

    def describe(self, root: object) -> str:
        words = []
        seen: dict[int, int] = {}
        kept = []
        pending = [root]
        while pending:
            value = pending.pop()
            kind = type(value)
            if id(kind) in _SCALARS:
                words.append(hex(value) if kind is int else repr(value))  # type: ignore[arg-type]
            elif id(value) in self._numbers or id(value) in seen:
                words.append(f"#{self._numbers.get(id(value))}/{seen.get(id(value))}")
            elif len(seen) > _MOST_NEW_OBJECTS:
                return os.urandom(8).hex()  # Too much to compare, so it equals nothing.
            else:
                seen[id(value)] = len(seen)
                kept.append(value)
                words.append(type.__getattribute__(kind, "__name__"))
                if _has_hidden_content(kind):
                    words.append(_hidden_content(value))
                if id(kind) not in self._value_readers:
                    self._value_readers[id(kind)] = _reader_of_value(kind)
                if read := self._value_readers[id(kind)]:
                    words.append(read(value))
                if not self._is_foreign(value):
                    parts = _parts(value)
                    words.append(str(len(parts)))
                    pending += parts
        return hashlib.sha1(" ".join(words).encode()).hexdigest()

    def _walk(self, pending: list[object]) -> list[object]:
        watched = []
        while pending:
            value = pending.pop()
            if id(type(value)) in _SCALARS or id(value) in self._numbers:
                continue
            self._number(value)
            if not self._is_foreign(value):
                if type(namespace := _namespace_of(value)) is dict:
                    self._namespaces.add(id(namespace))
                pending += get_referents(value)
                if id(type(value)) not in _IMMUTABLE:
                    watched.append(value)
            elif type(value) is ModuleType and value.__name__ != "builtins":
                # A library that the project imports can be patched, but what lies deeper is its own affair.
                self._number(vars(value))
                self._namespaces.add(id(vars(value)))
                watched.append(vars(value))
        return watched

    def _number(self, value: object) -> None:
        self._numbers.setdefault(id(value), len(self._objects))
        self._objects.append(value)

    def _is_foreign(self, value: Any) -> bool:
        kind = type(value)
        if kind is dict:
            return id(value) in self._foreign_globals
        if issubclass(kind, ModuleType):
            return not runtime.is_project_module(value)
        if issubclass(kind, type):
            return not runtime.is_project_module(sys.modules.get(_module_name(value)))
        if id(kind) not in self._is_kind_foreign:
            is_harness = _module_name(kind).startswith(("_pytest", "pluggy", "mutalens_shim"))
            self._is_kind_foreign[id(kind)] = is_harness or kind is CodeType or kind is FrameType
        return self._is_kind_foreign[id(kind)]
