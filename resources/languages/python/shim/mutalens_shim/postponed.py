"""Loads some test files last, so that a mutant which their own code runs needs no other file loaded again."""

from __future__ import annotations

from collections.abc import Callable, Generator

import pytest

from . import switches


def _items_of(node: pytest.Item | pytest.Collector) -> list[pytest.Item]:
    """As `Session.genitems`, which would remember the file as empty."""
    if isinstance(node, pytest.Item):
        node.ihook.pytest_itemcollected(item=node)
        return [node]
    node.ihook.pytest_collectstart(collector=node)
    report = node.ihook.pytest_make_collect_report(collector=node)
    items = [item for child in report.result if report.passed for item in _items_of(child)]
    node.ihook.pytest_collectreport(report=report)
    return items


class Postponed:
    """A pytest plugin. `pause` is called once all other files are loaded, and gives the mutant to go on with."""

    def __init__(self, files: list[str], pause: Callable[[], int], on_too_late: Callable[[], object]) -> None:
        self._files = set(files)
        self._pause, self._on_too_late = pause, on_too_late
        self._collectors: list[pytest.Collector] = []
        self._passed = switches.PassedSwitches()
        self.names: list[str] = []
        switches.switch_on(self._passed)

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> pytest.CollectReport | None:
        if collector.nodeid not in self._files or not isinstance(collector, pytest.File):
            return None
        self._collectors.append(collector)
        return pytest.CollectReport(collector.nodeid, "passed", None, [])

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None, None, None]:
        # In this order another file can be the first to need the mutated code, as to fill a cache.
        if self._pause() in self._passed.numbers:
            self._on_too_late()
        self._files.clear()
        late = [item for collector in dict.fromkeys(self._collectors) for item in _items_of(collector)]
        self.names = [item.nodeid for item in late]
        items += late
        yield
