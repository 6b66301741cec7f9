"""The names that probed code uses, and the facts that they record for each test."""

from __future__ import annotations

import builtins
import json
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from types import CodeType
from typing import Any, TypeVar

from . import runtime, switches, values
from .callers import Callers

T = TypeVar("T")
Fact = tuple[Any, ...]

_SPILL_PATH = os.path.join(runtime.HARNESS, "child-facts")
_SAMPLES_PER_TEST = 4
_ARGUMENT_CHECKS = 32
# Past these counts in one test, a probe gives up and lets hot code run at its own speed.
_WATCHED_VALUES = 200
_WATCHED_CALLS = 200
_INDIRECT_RUNS = 1000
_frame, _open, _write, _close, _getpid, _dumps = sys._getframe, os.open, os.write, os.close, os.getpid, json.dumps


class Tracer:
    """Facts are ("hit", probe), ("direct", probe), ("called", method), ("differs", probe, variant),
    ("unsure", probe), ("unwatched", probe), ("sample", probe, text) and ("loaded", file).
    """

    def __init__(self, probe_count: int) -> None:
        self.is_in_test_call = False
        # Called with True before the outermost load of a source file, and with False after it.
        self.around_load: Callable[[bool], object] = bool
        self._open_loads = 0
        self._facts: set[Fact] = set()
        self._armed = bytearray(b"\1" * probe_count)
        self._callers = Callers()
        self._methods: dict[int, CodeType] = {}
        self._is_decorated: dict[int, bool] = {}
        self._is_frame_direct: dict[int, bool] = {}
        self._direct_calls: Counter[int] = Counter()
        self._open_conditions: defaultdict[int, int] = defaultdict(int)
        self._calls: defaultdict[int, int] = defaultdict(int)
        self._indirect_runs: defaultdict[int, int] = defaultdict(int)
        self._busy_methods: set[int] = set()
        self._watchers: list[Callable[..., Any] | None] = [None] * probe_count
        self._watched: list[int] = []
        self._is_child = False
        switches.call_on_load(self._load)
        vars(builtins).update(
            _mlArmed=self._armed,
            _mlLoaded=self._end_load,
            _mlHit=self._hit,
            _mlEnter=self._enter,
            _mlConstruct=self._construct,
            _mlInMethod=self._in_method,
            _mlMade=self._made,
            _mlBusy=self._busy_methods,
            _mlWatchers=self._watchers,
            _mlOperands=self._watch_operands,
            _mlTruth=self._watch_truth,
            _mlOpen=self._open_condition,
            _mlVet=self._vet,
        )
        os.register_at_fork(after_in_child=self.report_to_parent)

    def report_to_parent(self) -> None:
        """A child process can end in any way, so it writes each fact down at once."""
        self._is_child = True
        self.is_in_test_call = self.is_in_test_call or os.environ.get("PYTEST_CURRENT_TEST", "(call)").endswith(
            "(call)"
        )

    def take(self) -> tuple[list[Fact], set[int]]:
        """The facts since the last call, and the child processes that some of them came from."""
        self._armed[:] = b"\1" * len(self._armed)
        facts, self._facts = self._facts, set()
        # A condition that raised did not have the value that its mutants give it.
        facts.update(("unsure", probe) for probe, count in list(self._open_conditions.items()) if count)
        for records in (
            self._direct_calls,
            self._open_conditions,
            self._calls,
            self._indirect_runs,
            self._busy_methods,
        ):
            records.clear()
        while self._watched:
            self._watchers[self._watched.pop()] = None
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
        if not self._open_loads:
            self.around_load(True)
        self._open_loads += 1
        self._callers.add_barrier(_frame(1).f_code)
        self._note("loaded", file)

    def _end_load(self) -> None:
        self._open_loads -= 1
        if not self._open_loads:
            self.around_load(False)

    def is_loading(self) -> bool:
        """Stays true after a load that raised, which only costs time."""
        return self._open_loads > 0

    def _hit(self, probe: int) -> None:
        self._armed[probe] = 0
        self._note("hit", probe)

    def _count_call(self, method: int) -> None:
        self._calls[method] += 1
        if self._calls[method] > _WATCHED_CALLS:
            self._busy_methods.add(method)

    def _construct(self, method: int) -> None:
        self._count_call(method)
        frame = _frame(1)
        self._callers.add_barrier(frame.f_code)
        if self._direct_calls[-1] < _ARGUMENT_CHECKS and self._callers.is_direct(frame, frame.f_code):
            self._direct_calls[-1] += 1
            self._callers.note_arguments(frame)

    def _enter(self, method: int, is_decorated: bool) -> None:
        self._count_call(method)
        frame = _frame(1)
        code = frame.f_code
        if self._methods.get(method) is not code:
            self._methods[method] = code
            self._is_decorated[method] = is_decorated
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
        if frame.f_code is not code:
            is_direct = method in self._direct_calls and self._callers.is_direct(frame, code)
        elif method in self._busy_methods:
            is_direct = self._callers.is_direct(frame, code, self._is_decorated[method])
        else:
            is_direct = self._is_frame_direct.get(id(frame), False)
        if is_direct and self.is_in_test_call:
            self._armed[probe] = 0
            self._note("direct", probe)
            if frame.f_code is code:
                self._note("called", method)
        elif self.is_in_test_call or self._calls[method] > _WATCHED_CALLS:
            self._indirect_runs[probe] += 1
            self._armed[probe] = self._indirect_runs[probe] < _INDIRECT_RUNS

    def _made(self, value: T) -> T:
        self._callers.note_creation(value, _frame(1))
        return value

    def _start_watching(self, probe: int, watcher: Callable[..., Any]) -> Callable[..., Any]:
        self._note("hit", probe)
        self._watchers[probe] = watcher
        self._watched.append(probe)
        return watcher

    def _stop_watching(self, probe: int, plain: Callable[..., Any]) -> None:
        if self._watchers[probe] is not None:
            self._watchers[probe] = plain
            self._armed[probe] = 0

    def _watch_operands(self, probe: int, name: str, *variants: str) -> Callable[..., Any]:
        operate = values.OPERATORS[name]
        undecided = list(variants)
        count = 0

        def watcher(left: Any, right: Any) -> Any:
            nonlocal undecided, count
            try:
                result = operate(left, right)
            except BaseException:
                self._note("unsure", probe)
                raise
            differences = {variant: values.differs(left, right, result, variant) for variant in undecided}
            undecided = [variant for variant in undecided if not differences[variant]]
            for variant, difference in differences.items():
                if difference:
                    self._note("differs", probe, variant)
                elif difference is None or count >= _WATCHED_VALUES:
                    self._note("unsure", probe)
            count += 1
            if count <= _SAMPLES_PER_TEST:
                self._note("sample", probe, f"{values.sample(left)}\t{values.sample(right)}")
            elif not undecided or ("unsure", probe) in self._facts:
                self._stop_watching(probe, operate)
            return result

        return self._start_watching(probe, watcher)

    def _watch_truth(self, probe: int) -> Callable[..., Any]:
        seen: set[bool] = set()
        count = 0

        def watcher(value: object) -> bool:
            nonlocal count
            truth = bool(value)
            if probe in self._open_conditions:
                self._open_conditions[probe] -= 1
            if truth not in seen:
                seen.add(truth)
                self._note("differs", probe, "False" if truth else "True")
            count += 1
            if len(seen) > 1 or count > _WATCHED_VALUES:
                if len(seen) == 1:
                    self._note("unwatched", probe)
                self._open_conditions.pop(probe, None)
                self._stop_watching(probe, bool)
            return truth

        return self._start_watching(probe, watcher)

    def _open_condition(self, probe: int) -> None:
        self._open_conditions[probe] += 1
        if self._is_child:
            self._note("unsure", probe)  # Nobody would see it stay open.

    def _vet(self, probe: int, any_value: bool, root: object, *attributes: str) -> None:
        if ("unsure", probe) not in self._facts and not values.holds_plain_value(root, attributes, any_value):
            self._note("unsure", probe)
