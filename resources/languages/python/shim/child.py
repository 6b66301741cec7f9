"""Run by the first woven file that a test's child process loads, so that it is traced and mutated too."""

import os
import sys

sys.path.insert(0, os.path.dirname(__file__))
try:
    from mutalens_shim import runtime
finally:
    del sys.path[0]

runtime.join()
