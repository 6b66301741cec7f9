"""The pytest plugin that says which test each traced fact belongs to."""

from __future__ import annotations

import contextlib
import os
import random
import sys
import threading
from collections.abc import Generator
from typing import Any

import pytest

from . import channel, runtime
from .probes import Fact, Tracer

_LIBRARY = os.path.dirname(os.__file__)


class Tracing:
    def __init__(self, probe_count: int) -> None:
        self._tracer = Tracer(probe_count)
        self._facts: list[Fact] = []
        self._threads = threading.active_count()
        self._chance = random.getstate()
        self._used_fixed_port = False
        sys.addaudithook(self._audit)

    def report(self, part: str) -> None:
        """`part` is "load", "test" (the one that is ending), or "shared" for what any later test could see."""
        facts, children = self._tracer.take()
        facts, self._facts = self._facts + facts, []
        # What is still running may serve later tests, and reports each fact only once.
        outlives_test = any(os.path.exists(f"/proc/{child}") for child in children)
        used_chance = self._chance != random.getstate()
        channel.send(
            event="trace",
            part=part,
            facts=facts,
            outlivesTest=outlives_test or threading.active_count() > self._threads,
            inChildProcess=bool(children),
            usedChance=used_chance,
            usedFixedPort=self._used_fixed_port,
        )
        self._threads, self._chance = threading.active_count(), random.getstate()

    @staticmethod
    def report_modules() -> None:
        files = {name: runtime.file_of(module) for name, module in list(sys.modules.items())}
        standard = [
            name
            for name, path in files.items()
            if (path.startswith(_LIBRARY) and "site-packages" not in path and not name.startswith("__"))
            or name.startswith("_pytest.")
        ]
        channel.send(event="modules", files={name: path for name, path in files.items() if path}, preload=standard)

    @contextlib.contextmanager
    def test_call(self) -> Generator[None, None, None]:
        self._tracer.is_in_test_call = True
        try:
            yield
        finally:
            self._tracer.is_in_test_call = False

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        with self.test_call():
            yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, None, None]:
        if fixturedef.scope == "function":
            yield
            return
        earlier = self._facts + self._tracer.take()[0]
        self._facts = []
        yield
        self._facts += self._tracer.take()[0]
        earlier += self._facts
        self.report("shared")
        self._facts = earlier

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "socket.bind" and not (type(arguments[1]) is tuple and arguments[1][1] == 0):
            self._used_fixed_port = True
