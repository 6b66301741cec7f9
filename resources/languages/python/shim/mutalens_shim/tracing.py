"""The pytest plugin that says which test each traced fact belongs to."""

from __future__ import annotations

import contextlib
import os
import random
import socket
import sys
import threading
from collections.abc import Generator
from typing import Any

import pytest

from . import channel, runtime
from .probes import Fact, Tracer

_LIBRARY = os.path.dirname(os.__file__)


def _port_of(address: Any) -> object:
    return address[1] if type(address) is tuple else str(address)


class Tracing:
    def __init__(self, probe_count: int) -> None:
        self._tracer = Tracer(probe_count)
        self._facts: list[Fact] = []
        self._threads = threading.active_count()
        self._chance = random.getstate()
        self._used_fixed_port = False
        self._own_addresses: set[object] = set()
        self._used_entropy = False
        self._watch_sockets()
        self._watch_entropy()

    def report(self, part: str, test_file: str = "") -> None:
        """`part` is "load", "test" (the one that is ending), or "shared" for what any later test could see.

        With "load", `test_file` is the one whose own code made the calls, if any.
        """
        facts, children = self._tracer.take()
        facts, self._facts = self._facts + facts, []
        # What is still running may serve later tests, and reports each fact only once.
        outlives_test = any(os.path.exists(f"/proc/{child}") for child in children)
        chance = random.getstate()
        used_chance = self._used_entropy or self._chance != chance
        channel.send(
            event="trace",
            part=part,
            testFile=test_file,
            facts=facts,
            outlivesTest=outlives_test or threading.active_count() > self._threads,
            inChildProcess=bool(children),
            usedChance=used_chance,
            usedFixedPort=self._used_fixed_port,
        )
        self._threads, self._chance, self._used_entropy = threading.active_count(), chance, False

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
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, None, None]:
        file = collector.getparent(pytest.File)  # type: ignore[type-abstract]
        if file is None or isinstance(file, pytest.Package):
            yield
            return
        owner = os.getpid()
        self.report("load")
        self._tracer.around_load = lambda begins: (
            self.report("load", file.nodeid if begins else "") if os.getpid() == owner else None
        )
        yield
        self._tracer.around_load = bool
        self.report("load", "" if self._tracer.is_loading() else file.nodeid)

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

    def _watch_sockets(self) -> None:
        """An audit hook would see this too, but would slow down every probe."""
        bind, connect = socket.socket.bind, socket.socket.connect

        def watched_bind(endpoint: socket.socket, address: Any) -> None:
            bind(endpoint, address)
            self._own_addresses.add(_port_of(endpoint.getsockname()))
            self._used_fixed_port |= _port_of(address) != 0

        def watched_connect(endpoint: socket.socket, address: Any) -> None:
            try:
                connect(endpoint, address)
            except BlockingIOError:
                self._used_fixed_port |= _port_of(address) not in self._own_addresses
                raise
            self._used_fixed_port |= _port_of(address) not in self._own_addresses

        socket.socket.bind, socket.socket.connect = watched_bind, watched_connect  # type: ignore[assignment,method-assign]

    def _watch_entropy(self) -> None:
        """uuid4, secrets and SystemRandom all draw from here."""
        urandom = os.urandom

        def watched_urandom(size: int, /) -> bytes:
            self._used_entropy = True
            return urandom(size)

        os.urandom = random._urandom = watched_urandom  # type: ignore[attr-defined]
