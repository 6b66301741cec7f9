import time

import units

FOOT = units.foot()


def test_slow_enough_to_be_skipped():
    time.sleep(0.02)


def test_foot():
    assert FOOT == 12
