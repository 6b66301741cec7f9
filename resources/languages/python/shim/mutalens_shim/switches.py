"""The names that switched code uses. They live in `builtins`, out of sight of the project's own namespaces."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Callable
from itertools import chain, repeat
from operator import length_hint

from .endless import LoopWatch

UNLIMITED = sys.maxsize

_names = vars(builtins)


class Meter:
    """Counts steps and uses of the mutant. Both run in C, so they add no frame and raise nothing a test could catch."""

    def __init__(self, budget: int = UNLIMITED, on_exhausted: Callable[[bool], object] = bool) -> None:
        self._budget = budget
        self._steps = repeat(True, budget)
        self._uses = repeat(True, UNLIMITED)
        watch = LoopWatch(on_exhausted)
        _names["_mlSteps"] = chain(self._steps, iter(watch.on_step, None))
        _names["_mlTurns"] = chain(self._steps, iter(watch.on_turn, None))
        _names["_mlTaken"] = self._uses.__next__

    def steps(self) -> int:
        return self._budget - length_hint(self._steps)

    def was_mutant_used(self) -> bool:
        return length_hint(self._uses) < UNLIMITED


class PassedSwitches:
    """Stands in for the active mutant's number, and so sees each switch that is passed."""

    def __init__(self) -> None:
        self.numbers: set[object] = set()

    def __eq__(self, number: object) -> bool:
        self.numbers.add(number)
        return False

    __hash__ = object.__hash__


def switch_on(mutant: int | PassedSwitches) -> None:
    _names["_ml"] = mutant


def call_on_load(callback: Callable[[int], object]) -> None:
    _names["_mlLoad"] = callback
