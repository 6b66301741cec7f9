"""Works out, without side effects, whether another operator would have given another value."""

from __future__ import annotations

import operator
from collections.abc import Callable
from types import MemberDescriptorType, ModuleType
from typing import Any

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "is": operator.is_,
    "is not": operator.is_not,
    "in": lambda item, container: item in container,
    "not in": lambda item, container: item not in container,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "<<": operator.lshift,
    ">>": operator.rshift,
}

_COMPARISONS = frozenset({"<", "<=", ">", ">=", "==", "!=", "is", "is not", "in", "not in"})
# By id, because hashing a class can run its metaclass.
_NUMBERS = frozenset(map(id, (bool, int, float)))
_SCALARS = _NUMBERS | frozenset(map(id, (str, bytes, type(None), type)))
_COLLECTIONS = frozenset(map(id, (tuple, list, set, frozenset)))
_LARGEST_NUMBER = 2**256
_LARGEST_SHIFT = 256
_LONGEST_COLLECTION = 64
_LONGEST_SAMPLE = 20
_PURE_FUNCTIONS = (id(len), id(isinstance))


def is_plain(value: Any) -> bool:
    """Whether comparing or testing the value runs none of the user's code."""
    kind = type(value)
    if id(kind) in _SCALARS or id(value) in _PURE_FUNCTIONS:
        return True
    if (kind is dict or id(kind) in _COLLECTIONS) and len(value) <= _LONGEST_COLLECTION:
        items = [*value, *value.values()] if kind is dict else list(value)
        return all(id(type(item)) in _SCALARS for item in items)
    return False


def holds_plain_value(root: object, attributes: tuple[str, ...], any_value: bool) -> bool:
    """Whether `root.a.b` can be read without running a property or a hook."""
    value = root
    for name in attributes:
        kind = type(value)
        if type(kind) is not type or (kind.__getattribute__ is not object.__getattribute__ and kind is not ModuleType):
            return False
        on_class = next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None)
        if hasattr(type(on_class), "__get__") and type(on_class) is not MemberDescriptorType:
            return False
        try:
            value = object.__getattribute__(value, name)
        except AttributeError:
            return False
    return any_value or is_plain(value)


def differs(left: Any, right: Any, result: object, variant: str) -> bool | None:
    """None where the variant is not safe to try: it could run the user's code, or grow."""
    if variant in ("is", "is not"):
        return True
    if variant in _COMPARISONS:
        if not (is_plain(left) and is_plain(right)):
            return None
    elif not all(id(type(value)) in _NUMBERS and abs(value) < _LARGEST_NUMBER for value in (left, right)) or (
        variant == "<<" and right > _LARGEST_SHIFT
    ):
        return None
    try:
        other = OPERATORS[variant](left, right)
    except (ArithmeticError, TypeError, ValueError):
        return True
    # The text tells 0.0 from -0.0.
    return type(other) is not type(result) or other != result or repr(other) != repr(result)


def sample(value: Any) -> str:
    kind = type(value)
    if kind is str or kind is bytes:
        return repr(value[:_LONGEST_SAMPLE]) + ("…" if len(value) > _LONGEST_SAMPLE else "")
    if value is None or (id(kind) in _NUMBERS and not abs(value) > 10**_LONGEST_SAMPLE):
        return repr(value)
    return f"<{type.__getattribute__(kind, '__name__')}>"
