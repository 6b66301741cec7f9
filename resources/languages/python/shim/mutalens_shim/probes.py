"""The names that probed code uses, and the facts that they record for each test."""

from __future__ import annotations

import builtins
import json
import os
import sys
from collections import Counter, defaultdict
from types import CodeType
from typing import Any, TypeVar

from . import runtime, switches, values
from .callers import Callers

T = TypeVar("T")
Fact = tuple[Any, ...]

_SPILL_PATH = os.path.join(runtime.HARNESS, "child-facts")
_SAMPLES_PER_TEST = 4
_ARGUMENT_CHECKS = 32
_frame, _open, _write, _close, _getpid, _dumps = sys._getframe, os.open, os.write, os.close, os.getpid, json.dumps


class Tracer:
    """Facts are ("hit", probe), ("direct", probe), ("called", method), ("differs", probe, variant),
    ("unsure", probe), ("sample", probe, text) and ("loaded", file).
    """

    def __init__(self, probe_count: int) -> None:
        self.is_in_test_call = False
        self._facts: set[Fact] = set()
        self._armed = bytearray(b"\1" * probe_count)
        self._callers = Callers()
        self._methods: dict[int, CodeType] = {}
        self._is_frame_direct: dict[int, bool] = {}
        self._direct_calls: Counter[int] = Counter()
        self._open_conditions: defaultdict[int, int] = defaultdict(int)
        self._sample_attempts: defaultdict[int, int] = defaultdict(int)
        self._settled: set[int] = set()
        self._is_child = False
        switches.call_on_load(self._load)
        vars(builtins).update(
            _mlArmed=self._armed,
            _mlHit=self._hit,
            _mlEnter=self._enter,
            _mlConstruct=self._construct,
            _mlInMethod=self._in_method,
            _mlMade=self._made,
            _mlOperate=self._operate,
            _mlTruth=self._truth,
            _mlOpen=self._open_condition,
            _mlClose=self._close_condition,
            _mlVet=self._vet,
        )
        os.register_at_fork(after_in_child=self.report_to_parent)

    def report_to_parent(self) -> None:
        """A child process can end in any way, so it writes each fact down at once."""
        self._is_child = True
        self.is_in_test_call = self.is_in_test_call or os.environ.get("PYTEST_CURRENT_TEST", "(call)").endswith("(call)")

    def take(self) -> tuple[list[Fact], set[int]]:
        """The facts since the last call, and the child processes that some of them came from."""
        self._armed[:] = b"\1" * len(self._armed)
        facts, self._facts = self._facts, set()
        # A condition that raised did not have the value that its mutants give it.
        facts.update(("unsure", probe) for probe, count in list(self._open_conditions.items()) if count)
        for records in (self._direct_calls, self._open_conditions, self._sample_attempts, self._settled):
            records.clear()
        self._callers.forget_calls()
        children = set()
        if os.path.exists(_SPILL_PATH):
            os.replace(_SPILL_PATH, _SPILL_PATH + ".taken")
            with open(_SPILL_PATH + ".taken", encoding="utf-8") as spill:
                for child, *fact in map(json.loads, spill):
                    children.add(child)
                    facts.add(tuple(fact))
        return list(facts), children

    def _note(self, *fact: object) -> None:
        if fact in self._facts:
            return
        self._facts.add(fact)
        if self._is_child:
            spill = _open(_SPILL_PATH, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
            _write(spill, _dumps([_getpid(), *fact]).encode() + b"\n")
            _close(spill)

    def _load(self, file: int) -> None:
        self._callers.add_barrier(_frame(1).f_code)
        self._note("loaded", file)

    def _hit(self, probe: int) -> None:
        self._armed[probe] = 0
        self._note("hit", probe)

    def _construct(self) -> None:
        frame = _frame(1)
        self._callers.add_barrier(frame.f_code)
        if self._direct_calls[-1] < _ARGUMENT_CHECKS and self._callers.is_direct(frame, frame.f_code):
            self._direct_calls[-1] += 1
            self._callers.note_arguments(frame)

    def _enter(self, method: int, is_decorated: bool) -> None:
        frame = _frame(1)
        code = frame.f_code
        if self._methods.get(method) is not code:
            self._methods[method] = code
            self._callers.add_barrier(code)
        is_direct = self.is_in_test_call and self._callers.is_direct(frame, code, is_decorated)
        self._is_frame_direct[id(frame)] = is_direct
        if is_direct and self._direct_calls[method] < _ARGUMENT_CHECKS:
            self._direct_calls[method] += 1
            self._note("called", method)
            self._callers.note_arguments(frame)

    def _in_method(self, probe: int, method: int) -> None:
        """Stays armed until the statement runs in a direct call."""
        if ("hit", probe) not in self._facts:
            self._note("hit", probe)
        frame = _frame(1)
        code = self._methods.get(method)
        if frame.f_code is code:
            is_direct = self._is_frame_direct.get(id(frame))
        else:
            is_direct = method in self._direct_calls and self._callers.is_direct(frame, code)
        if is_direct and self.is_in_test_call:
            self._armed[probe] = 0
            self._note("direct", probe)

    def _made(self, value: T) -> T:
        self._callers.note_creation(value, _frame(1))
        return value

    def _operate(self, probe: int, name: str, variants: tuple[str, ...], left: Any, right: Any) -> Any:
        if probe in self._settled:
            return values.OPERATORS[name](left, right)
        try:
            result = values.OPERATORS[name](left, right)
        except BaseException:
            self._note("unsure", probe)
            raise
        is_settled = True
        for variant in variants:
            if ("differs", probe, variant) in self._facts:
                continue
            difference = values.differs(left, right, result, variant)
            if difference is None:
                self._note("unsure", probe)
            elif difference:
                self._note("differs", probe, variant)
            else:
                is_settled = False
        self._sample_attempts[probe] += 1
        if self._sample_attempts[probe] <= _SAMPLES_PER_TEST:
            self._note("sample", probe, f"{values.sample(left)}, {values.sample(right)}")
        elif is_settled:
            self._settled.add(probe)
        return result

    def _truth(self, probe: int, value: object) -> bool:
        truth = bool(value)
        fact = ("differs", probe, "False" if truth else "True")
        if fact not in self._facts:
            self._note(*fact)
        return truth

    def _open_condition(self, probe: int) -> None:
        self._open_conditions[probe] += 1
        if self._is_child:
            self._note("unsure", probe)  # Nobody would see it stay open.

    def _close_condition(self, probe: int, value: object) -> bool:
        truth = self._truth(probe, value)
        self._open_conditions[probe] -= 1
        return truth

    def _vet(self, probe: int, any_value: bool, root: T, *attributes: str) -> T:
        facts = self._facts
        is_settled = ("unsure", probe) in facts or (
            ("differs", probe, "True") in facts and ("differs", probe, "False") in facts
        )
        if not is_settled and not values.holds_plain_value(root, attributes, any_value):
            self._note("unsure", probe)
        return root
