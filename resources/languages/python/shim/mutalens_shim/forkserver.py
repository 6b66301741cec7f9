"""Forks a fresh process for each run, from as late a point as the mutant allows."""

from __future__ import annotations

import contextlib
import fcntl
import gc
import importlib
import os
import stat
import sys
import threading
from typing import Any

from . import channel, runtime

_fork, _waitpid, _get_ident = os.fork, os.waitpid, threading.get_ident
# CPython's small-object allocator.
_SMALLEST_BLOCK, _LARGEST_BLOCK, _POOL, _MOST_POOLS = 16, 512, 16384, 400


def _open_descriptors() -> set[int]:
    return {fd for fd in map(int, os.listdir("/proc/self/fd")) if os.path.exists(f"/proc/self/fd/{fd}")}


def _has_children() -> bool:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


def _plug_holes() -> list[object]:
    """Python gives new objects the holes that old ones left, and a fork pays a page copy for each page that it writes.

    With the holes filled, its new objects lie side by side on few pages.
    """
    plugs: list[object] = []
    for size in range(_SMALLEST_BLOCK, _LARGEST_BLOCK + 1, _SMALLEST_BLOCK):
        count = _POOL // size
        for _ in range(_MOST_POOLS):
            batch = [_block(size) for _ in range(count)]
            plugs += batch
            if len({id(plug) // _POOL for plug in batch}) <= 2:
                break
    return plugs


def _block(size: int) -> object:
    overhead = sys.getsizeof(b"")
    return bytes(size - overhead) if size > overhead else object() if size == _SMALLEST_BLOCK else size * 1000


class ForkServer:
    """A `stage` request forks a process that starts pytest, stops at the named point, and serves from there."""

    def __init__(self) -> None:
        self.request: dict[str, Any] = {}
        self._inherited = _open_descriptors()
        self._own_streams = {os.fstat(fd).st_ino for fd in self._inherited}
        self._offsets: dict[int, int] = {}
        self._thread = _get_ident()
        self._plugs: list[object] = []

    def serve(self) -> None:
        """Returns only in a forked process, with its request in `self.request`."""
        gc.freeze()  # A collection would write to every object, and so copy every page.
        channel.send(event="ready")
        while True:
            request = channel.receive()
            if request["op"] == "leave":
                os._exit(0)
            if request["op"] == "preload":
                self._preload(request["modules"])
                channel.send(event="ready")
                continue
            child = _fork()
            if child == 0:
                channel.adopt()
                self.request = request
                runtime.activate(request.get("mutant", 0), request.get("probes", 0))
                return
            status = os.waitstatus_to_exitcode(_waitpid(child, 0)[1])
            for fd, offset in self._offsets.items():
                os.lseek(fd, offset, os.SEEK_SET)
            channel.send(event="exit", status=status)

    def wants_to_stop_at(self, point: object) -> bool:
        return bool(self.request["op"] == "stage" and self.request["until"] == point)

    def serve_stage(self) -> None:
        if not self._can_fork():
            channel.send_last(event="unforkable")
        if not isinstance(self.request["until"], int):
            self._plugs = _plug_holes()
        self.serve()

    def _can_fork(self) -> bool:
        """Threads do not survive a fork, and child processes, sockets and files being written would be shared."""
        if threading.active_count() > 1 or _get_ident() != self._thread or _has_children():
            return False
        for fd in _open_descriptors() - self._inherited:
            status = os.fstat(fd)
            flags = fcntl.fcntl(fd, fcntl.F_GETFL)
            if stat.S_ISREG(status.st_mode):
                is_capture_file = status.st_nlink == 0
                if flags & os.O_ACCMODE != os.O_RDONLY and not flags & os.O_APPEND and not is_capture_file:
                    return False
                self._offsets[fd] = os.lseek(fd, 0, os.SEEK_CUR)
            elif not stat.S_ISCHR(status.st_mode) and status.st_ino not in self._own_streams:
                return False
        return True

    @staticmethod
    def _preload(modules: list[str]) -> None:
        for name in modules:
            if name not in sys.modules:
                with contextlib.suppress(Exception):
                    importlib.import_module(name)
        gc.freeze()
