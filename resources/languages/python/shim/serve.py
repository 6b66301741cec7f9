"""The process that the engine starts in a sandbox. It looks to the tests like `python -m pytest ARGUMENTS`."""

import os
import sys

from mutalens_shim import channel, runtime
from mutalens_shim.forkserver import ForkServer

sys.path[0] = os.getcwd()
# Without a mount namespace the copy has another path than the one that an editable install knows.
original = os.environ["MUTALENS_ORIGINAL_ROOT"] + os.sep
for index, entry in enumerate(sys.path):
    if (entry + os.sep).startswith(original) and "-packages" not in entry:
        sys.path[index] = os.path.normpath(runtime.PROJECT + entry[len(original) :])
runtime.install()
runtime.collect_garbage_rarely()

if os.environ.pop("MUTALENS_IMPORT_LATE", None) is None:
    try:
        import pytest  # noqa: F401
    except ImportError as error:
        channel.send(event="missing", module=error.name)
        sys.exit(1)
    # Where pytest itself needs the project, each run has to import both anew.
    if any(map(runtime.is_project_module, list(sys.modules.values()))):
        channel.keep_across_exec()
        os.execve(sys.executable, [sys.executable, *sys.argv], {**os.environ, "MUTALENS_IMPORT_LATE": "1"})
    import mutalens_shim.driver  # noqa: F401

server = ForkServer()
server.serve()

from mutalens_shim.driver import run_pytest  # noqa: E402

run_pytest(server)
