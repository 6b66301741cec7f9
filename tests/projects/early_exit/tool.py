import os
import sys

CASES = [1]  # expect: [1] → [] Killed


def finish(is_done):
    if is_done:  # expect: is_done → True Killed
        os._exit(0)


def leave(is_done):
    if is_done:  # expect: is_done → True Killed
        sys.exit(0)
