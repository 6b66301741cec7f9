import os
import time

import locks


def test_lock_file():
    locks.with_lock_file("work.lock")


def test_lock():
    locks.with_lock("work")


def test_slow_enough_to_be_skipped():
    time.sleep(0.02)


def test_nothing_is_left():
    assert not os.path.exists("work.lock")
    assert not locks.held
