"""Switches off what would fail a run without a test failing: coverage, linters, warnings as errors."""

from __future__ import annotations

import pytest

_FLAGS = frozenset(
    {"--no-cov-on-fail", "--cov-branch", "--cov-append", "--cov-reset", "--flake8", "--flakes", "--mypy", "--ruff"}
    | {"--ruff-format", "--black", "--isort", "--pylint", "--pycodestyle", "--pydocstyle", "--pep8", "--mccabe"}
    | {"--random-order", "--looponfail", "--pdb", "--testmon", "--sw", "--stepwise", "--forked"}
)
_WITH_VALUE = frozenset(
    {"--cov", "--cov-report", "--cov-config", "--cov-fail-under", "--cov-context", "--cov-precision"}
    | {"-n", "--numprocesses", "--dist", "--maxprocesses"}
)


def _without_checks(arguments: list[str]) -> list[str]:
    kept = []
    may_be_value = False
    for argument in arguments:
        is_value = may_be_value and not argument.startswith("-")
        name = "-n" if argument.startswith("-n") else argument.partition("=")[0]
        may_be_value = argument in _WITH_VALUE
        if not is_value and name not in _FLAGS and name not in _WITH_VALUE:
            kept.append(argument)
    return kept


def relax_arguments(config: pytest.Config, arguments: list[str]) -> None:
    arguments[:] = _without_checks(arguments)
    config.known_args_namespace.cov_source = []
    _drop_errors(config.getini("filterwarnings"))
    _drop_errors(config.known_args_namespace.pythonwarnings or [])


def _drop_errors(filters: list[str]) -> None:
    filters[:] = [entry for entry in filters if entry.partition(":")[0].strip() != "error"]
