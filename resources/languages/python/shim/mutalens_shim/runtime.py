"""Hands the active mutant, or the trace, on to the tests' child processes."""

from __future__ import annotations

import gc
import os
import struct

from . import switches

HARNESS = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
PROJECT = os.getcwd() + os.sep

# A file rather than a variable, because tests clear the environment.
_STATE_PATH = os.path.join(HARNESS, "state")
_RARELY, _USUALLY = 200_003, gc.get_threshold()[0]
_STATE = struct.Struct("qq")


def install() -> None:
    switches.switch_on(0)
    switches.call_on_load(int)
    switches.Meter()
    # The engine knows the steps of no other process, so those are left to the clock.
    os.register_at_fork(after_in_child=switches.Meter)


def collect_garbage_rarely() -> None:
    """Loading makes many objects and little garbage, so looking for it takes much of the time."""
    gc.set_threshold(_RARELY)


def collect_garbage_as_usual() -> None:
    if gc.get_threshold()[0] == _RARELY:  # Unless the project has chosen for itself.
        gc.set_threshold(_USUALLY)


def activate(mutant: int, probe_count: int) -> None:
    switches.switch_on(mutant)
    state = os.open(_STATE_PATH, os.O_WRONLY | os.O_CREAT)
    os.write(state, _STATE.pack(mutant, probe_count))
    os.close(state)


def join() -> None:
    install()
    with open(_STATE_PATH, "rb") as state:
        mutant, probe_count = _STATE.unpack(state.read())
    switches.switch_on(mutant)
    if probe_count:
        from .probes import Tracer

        Tracer(probe_count).report_to_parent()


def file_of(module: object) -> str:
    """Reads the module's dictionary directly, so as not to wake a lazy module."""
    try:
        path = object.__getattribute__(module, "__dict__").get("__file__")
    except AttributeError:
        return ""
    return path if type(path) is str else ""


def is_project_module(module: object) -> bool:
    path = file_of(module)
    return path.startswith(PROJECT) and "site-packages" not in path[len(PROJECT) :]
