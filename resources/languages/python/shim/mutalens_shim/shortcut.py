"""Runs a simple test without pytest's hooks, which cost twenty times as much as most tests do.

The baseline runs every test both ways, and the engine stops asking for this if any result differs.
"""

from __future__ import annotations

import contextlib
import os
import unittest
import warnings
from collections.abc import Callable
from typing import Any

import pytest
from _pytest.logging import catching_logs
from _pytest.warnings import catch_warnings_for_item

_HOOKS = ("protocol", "setup", "call", "teardown", "makereport", "logstart", "logreport", "logfinish")
_KINDS = frozenset({"_pytest.python.Function", "_pytest.unittest.TestCaseFunction", "_pytest.doctest.DoctestItem"})
_MARKS = frozenset({"skip", "skipif", "xfail", "filterwarnings"})
_FIXTURES_THAT_NEED_HOOKS = frozenset(
    {"caplog", "capsys", "capsysbinary", "capfd", "capfdbinary", "capteesys", "tmp_path", "tmpdir", "subtests"}
)
_SKIPS = (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest)


def _has_only_own_hooks(config: pytest.Config) -> bool:
    return all(
        hook.function.__module__.startswith(("_pytest.", "mutalens_shim."))
        for name in _HOOKS
        for hook in getattr(config.hook, f"pytest_runtest_{name}").get_hookimpls()
    )


def _direct_values(item: Any) -> dict[str, object]:
    """pytest passes these through fixtures of its own making, which only hand them on."""
    values = getattr(getattr(item, "callspec", None), "params", {})
    fixtures = item._fixtureinfo.name2fixturedefs
    return {
        name: values[name] for name in values if fixtures[name][-1].func.__name__ == "get_direct_param_fixture_func"
    }


class Shortcut:
    def __init__(self, session: Any, around_call: Callable[[], contextlib.AbstractContextManager[object]]) -> None:
        config = session.config
        self._around_call = around_call
        self._state = getattr(session, "_setupstate", None)
        self._capture = config.pluginmanager.get_plugin("capturemanager")
        self._logging = config.pluginmanager.get_plugin("logging-plugin")
        is_usable = (
            hasattr(self._state, "teardown_exact") and self._capture and self._logging and _has_only_own_hooks(config)
        )
        # By the item's id, the values that `parametrize` gives it.
        self._simple_items = {
            id(item): _direct_values(item) for item in session.items if is_usable and self._is_simple(item)
        }
        self._is_capturing = False
        self._capturing = contextlib.ExitStack()
        with catch_warnings_for_item(config=config, ihook=config.hook, when="runtest", item=None):
            self._filters = list(warnings.filters)

    @staticmethod
    def _is_simple(item: Any) -> bool:
        return (
            f"{type(item).__module__}.{type(item).__name__}" in _KINDS
            and _FIXTURES_THAT_NEED_HOOKS.isdisjoint(item.fixturenames)
            and _MARKS.isdisjoint(mark.name for mark in item.iter_markers())
        )

    def can_run(self, item: pytest.Item) -> bool:
        return id(item) in self._simple_items

    def run(
        self, item: Any, following: pytest.Item | None, after_call: Callable[[], object], keep_going: bool
    ) -> tuple[str, Any]:
        """The outcome, and the exception of a test that failed."""
        errors: list[BaseException] = []
        if not self._is_capturing:
            self._is_capturing = True
            self._capture.resume_global_capture()
            self._capturing.enter_context(catching_logs(self._logging.report_handler, level=self._logging.log_level))
        with warnings.catch_warnings(record=True):
            warnings.filters[:] = self._filters  # type: ignore[index]
            try:
                self._set_up(item)
                self.pytest_runtest_call(item)
            except BaseException as error:
                errors.append(error)
            # unittest reports to the item instead of raising.
            errors += [caught.value for caught in vars(item).pop("_excinfo", None) or []]
            if not errors:
                after_call()
            # A failure that ends the run needs no tidying: the sandbox is put back anyway.
            if keep_going or all(isinstance(error, _SKIPS) for error in errors):
                errors += self._tear_down(item, following)
        self._logging.report_handler.records.clear()
        failure = next((error for error in errors if not isinstance(error, _SKIPS)), None)
        return "failed" if failure is not None else "skipped" if errors else "passed", failure

    def step_aside(self) -> None:
        """Output and logs are captured across a row of shortcuts, and handed back before pytest runs a test itself."""
        if self._is_capturing:
            self._is_capturing = False
            self._capturing.close()
            self._capture.suspend_global_capture()
            self._capture.read_global_capture()

    def _set_up(self, item: Any) -> None:
        if not item._request:
            item._initrequest()
        item.funcargs.update(self._simple_items[id(item)])
        os.environ["PYTEST_CURRENT_TEST"] = f"{item.nodeid} (setup)"
        self._state.setup(item)  # type: ignore[union-attr]

    def pytest_runtest_call(self, item: pytest.Item) -> None:
        """Named after the hook, which is where the search for a method's callers ends."""
        os.environ["PYTEST_CURRENT_TEST"] = f"{item.nodeid} (call)"
        with self._around_call():
            item.runtest()

    def _tear_down(self, item: Any, following: pytest.Item | None) -> list[BaseException]:
        os.environ["PYTEST_CURRENT_TEST"] = f"{item.nodeid} (teardown)"
        try:
            self._state.teardown_exact(following)  # type: ignore[union-attr]
        except BaseException as error:
            return [error]
        finally:
            os.environ.pop("PYTEST_CURRENT_TEST", None)
            item._request, item.funcargs = False, None
        return []
