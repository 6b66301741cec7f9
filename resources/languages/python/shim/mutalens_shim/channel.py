"""One JSON object per line, to and from the engine."""

from __future__ import annotations

import fcntl
import json
import os
from typing import Any

_GIVEN_FD = 3

# Tests patch these names, so hold on to the real ones.
_write, _read, _getpid, _exit = os.write, os.read, os.getpid, os._exit
_encode = json.JSONEncoder().encode

# Out of the way of tests that expect low descriptors to be free, and not inherited by their children.
_fd = fcntl.fcntl(_GIVEN_FD, fcntl.F_DUPFD_CLOEXEC, 200)
os.close(_GIVEN_FD)
_owner = _getpid()


def adopt() -> None:
    global _owner
    _owner = _getpid()


def keep_across_exec() -> None:
    os.dup2(_fd, _GIVEN_FD)


def send(**message: object) -> None:
    if _getpid() != _owner:
        _exit(1)  # A process that the tests forked has fallen back into pytest.
    # The leading line break ends whatever a killed process left half written.
    data = memoryview(f"\n{_encode(message)}\n".encode())
    while data:
        data = data[_write(_fd, data) :]


def send_last(**message: object) -> None:
    send(**message)
    _exit(0)


def receive() -> dict[str, Any]:
    """The engine waits for each answer, so nothing follows a request."""
    chunks: list[bytes] = []
    while not chunks or not chunks[-1].endswith(b"\n"):
        chunks.append(_read(_fd, 1 << 16))
        if not chunks[-1]:
            _exit(0)
    request: dict[str, Any] = json.loads(b"".join(chunks))
    return request
